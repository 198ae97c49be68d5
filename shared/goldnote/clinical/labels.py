"""Rules that derive a document's labels from its entities, so that labels follow corrections."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from goldnote.clinical.files import Items, Written
from goldnote.clinical.mentions import Mention, Passage
from goldnote.clinical.phrases import Phrases, any_of, number
from goldnote.graph import Value

_MINUTES_PER = {"h": 60.0, "m": 1.0, "s": 1 / 60}
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):(\d\d)")


class Derived(NamedTuple):
    """A label's value, None if the text does not say, and the sentences that it rests on."""

    value: Value | None
    evidence: list[tuple[int, int]]


class Condition(Written):
    """Which entities count. Every field that is given must hold; any item of a field will do."""

    type: Items = []
    term: Items = []
    polarity: Items = Field(default=["present"], description="Or `any`.")
    temporality: Items = Field(default=["current"], description="Or `any`.")
    experiencer: Items = Field(default=["patient"], description="Or `any`.")
    section: Items = []
    not_section: Items = []
    at: Items = Field(default=[], description="It has a site of one of these types.")
    not_at: Items = []
    within: Items = Field(default=[], description="It is part of one of these phrases.")
    not_within: Items = []
    sentence: Items = Field(default=[], description="Its sentence has one of these phrases.")
    not_sentence: Items = []
    below: float | None = Field(default=None, description="Its number is less than this.")
    at_least: float | None = None

    @cached_property
    def _phrases(self) -> list[tuple[Phrases[None], bool, bool]]:
        return [
            (any_of(phrases), name.endswith("within"), not name.startswith("not"))
            for name in ("within", "not_within", "sentence", "not_sentence")
            if (phrases := getattr(self, name))
        ]

    @model_validator(mode="after")
    def _check(self) -> Self:
        _ = self._phrases
        return self

    def select(self, passage: Passage) -> Iterator[Mention]:
        for mention in passage.named(self.term, self.type):
            if self._placed(mention) and self._said(passage, mention):
                yield mention

    def _placed(self, mention: Mention) -> bool:
        return not (
            (self.type and not mention.is_any(self.type))
            or (self.section and mention.section not in self.section)
            or mention.section in self.not_section
            or (self.at and not any(site.is_any(self.at) for site in mention.sites))
            or any(site.is_any(self.not_at) for site in mention.sites)
        )

    def _said(self, passage: Passage, mention: Mention) -> bool:
        wanted = (self.polarity, self.temporality, self.experiencer)
        for value, allowed in zip(passage.context(mention), wanted, strict=True):
            if value not in allowed and "any" not in allowed:
                return False
        reading, words = passage.reading, mention.words
        sentence = reading.sentences[mention.sentence]
        near = range(max(sentence.start, words.start - 80), min(sentence.stop, words.stop + 80))
        for phrases, around, needed in self._phrases:
            found = any(
                not around or (match.start < words.stop and words.start < match.stop)
                for match in phrases.find(reading.words, near)
            )
            if found != needed:
                return False
        if self.below is None and self.at_least is None:
            return True
        return any(
            (self.below is None or value < self.below)
            and (self.at_least is None or value >= self.at_least)
            for value in _numbers(passage, mention)
        )


class Case(Condition):
    """Gives `value`, or else what `take` reads from the entities that meet the condition."""

    value: Value | None = None
    take: Literal["polarity", "type", "site", "text", "number", "sum", "minutes"] | None = None
    count: int | None = Field(default=None, description="For `sum`: how many numbers make one.")
    also: list[Condition] = Field(default=[], description="Other entities that must exist.")
    unless: list[Condition] = Field(default=[], description="Entities that must not.")

    def find(self, passage: Passage) -> list[Mention]:
        found = list(self.select(passage))
        if found and (
            not all(any(other.select(passage)) for other in self.also)
            or any(any(other.select(passage)) for other in self.unless)
        ):
            return []
        return found


class LabelRule(Written):
    cases: list[Case] = Field(description="The first that finds an entity gives the value.")
    collect: bool = Field(default=False, description="Make a list from every case instead.")
    names: dict[str, str] = Field(default={}, description="The value of each type that is taken.")
    default: Value | None = None
    only_if_stated: bool = Field(default=False, description="Leave it out, rather than null.")

    def derive(self, passage: Passage) -> Derived:
        pairs: list[tuple[Value | None, Mention]] = []
        for case in self.cases:
            if not passage.named(case.term, case.type):
                continue
            pairs += self._values(case, passage)
            if pairs and not self.collect and case.take != "polarity":
                break
        if not pairs:
            return Derived(self.default, [])
        value: Value | None
        if self.collect:
            values = dict.fromkeys(str(value) for value, _ in pairs)
            order = [name for name in dict.fromkeys(self.names.values()) if name in values]
            value = list(dict.fromkeys([*order, *values]))
        else:
            if self.cases[0].take == "polarity":
                pairs.sort(key=lambda pair: (pair[0] != "present", pair[0] != "uncertain"))
            value = pairs[0][0]
            pairs = [pair for pair in pairs if pair[0] == value]
        return Derived(value, sorted({passage.quote(mention) for _, mention in pairs}))

    def _values(self, case: Case, passage: Passage) -> Iterator[tuple[Value | None, Mention]]:
        found = case.find(passage)
        if case.take == "sum":
            numbers = [value for mention in found for value in _numbers(passage, mention)]
            if len(numbers) >= (case.count or 1):
                yield from ((_whole(sum(numbers[: case.count])), mention) for mention in found)
            return
        for mention in found:
            if case.take is None:
                yield case.value, mention
            elif case.take == "polarity":
                yield passage.context(mention).polarity, mention
            elif case.take == "text":
                yield passage.reading.text[mention.entity.start : mention.entity.end], mention
            elif case.take in ("type", "site"):
                for source in [mention] if case.take == "type" else mention.sites:
                    names = (self.names[kind] for kind in source.kinds if kind in self.names)
                    if name := next(names, None):
                        yield name, mention
            elif numbers := _numbers(passage, mention):
                read = _minutes(passage, mention) if case.take == "minutes" else numbers[0]
                yield _whole(read), mention


def _words(passage: Passage, mention: Mention) -> Sequence[str]:
    return passage.reading.words[mention.words.start : mention.words.stop]


def _numbers(passage: Passage, mention: Mention) -> list[float]:
    numbers = (number(word) for word in _words(passage, mention) if len(word) < 16)
    return [value for value in numbers if value is not None]


def _minutes(passage: Passage, mention: Mention) -> float:
    """Reads "8 min 30 s", "8:30", "00:08:30" and "eight minutes"."""
    words = [word[:15] for word in _words(passage, mention)]
    if clock := _CLOCK.search("".join(words)):
        return 60 * int(clock[1] or 0) + int(clock[2]) + int(clock[3]) / 60
    units = [*(word[0] for word in words[1:]), "m"]
    return sum(
        (number(word) or 0) * _MINUTES_PER.get(unit, 1)
        for word, unit in zip(words, units, strict=True)
    )


def _whole(value: float) -> float:
    return int(value) if value == int(value) else round(value, 2)
