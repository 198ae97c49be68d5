"""How rules complete and correct the graph that a model gives."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING

from goldnote.clinical.context import Context
from goldnote.clinical.files import RULE_CONFIDENCE
from goldnote.clinical.lexicon import Term
from goldnote.clinical.mentions import CONTEXT_ATTRIBUTES, Mention, Passage
from goldnote.clinical.reading import Reading
from goldnote.clinical.sites import Sites
from goldnote.graph import Entity, Graph, Relation

if TYPE_CHECKING:
    from goldnote.clinical.rules import Rules

_DASH = re.compile(r"[-‐‑]|[^\W\d]\d|\d[^\W\d]")
_HYPHEN = re.compile(r"[-‐‑]| - |")


def mark_terms(passage: Passage, rules: "Rules", regions: Sequence[tuple[int, int]]) -> None:
    """Make each sure term an entity. It takes the id, and so the relations, of the model's own."""
    reading = passage.reading
    guessed: dict[int, list[Mention]] = {}
    for mention in passage.mentions:
        # What the user's own schema added is not the lexicon's to overrule.
        for at in mention.words if mention.kinds[0] in rules.lineages else ():
            guessed.setdefault(at, []).append(mention)
    replaced: set[Mention] = set()
    marked: list[Mention] = []
    starts = [start for start, _ in regions]
    for index, sentence in enumerate(reading.sentences):
        first, last = reading.span(sentence)
        near = regions[max(0, bisect_right(starts, first) - 1) : bisect_left(starts, last)]
        if not any(first < end for _, end in near):
            continue
        inside = any(start <= first and last <= end for start, end in near)
        hyphens = rules.whole_words and _DASH.search(reading.text, first, last)
        reached = _aside(reading, sentence, rules)
        replaced.update(m for at in range(reached, sentence.stop) for m in guessed.get(at, ()))
        # From the right, because the last part of a hyphenated word is its head.
        for start, stop, _, _, term in reversed(passage.outline.matches(index)):
            if not term.sure or start >= reached:
                continue
            words = range(start, stop)
            if hyphens and term.type:
                words = _hyphenated(reading, words, range(sentence.start, reached))
            reached = words.start
            rivals = [m for at in words for m in guessed.get(at, ()) if m not in replaced]
            replaced.update(rivals)
            if term.type is None:
                continue
            span = reading.span(words)
            if not (inside or any(a <= span[0] < b for a, b in near)):
                continue
            entity = _entity(reading.text, span, term, rivals[-1].entity if rivals else None)
            kinds = rules.lineages[term.type]
            marked.append(Mention(entity, words, index, kinds, term, passage.section_at(span[0])))
    marked += [
        mention
        for mention in passage.mentions
        if mention not in replaced
        and (
            (mention.entity.confidence or 1) > rules.trust or mention.kinds[0] not in rules.lineages
        )
    ]
    passage.mentions = sorted(marked, key=lambda mention: mention.words.start)


def _entity(text: str, span: tuple[int, int], term: Term, guess: Entity | None) -> Entity:
    kind = term.type or ""
    entity = guess or Entity(id=f"t{span[0]}-{span[1]}", type=kind, spans=[span])
    # Assigning to a pydantic field is slow, and the model is usually right already.
    if entity.type != kind:
        entity.type, entity.attributes = kind, {}
    if not guess or entity.spans != [span]:
        entity.spans, entity.text = [span], text[slice(*span)]
    if (entity.confidence or 0) < RULE_CONFIDENCE:
        entity.confidence = RULE_CONFIDENCE
    entity.attributes.update(term.attributes)
    return entity


def _aside(reading: Reading, sentence: range, rules: "Rules") -> int:
    """Where a clause that is not labelled begins, or else the sentence's end."""
    found = rules.asides.find(reading.words, sentence)
    if not found:
        return sentence.stop
    start = found[0].start
    while start > sentence.start and reading.words[start - 1] not in (",", ";"):
        start -= 1
    return start


def _hyphenated(reading: Reading, words: range, limits: range) -> range:
    def joined(at: int) -> bool:
        gap = reading.text[reading.ends[at - 1] : reading.starts[at]]
        return (
            gap != " "
            and bool(_HYPHEN.fullmatch(gap))
            and all(word.isalnum() for word in reading.words[at - 1 : at + 1])
        )

    start, stop = words.start, min(words.stop, limits.stop)
    while start > limits.start and joined(start):
        start -= 1
    while stop < limits.stop and joined(stop):
        stop += 1
    return range(start, stop)


def link_sites(passage: Passage, sites: Sites, graph: Graph) -> None:
    graph.relations = [relation for relation in graph.relations if relation.type != sites.relation]
    graph.relations += [
        Relation(
            id=f"{sites.relation}-{finding.entity.id}-{site.entity.id}",
            type=sites.relation,
            source=finding.entity.id,
            target=site.entity.id,
            confidence=RULE_CONFIDENCE,
        )
        for finding, site in sites.place(passage)
    ]


def drop_unfit(graph: Graph, rules: "Rules") -> None:
    """Drop the relations that have lost an end, or whose ends are now of the wrong types."""
    types = {entity.id: entity.type for entity in graph.entities}
    known, relations = rules.lineages, rules.definition.relation_types
    graph.relations = [
        relation
        for relation in graph.relations
        if (source := types.get(relation.source))
        and (target := types.get(relation.target))
        and (
            not (source in known and target in known and relation.type in relations)
            or rules.allows(relation.type, source, target)
        )
    ]


def set_certainty(passage: Passage, rules: "Rules", graph: Graph) -> None:
    """Give each entity the type of its polarity. A modifier takes its head's."""
    mentions = {m.entity.id: m for m in passage.mentions if m.entity.type in rules.polarities}
    heads = {
        relation.source: mentions[relation.target]
        for relation in graph.relations
        if relation.type == rules.certainty_follows and relation.target in mentions
    }
    ended = {
        heads.get(mention.entity.id)
        for mention in passage.mentions
        if mention.entity.type in rules.ending
        and passage.scopes.of(mention.words).polarity == "present"
    }
    for mention in mentions.values():
        head = heads.get(mention.entity.id, mention)
        head = heads.get(head.entity.id, head)
        polarity = "absent" if head in ended else passage.scopes.of(head.words).polarity
        kind = rules.certainty.get(polarity)
        if kind and kind != mention.entity.type:
            mention.entity.type = kind


def describe(passage: Passage, types: Sequence[str], overrule: bool) -> None:
    """Add each term's concept, and context attributes to the types that take them."""
    for mention in passage.mentions:
        entity, term = mention.entity, mention.term
        if term and term.code and not entity.concepts and (concept := term.concept()):
            entity.concepts = [concept]
        if not (types and mention.is_any(types)):
            continue
        context = passage.scopes.of(mention.words)
        for name, value, usual in zip(CONTEXT_ATTRIBUTES, context, Context(), strict=True):
            if (term and name in term.attributes) or (name in entity.attributes and not overrule):
                continue
            if value != usual or name == CONTEXT_ATTRIBUTES[0]:
                entity.attributes[name] = value
            else:
                entity.attributes.pop(name, None)
