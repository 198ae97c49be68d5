"""Decide how each attribute is predicted, and which of its options are right for an entity."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from goldnote.graph import Value, fold
from goldnote.model.card import TWINNED, Slot
from goldnote.model.values import read
from goldnote.schema import Attribute
from goldnote.templates import Templates
from goldnote_suggest.training.corpus import Corpus, Gold

_CLASSES = 120
_PHRASE_WORDS = 20
_SAMPLE = 300
_FEWEST_NAMES = 10


def members(value: Value | None) -> list[Value]:
    return [] if value is None else [*value] if isinstance(value, list) else [value]


def commonest(values: Iterable[Value], declared: Sequence[Attribute]) -> list[Value]:
    """Distinct values, spelt as the schema spells them."""
    values = list(values)
    spelling = {fold(value): value for value in values}
    spelling |= {fold(value): value for attribute in declared for value in attribute.values}
    return [spelling[key] for key, _ in Counter(map(fold, values)).most_common(_CLASSES)]


def plan_slots(corpus: Corpus, types: list[str], templates: Templates) -> list[Slot]:
    declared = {name: corpus.schema.attributes_of(name) for name in types}
    uses = defaultdict(list)
    for gold in corpus.gold:
        for name, value in (gold.attributes or {}).items():
            if name in declared[gold.type] and value is not False and fold(value):
                uses[name].append((gold, value))
    synonyms = [
        (item.text, item.value)
        for each in templates.lists.values()
        for item in each.entries()
        if isinstance(item.value, str)
    ]
    slots = [
        slot
        for name, used in sorted(uses.items())
        for slot in _slots(
            corpus,
            used,
            {types.index(kind): declared[kind][name] for kind in {g.type for g, _ in used}},
            {types.index(gold.type) for gold, _ in used},
            types,
            synonyms,
        )
    ]
    if twinned := {types.index(gold.type) for gold in corpus.gold if gold.twinned}:
        offered = {kind: [0, 1] for kind in sorted(twinned)}
        slots.append(Slot(name=TWINNED, classes=[None, True], offered=offered))
    return slots


def _slots(
    corpus: Corpus,
    used: list[tuple[Gold, Value]],
    declared: dict[int, Attribute],
    kinds: set[int],
    types: list[str],
    synonyms: list[tuple[str, str]],
) -> Iterator[Slot]:
    attribute, everywhere = declared[min(kinds)], [declared[kind] for kind in sorted(kinds)]
    if attribute.multiple:
        for member in commonest((m for _, value in used for m in members(value)), everywhere):
            offered = {kind: [0, 1] for kind in sorted(kinds)}
            classes: list[Value | None] = [None, [str(member)]]
            yield Slot(name=attribute.name, classes=classes, offered=offered, multiple=True)
        return
    listed = {fold(value): value for each in everywhere for value in each.values}
    numeric = attribute.kind == "number"
    digits = sum(fold(value)[:1].isdecimal() for _, value in used) > len(used) / 2
    slot = Slot(name=attribute.name, classes=[], offered={}, numeric=numeric)
    if attribute.kind != "flag":
        slot.copies = "number" if numeric or digits else "word"
        slot.known = {fold(value): str(value) for _, value in used} | listed
        slot.known |= {fold(a): slot.known[fold(b)] for a, b in synonyms if fold(b) in slot.known}
        slot.open = not listed or any(fold(value) not in listed for _, value in used)
    phrases = sum(" " in str(value) for _, value in used) > len(used) / 4
    if attribute.kind == "text" and phrases and not any(fold(b) in slot.known for _, b in synonyms):
        slot.copies = "first"

    def readable(gold: Gold, value: Value) -> bool:
        return bool(pointers(slot, corpus.layout.words[gold.row], value))

    sample = used[:: len(used) // _SAMPLE + 1]
    share = sum(readable(*use) for use in sample) / len(sample)
    if share < 0.2:
        slot.copies, slot.known = None, {}
    # A value that can always be read from the text is no class, so unseen ones do as well.
    classed = [value for gold, value in used if share < 0.7 or not readable(gold, value)]
    if slot.copies == "word" and share >= 0.7 and _are_names(slot, used):
        # As a class, one drug's name could be given to a sentence that is about another.
        slot.known |= _other_names(corpus, slot, used, set(listed))
        classed = []
    slot.classes = [
        None,
        *(_as_number(v) if numeric else v for v in commonest(classed, everywhere)),
    ]
    for kind in sorted(kinds):
        own = {fold(value) for gold, value in used if gold.type == types[kind]}
        own |= {"", *map(fold, declared[kind].values)}
        slot.offered[kind] = [at for at, value in enumerate(slot.classes) if fold(value) in own]
    yield slot
    if slot.copies == "first":
        yield slot.model_copy(update={"copies": "last"})


def _are_names(slot: Slot, used: list[tuple[Gold, Value]]) -> bool:
    """Many values, of which none is the usual one."""
    counts = Counter(fold(value) for _, value in used)
    return len(slot.known) >= _FEWEST_NAMES and max(counts.values()) < len(used) / 2


def _other_names(
    corpus: Corpus, slot: Slot, used: list[tuple[Gold, Value]], listed: set[str]
) -> dict[str, str]:
    """Words that annotators mostly take for a value that is not written, as a brand for a drug."""
    layout = corpus.layout
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    unread = []
    for gold, value in used:
        if not corpus.varied[gold.row]:
            words, start = layout.words[gold.row], layout.offsets[gold.row]
            inside = words[gold.first - start : gold.last - start + 1]
            own = {fold(word) for word in inside if word.isalpha()} - listed
            for word in own:
                votes[word][fold(value)] += 1
            if not pointers(slot, words, value):
                unread.append((own, fold(value)))
    rows = (words for words, varied in zip(layout.words, corpus.varied, strict=True) if not varied)
    everywhere = Counter(map(str.lower, chain.from_iterable(rows)))
    names = {}
    for own, key in unread:
        shares = {word: votes[word][key] / max(1, everywhere[word]) for word in sorted(own)}
        word = max(shares, key=shares.__getitem__, default="")
        # In a tie, the value that the schema lists wins.
        if word and 2 * votes[word][key] + (key in listed) > votes[word].total():
            names[word] = slot.known[key]
    return names


def _as_number(value: Value) -> Value:
    written = fold(value)
    if not written.removeprefix("-").replace(".", "", 1).isdecimal():
        return value
    return float(written) if "." in written else int(written)


def pointers(slot: Slot, words: list[str], value: Value) -> list[int]:
    """The words from which this value can be read."""
    wanted = fold(value)
    if slot.copies is None:
        return []
    if slot.copies in ("number", "word"):
        return [at for at in range(len(words)) if fold(read(slot, words, at)) == wanted]
    found = []
    folded = [fold(word) for word in words]
    for first in range(len(words)):
        phrase = ""
        for last in range(first, min(len(words), first + _PHRASE_WORDS) if folded[first] else 0):
            phrase += folded[last]
            if phrase == wanted:
                found.append(first if slot.copies == "first" else last)
            if phrase == wanted or not wanted.startswith(phrase):
                break
    return found


def right_classes(slot: Slot, gold: Gold) -> tuple[list[int], Value | None]:
    """The classes that are right for this entity, and the value to look for in the text."""
    value = gold.twinned if slot.name == TWINNED else (gold.attributes or {}).get(slot.name)
    if slot.multiple:
        return [int(fold(slot.classes[1]) in map(fold, members(value)))], None
    if value is None or value is False or not fold(value):
        return [0], None
    return [at for at, each in enumerate(slot.classes) if fold(each) == fold(value)], value
