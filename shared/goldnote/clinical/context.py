"""Whether a mention is affirmed, when it holds, and whom it is about.

A cue reaches forward or backward through its clause. The cues are in `data/context.yaml`.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, takewhile
from typing import Literal, NamedTuple, cast

from goldnote.clinical.files import Items, Written, packaged
from goldnote.clinical.phrases import Match, Phrases, spellings
from goldnote.clinical.reading import Reading, fold_words

Polarity = Literal["present", "absent", "uncertain"]
Temporality = Literal["current", "historical", "hypothetical"]
Experiencer = Literal["patient", "other"]


class Context(NamedTuple):
    polarity: Polarity = "present"
    temporality: Temporality = "current"
    experiencer: Experiencer = "patient"


_USUAL = Context()
_AXES = {
    **dict.fromkeys(("present", "absent", "uncertain"), 0),
    **dict.fromkeys(("current", "historical", "hypothetical"), 1),
    **dict.fromkeys(("patient", "other"), 2),
}
# No cue reaches further, however long a sentence runs.
_REACH = 60
_NEAR = 3
_JOINS = (",", "and")


class Cues(Written):
    before: Items = []
    just_before: Items = []
    after: Items = []
    just_after: Items = []
    links: Items = []
    headers: Items = []


class CueFile(Written):
    cues: dict[str, Cues]
    ignore: Items
    stops: Items
    polarity_stops: Items
    openers: Items
    verbs: Items
    sightings: Items
    listers: Items


class _Table:
    def __init__(self) -> None:
        written = CueFile.model_validate(packaged("context.yaml"))
        roles: dict[str, list[tuple[str, str]]] = {}
        for value, cues in written.cues.items():
            for role, phrases in cues:
                if role != "headers":
                    # One spelling may play several roles, as "presents with" does.
                    for phrase in chain(*map(spellings, phrases)):
                        roles.setdefault(phrase, []).append((role, value))
        for role in ("ignore", "stops", "polarity_stops"):
            for phrase in chain(*map(spellings, getattr(written, role))):
                roles.setdefault(phrase, []).append((role, ""))
        self.cues = Phrases(roles.items())
        self.headers = Phrases(
            (f"{header} :", value)
            for value, cues in written.cues.items()
            for header in cues.headers
        )
        self.openers, self.verbs, self.sightings, self.listers = (
            frozenset(fold_words(" ".join(words)))
            for words in (written.openers, written.verbs, written.sightings, written.listers)
        )


@cache
def _table() -> _Table:
    return _Table()


class Scopes:
    """The contexts in one text. Each sentence's cues are found once, when first needed."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._words = reading.words
        self._table = _table()
        self._cues: dict[int, list[Match[list[tuple[str, str]]]]] = {}
        self._known: dict[range, Context] = {}
        self._headers: list[str | None] = []

    def of(self, mention: range) -> Context:
        reading = self._reading
        if not mention or not reading.sentences:
            return _USUAL
        index = reading.sentence_at(mention.start)
        sentence = reading.sentences[index]
        if index not in self._cues:
            self._cues[index] = self._table.cues.longest(self._words, sentence)
        cues, header = self._cues[index], self._header(index)
        if not cues and not header:
            return _USUAL
        if mention not in self._known:
            self._known[mention] = self._decide(mention, sentence, cues, header)
        return self._known[mention]

    def _decide(
        self,
        mention: range,
        sentence: range,
        cues: list[Match[list[tuple[str, str]]]],
        header: str | None,
    ) -> Context:
        split = bisect_left(cues, mention.start, key=lambda cue: cue.start)
        near = cues[max(0, split - _REACH) : split + _REACH]
        before = [cue for cue in reversed(near) if cue.stop <= mention.start]
        if split and cues[split - 1].stop > mention.start:
            # In "no change in vision", the mention may take the cue's own last words.
            lead = range(cues[split - 1].start, mention.start)
            before[:0] = reversed(self._table.cues.longest(self._words, lead))
        after = [cue for cue in near if cue.start >= mention.stop]
        left = self._scan(before, mention, sentence, forward=True)
        right = self._scan(after, mention, sentence, forward=False)
        # "No" outranks a later hedge, and "cannot be excluded" outranks an earlier cue of presence.
        polarity = left.get(0) if left.get(0) == "absent" else right.get(0) or left.get(0)
        values = {**right, **left, 0: polarity}
        if header:
            values.setdefault(_AXES[header], header)
            if header == "other":
                values.setdefault(1, "historical")
        return Context(
            cast(Polarity, values[0] or "present"),
            cast(Temporality, values.get(1, "current")),
            cast(Experiencer, values.get(2, "patient")),
        )

    def _scan(
        self,
        cues: list[Match[list[tuple[str, str]]]],
        mention: range,
        sentence: range,
        forward: bool,
    ) -> dict[int, str]:
        """The nearest cue on each axis that reaches the mention, from one side."""
        found: dict[int, str] = {}
        linked: str | None = None
        polarity_open, near = True, _NEAR
        far, close = ("before", "just_before") if forward else ("after", "just_after")
        for cue in cues:
            between = range(cue.stop, mention.start) if forward else range(mention.stop, cue.start)
            if len(between) > _REACH or cue.value[0][0] == "stops":
                break
            for role, value in cue.value:
                if role == "polarity_stops":
                    polarity_open = False
                elif role == far or (role == "links" and forward):
                    axis = _AXES[value]
                    if axis in found or (axis == 0 and not polarity_open):
                        continue
                    listed = axis != 0 or self._words[cue.start] in self._table.listers
                    if not self._reaches(between, sentence, forward, listed):
                        continue
                    if role == "links":
                        linked = linked or value
                    elif axis or not linked or value == "absent":
                        found[axis] = value
                elif role == "before" and value == "uncertain":
                    # In "opacity may be edema versus scar", only what follows "may" is in doubt.
                    near = 0
                elif role == close and len(between) <= near and self._plain(between):
                    found.setdefault(_AXES[value], value)
        if linked:
            found.setdefault(0, linked)
        return found

    def _plain(self, between: range) -> bool:
        return not any(self._words[at] in (*_JOINS, "with", "in", "at") for at in between)

    def _reaches(self, between: range, sentence: range, forward: bool, listed: bool) -> bool:
        """Whether every comma and "and" on the way joins a list, rather than two statements."""
        words, table = self._words, self._table
        inside = [words[at] for at in between if words[at] in "()"]
        if (
            forward
            and inside[:1] == [")"]
            and "(" in words[max(sentence.start, between.start - 12) : between.start]
        ):
            return False  # The cue stood in brackets.
        for at in between:
            if words[at] == ":" and forward and at > between.start + 1 and not listed:
                if any(words[earlier] in _JOINS for earlier in range(between.start, at)):
                    return False
            elif words[at] == ":" and not forward and at < between.stop - 2:
                return False
            if words[at] not in _JOINS:
                continue
            rest = words[at + 1 : min(sentence.stop, at + _REACH)]
            if not forward:
                earlier = words[max(sentence.start, at - _REACH) : at]
                ahead = words[at : between.stop]
                if not table.verbs.isdisjoint(earlier) or {"and", "or"}.isdisjoint(ahead):
                    return False
                if rest[0] in table.openers:
                    return False
            elif self._states(rest, words[between.start : at], listed):
                return False
        return True

    def _states(self, rest: Sequence[str], earlier: Sequence[str], listed: bool) -> bool:
        """Whether the words after a comma or "and" begin a statement of their own."""
        table = self._table
        rest = rest[1:] if rest and rest[0] == "and" else rest
        item = list(takewhile(lambda word: word not in (*_JOINS, ";"), rest))
        if not item or item[0] in ("or", "nor"):
            return False
        verb = next((i for i, word in enumerate(item) if word in table.verbs), None)
        if verb is not None and {"that", "which"}.isdisjoint(item[:verb]):
            shared = not table.sightings.isdisjoint(item[verb : verb + 4])
            if not shared or item[0] in table.openers or not table.verbs.isdisjoint(earlier):
                return "or" not in item[:verb]
        if listed:
            return False
        if not table.sightings.isdisjoint(earlier[-1:]):
            return True
        return item[0] in table.openers and {"or", "nor"}.isdisjoint(rest)

    def _header(self, index: int) -> str | None:
        """What the heading above says, as "Family history:" does. A blank line ends its reach."""
        reading = self._reading
        for at in range(len(self._headers), index + 1):
            sentence = reading.sentences[at]
            opening = sentence[:7]
            value = self._headers[-1] if self._headers else None
            if value:
                previous = reading.sentences[at - 1].stop - 1
                gap = reading.text[reading.ends[previous] : reading.starts[sentence.start]]
                if gap.count("\n") > 1 and self._words[previous] != ":":
                    value = None
            if ":" in self._words[opening.start : opening.stop]:
                known = self._table.headers.find(self._words, opening)
                known = [header for header in known if header.start == sentence.start]
                # Under a family history, "Mother: stroke" is an entry and not a new heading.
                if known or reading.text[slice(*reading.span(sentence[:1]))].isupper():
                    value = known[0].value if known else None
                elif value != "other":
                    value = None
            self._headers.append(None if value in ("current", "patient") else value)
        return self._headers[index]


def context_of(text: str, spans: Iterable[Sequence[int]]) -> list[Context]:
    """The context of each `(start, end)` in a text."""
    reading = Reading(text)
    scopes = Scopes(reading)
    return [scopes.of(reading.covering(start, end)) for start, end in spans]
