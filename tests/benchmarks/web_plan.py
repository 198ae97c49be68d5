"""The actions that take an annotator who knows the gold from a letter's suggestions to that gold.

An action is a key, a click, a drag, or typing one value into a field, however long.
Scrolling and reading are free, with suggestions and without.
"""

from collections import Counter

from goldnote.graph import Entity, fold


def reachable(entity, text, schema):
    """Gold as a person can enter it: no white space at its ends, and only its type's attributes."""
    words = text[entity.start : entity.end]
    span = entity.end - len(words.lstrip()), entity.start + len(words.rstrip())
    attributes = {
        name: value
        for name, value in entity.attributes.items()
        if name in schema.attributes_of(entity.type) and not isinstance(value, list)
    }
    concepts = [concept for concept in entity.concepts if concept.code][:1]
    return Entity(
        id=entity.id, type=entity.type, spans=[span], attributes=attributes, concepts=concepts
    )


def code(entity):
    return entity.concepts[0].code if entity.concepts else None


def differences(have, want):
    found = [("type", None)] * (have.type != want.type)
    found += [
        ("boundary", edge) for edge in (0, 1) if have.spans[-edge][edge] != want.spans[0][edge]
    ]
    found += [
        ("attribute", name)
        for name in {**have.attributes, **want.attributes}
        if fold(have.attributes.get(name)) != fold(want.attributes.get(name))
    ]
    return found + [("concept", None)] * (code(have) != code(want))


def blank(want):
    """An entity just after it is drawn."""
    return Entity(id=want.id, type=want.type, spans=want.spans)


def pair(suggestions, gold):
    """The gold entity that each suggestion is corrected into, where that beats drawing it anew."""
    savings = [
        (2 + len(differences(blank(want), want)) - len(differences(have, want)), have.id, want)
        for have in suggestions
        for want in gold
        if want.start < have.end and have.start < want.end
    ]
    pairs = {}
    for saving, id, want in sorted(savings, key=lambda each: -each[0]):
        if saving > 0 and id not in pairs and all(want is not one for one in pairs.values()):
            pairs[id] = want
    return pairs


def count(suggestions, gold, ranked):
    """Each suggestion is answered in turn. `ranked` is the gold whose concept needs no search."""
    pairs = pair(suggestions, gold)
    actions = Counter(finish=1, next=bool(suggestions))

    def correct(have, want):
        found = [kind for kind, _ in differences(have, want)]
        actions.update(found)
        actions["concept"] += "concept" in found and bool(want.concepts) and want.id not in ranked
        return found

    for have in suggestions:
        if want := pairs.get(have.id):
            actions["next" if correct(have, want) else "accept"] += 1
        else:
            actions["reject"] += 1
    for want in gold:
        if all(want is not one for one in pairs.values()):
            actions.update(["select", "type"])
            correct(blank(want), want)
    return +actions
