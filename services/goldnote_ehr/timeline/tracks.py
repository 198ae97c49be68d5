"""Following each finding through a patient's reports, oldest first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from goldnote.api.agreement import Excerpt
from goldnote.api.ehr_patients import Course, TimelineEvent, Track
from goldnote.clinical.files import Items, Written
from goldnote_ehr.findings.finder import Finding, written
from goldnote_ehr.reading import knowledge

Side = Literal["left", "right"] | None


class Courses(Written):
    changes: dict[str, Course]
    unfollowed: Items
    other_sections: Items
    implied_sites: Items
    sides: dict[str, Items]
    same: dict[str, Items]
    devices: dict[str, Items]
    vague: Items
    telling: Items
    clears: dict[str, Items]


@cache
def courses() -> Courses:
    return Courses.model_validate(knowledge(__package__, "courses.yaml"))


@dataclass
class Sighting:
    name: str
    sides: list[Side]
    there: bool
    stated: Course | None
    finding: Finding
    description: str


def follow(reports: Sequence[tuple[str, list[Finding]]]) -> list[Track]:
    tracks: dict[str, list[Track]] = defaultdict(list)
    for number, (text, findings) in enumerate(reports):
        sightings = [each for finding in findings for each in _sightings(text, finding)]
        # What is said to be there outranks a denial; a named side and a change say the most.
        sightings.sort(key=lambda it: (not it.there, it.sides == [None], it.stated is None))
        for sighting in sightings:
            for side in sighting.sides:
                for track in _concerned(tracks[sighting.name], sighting, side):
                    _record(track, sighting, number, text)
    found = [track for named in tracks.values() for track in named if track.events]
    return sorted(found, key=lambda it: (it.kind == "device", it.name, it.side or ""))


def _concerned(tracks: list[Track], sighting: Sighting, side: Side) -> list[Track]:
    if side is None:
        found = [track for track in tracks if track.active]
    else:
        found = [track for track in tracks if track.side == side]
        unsided = [track for track in tracks if track.active and track.side is None]
        if unsided and sighting.there and not found:
            unsided[0].side = side
            return unsided
    if found or not (sighting.there or sighting.stated):
        return found
    if again := [track for track in tracks if track.side == side]:
        return again
    kind: Literal["finding", "device"] = "finding"
    if sighting.finding.role == "device":
        kind = "device"
    tracks.append(Track(name=sighting.name, kind=kind, side=side, active=False, events=[]))
    return tracks[-1:]


def _record(track: Track, sighting: Sighting, report: int, text: str) -> None:
    last = track.events[-1] if track.events else None
    if last and last.report == report:
        # Findings and Impression often say it twice, and only one says how it changed.
        if last.stated or not (sighting.there and sighting.stated):
            return
        track.events.pop()
    elif not (sighting.there or track.active or (sighting.stated and last is None)):
        return
    implied: Course = "mentioned" if track.active else "appeared"
    finding, (start, end) = sighting.finding, sighting.finding.sentence
    entity = finding.mention.entity
    track.active = sighting.there
    track.events.append(
        TimelineEvent(
            report=report,
            course=(sighting.stated or implied) if sighting.there else "resolved",
            stated=sighting.stated is not None,
            uncertain=finding.context.polarity == "uncertain",
            description=sighting.description,
            entity=entity.id,
            span=(entity.start, entity.end),
            sentence=Excerpt(start=start, text=text[start:end]),
        )
    )


def _sightings(text: str, finding: Finding) -> list[Sighting]:
    known, term = courses(), finding.mention.term
    polarity, temporality, experiencer = finding.context
    stated = _stated(finding)
    if experiencer != "patient" or temporality == "hypothetical" or finding.role == "medication":
        return []
    if finding.mention.section in known.other_sections or (
        temporality == "historical" and not stated
    ):
        return []
    description = written(text, [finding.mention, *finding.qualifiers, *finding.sites])
    words = f" {description.lower()} "
    said = [side for side, phrases in known.sides.items() if _has(words, phrases)]
    both: list[Side] = ["left", "right"]
    sides = [side for side in both if side in said or "both" in said] or [None]

    def sighting(name: str, there: bool, course: Course | None) -> Sighting:
        return Sighting(name, sides, there, course, finding, description)

    if term and {term.group, term.name} & set(known.unfollowed):
        sites = (site.term.name for site in finding.sites if site.term and polarity == "present")
        cleared = (name for site in sites for name in known.clears.get(f"{site} {term.name}", []))
        return [sighting(name, False, None) for name in cleared]
    name = _name(text, finding, words)
    if stated == "resolved":
        return [sighting(name, False, stated)]
    if polarity != "absent":
        return [sighting(name, True, stated)]
    return [] if finding.denies_only_some(text) else [sighting(name, False, None)]


def _has(words: str, phrases: list[str]) -> bool:
    return any(f" {phrase} " in words for phrase in phrases)


def _course(kinds: Sequence[str]) -> Course | None:
    return next(filter(None, map(courses().changes.get, kinds)), None)


def _stated(finding: Finding) -> Course | None:
    found: list[Course] = []
    for change, context in finding.changes:
        if course := _course(change.kinds):
            denied = context.polarity == "absent" and finding.context.polarity != "absent"
            found.append("unchanged" if denied else course)
    # "Persistent but improved" is improved.
    return min(found, key=lambda course: course == "unchanged", default=None)


def _name(text: str, finding: Finding, words: str) -> str:
    known, term, entity = courses(), finding.mention.term, finding.mention.entity
    if term and term.group in ("finding", "device"):
        name = term.name
    else:
        mapped = next((concept.term for concept in entity.concepts if concept.term), None)
        telling = [
            each
            for each in (finding.qualifiers + finding.sites)
            if term and term.name in known.vague and each.term and each.term.name in known.telling
        ]
        name = mapped or written(text, [finding.mention, *telling])
    if finding.role == "device":
        kinds = (kind for kind, phrases in known.devices.items() if _has(words, phrases))
        return next(kinds, name)
    organs = [
        site.term.name
        for site in finding.sites
        if site.term and site.term.group == "anatomy" and site.term.name not in known.implied_sites
    ]
    name = name if name.isupper() and len(name) < 6 else name.capitalize()
    # A term of several words, such as Pericardial_Effusion, already says where it is.
    if name not in known.same and "_" not in name:
        name = " ".join([*organs[:1], name.lower()]) if organs else name
    name = name.replace("_", " ")
    return next((usual for usual, others in known.same.items() if name in others), name)
