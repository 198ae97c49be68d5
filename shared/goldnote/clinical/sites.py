"""Where each finding is, read from word order, for findings that no relation places."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import Self

from pydantic import Field, model_validator

from goldnote.clinical.files import Items, Written
from goldnote.clinical.mentions import Mention, Passage
from goldnote.clinical.phrases import Phrases, any_of
from goldnote.graph import Relation

_JOINS = frozenset((",", "and", "or", "/", "&"))
_PREPOSITIONS = frozenset(("in", "at", "of", "from", "within", "near", "on", "to", "into"))
_FILLERS = _JOINS | {"the", "in", "at", "of", "one", "another", "proximal", "distal", "mid"}
_SIZES = frozenset(("(", ")", "mm", "cm", "x"))
_PAST = frozenset(("above", "below", "beyond", "past"))
_CLAUSE = frozenset(
    ("was", "were", "is", "are", "there", "showed", "revealed", "appeared", "had", "contained")
)
_BREAKS = frozenset(
    (";", "but", "whereas", "then", "withdrawn", "advanced", "otherwise", "remainder", "rest")
)
_PART = re.compile(
    r"(?:[a-z ]{4,40} : (?:, )?)??(?:(?:part|specimen|jar) )?(?:\( )?([a-z]|\d\d?) [.):]"
)


class Sites(Written):
    relation: str
    findings: Items = Field(description="The types that have a site.")
    places: Items = Field(description="The types that are sites.")
    stand_ins: Items = Field(
        default=[], description="Have the site, in a sentence with no finding."
    )
    carry: int = Field(
        default=0, ge=0, le=50, description="How many sentences back a site may be named."
    )
    carry_when: Items = Field(default=[], description="Only if the sentence says one of these.")
    again: Items = Field(default=[], description="Phrases that speak of the last finding again.")
    parts: bool = Field(default=False, description='"B." has the site of an earlier "B.".')

    @model_validator(mode="after")
    def _check(self) -> Self:
        _ = self._carrying, self._repeating
        return self

    @cached_property
    def _carrying(self) -> Phrases[None]:
        return any_of(self.carry_when)

    @cached_property
    def _repeating(self) -> Phrases[None]:
        return any_of(self.again)

    def attach(self, passage: Passage, relations: Iterable[Relation]) -> None:
        """Give findings their sites. Relations decide, and word order where there are none."""
        by_id = {mention.entity.id: mention for mention in passage.mentions}
        for relation in relations:
            source, target = by_id.get(relation.source), by_id.get(relation.target)
            if source and target and relation.type == self.relation:
                source.sites.append(target)
        placed = {mention for mention in passage.mentions if mention.sites}
        claimed = {site for mention in placed for site in mention.sites}
        for finding, site in self.place(passage):
            if finding not in placed and (site not in claimed or not self.carry_when):
                finding.sites.append(site)

    def place(self, passage: Passage) -> list[tuple[Mention, Mention]]:
        """Pairs of a finding and its site."""
        words = passage.reading.words
        pairs: list[tuple[Mention, Mention]] = []
        recent: list[Mention] = []
        subject: tuple[Mention, int] | None = None
        parts: dict[str, list[Mention]] = {}
        heading: int | None = None
        for index, group in groupby(passage.mentions, key=lambda mention: mention.sentence):
            mentions = list(group)
            sentence = passage.reading.sentences[index]
            findings = [mention for mention in mentions if mention.is_any(self.findings)]
            places = [mention for mention in mentions if mention.is_any(self.places)]
            places = [place for place in places if not _is_landmark(words, place)] or places
            findings = findings or [m for m in mentions if places and m.is_any(self.stand_ins)][:1]
            own = _within(words, sentence, findings, places) if findings else []
            pairs += own
            if findings:
                subject = (findings[0], index)
            elif subject and index - subject[1] <= 2 and self._repeating.find(words, sentence):
                pairs += [(subject[0], place) for place in places]
                subject = (subject[0], index)
            near = [place for place in recent if index - place.sentence <= self.carry]
            if self.parts and (part := _part(words, sentence)):
                near = parts[part] = places or parts.get(part, [])
                recent = [replace(place, sentence=index) for place in near]
            headed = heading == index - 1
            if len(places) == 1 and _is_heading(words, sentence, places[0]):
                heading = index
            if self.carry and (
                headed or not self.carry_when or self._carrying.find(words, sentence)
            ):
                placed = {finding for finding, _ in own}
                for finding in findings:
                    if finding not in placed:
                        earlier = [p for p in places if p.words.start < finding.words.start]
                        pairs += [(finding, place) for place in (earlier or near)[-3:]]
            if places:
                recent = places[-1:] if self.carry_when else places
        return pairs


def _is_landmark(words: Sequence[str], place: Mention) -> bool:
    """ "Just above the cecum" and "distal to the flexure" only show the way to another site."""
    lead = [
        word for word in words[max(0, place.words.start - 3) : place.words.start] if word != "the"
    ]
    return bool(lead) and (lead[-1] in _PAST or lead[-2:] in (["distal", "to"], ["proximal", "to"]))


def _is_heading(words: Sequence[str], sentence: range, place: Mention) -> bool:
    """ "Sigmoid colon:" or "Site b: Cecum.", which say where the next sentence is."""
    rest = (words[at] for at in sentence if at not in place.words)
    return all(len(word) == 1 or word in _FILLERS or word in ("site", "location") for word in rest)


def _but_sizes(between: Sequence[str]) -> set[str]:
    return {word for word in between if word not in _SIZES and not word[0].isdecimal()}


def _part(words: Sequence[str], sentence: range) -> str | None:
    found = _PART.match(" ".join(words[sentence.start : min(sentence.stop, sentence.start + 9)]))
    return found[1] if found else None


def _within(
    words: Sequence[str], sentence: range, findings: list[Mention], places: list[Mention]
) -> list[tuple[Mention, Mention]]:
    runs: list[list[Mention]] = []
    for place in places:
        between = words[runs[-1][-1].words.stop : place.words.start] if runs else None
        if between is not None and _but_sizes(between) <= _FILLERS:
            runs[-1].append(place)
        else:
            runs.append([place])
    pairs = []
    for number, run in enumerate(runs):
        start, stop = run[0].words.start, run[-1].words.stop
        before = next((f for f in reversed(findings) if f.words.start < start), None)
        after = next((f for f in findings if f.words.start >= stop), None)
        lead = [word for word in words[max(sentence.start, start - 3) : start] if word != "the"]
        governed = not _PREPOSITIONS.isdisjoint(lead[-2:])
        if after and not _but_sizes(words[stop : after.words.start]):
            # "Sigmoid and rectal polyps", but "a polyp in the cecum and sigmoid diverticula".
            own = run[-1:] if governed and (before or "to" in lead) else run
            pairs += [(after, place) for place in own]
            run, after = run[: len(run) - len(own)], None
        elif before and after and not _CLAUSE.isdisjoint(words[stop : stop + 2]):
            # "A polyp was seen in the cecum, and the sigmoid was normal."
            if len(run) > 1 and not _CLAUSE.isdisjoint(words[before.words.stop : start]):
                pairs.append((after, run[-1]))
                run = run[:-1]
            elif not _JOINS.isdisjoint(lead):
                before = None
        if before and _BREAKS.isdisjoint(words[before.words.stop : start]):
            pairs += [(before, place) for place in run]
        elif after and not any(
            r[0].words.start < after.words.start for r in runs[number + 1 :][:1]
        ):
            # "Back through the ascending and transverse colon, where a polyp was seen."
            route = not {"where", "through"}.isdisjoint([*lead, *words[stop : stop + 2]])
            followed = any(_follows(words, after, later[0]) for later in runs[number + 1 :][:1])
            if not followed:
                pairs += [(after, place) for place in (run[-1:] if route else run)]
    return pairs


def _follows(words: Sequence[str], finding: Mention, place: Mention) -> bool:
    between = words[finding.words.stop : place.words.start]
    return _JOINS.isdisjoint(between) and not _PREPOSITIONS.isdisjoint(between)
