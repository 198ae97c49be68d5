"""Which colonoscopy each pathology report belongs to. Where that is in doubt, a person says."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from goldnote_ehr.indicators.facts import Facts

# An id that more procedures share is a placeholder, such as "unknown".
_MOST = 100


@dataclass(slots=True)
class Linked:
    pathology: Facts
    how: Literal["accession", "patient", "person", "doubtful", "unlinked"]
    procedures: Sequence[Facts] = ()
    reason: str = ""


@dataclass(slots=True)
class Case:
    """A colonoscopy report with its pathology. `repeat` says why it is no procedure of its own."""

    procedure: Facts
    repeat: str | None = None
    pathology: list[Facts] = field(default_factory=list)
    doubtful: list[Facts] = field(default_factory=list)


def link(
    procedures: Sequence[Facts],
    pathology: Sequence[Facts],
    decided: Mapping[str, str | None],
    window: int,
) -> tuple[list[Case], list[Linked]]:
    """`decided` goes from a pathology report's key to its procedure's, or to none."""
    cases = _cases(procedures)
    counted = [case.procedure for case in cases.values() if not case.repeat]
    by_key = {each.key: each for each in counted} if decided else {}
    by_accession: dict[str, list[Facts]] = defaultdict(list)
    by_patient: dict[str, list[Facts]] = defaultdict(list)
    for each in counted:
        by_accession[each.accession.casefold()].append(each)
        by_patient[each.patient].append(each)
    for index in (by_accession, by_patient):
        for value in [value for value, same in index.items() if not value or len(same) > _MOST]:
            del index[value]

    links, late = [], []
    for report in pathology:
        choice = decided.get(report.key, "") if decided else ""
        if choice is None or choice in by_key:
            found = Linked(report, "person", [by_key[choice]] if choice else [])
        elif same := by_accession.get(report.accession.casefold()):
            found = _by_accession(report, same)
        else:
            found = _by_patient(report, by_patient.get(report.patient, []), window)
        links.append(found)
        if found.how == "unlinked" and _colorectal(report):
            late.append(found)
        for procedure in found.procedures:
            case = cases[procedure.id]
            (case.doubtful if found.how == "doubtful" else case.pathology).append(report)
    for found in late:
        report = found.pathology
        waiting = [
            each
            for each in by_patient.get(report.patient, [])
            if each.date <= report.date and _sampled(each) and not cases[each.id].pathology
        ]
        if waiting:
            found.how, found.procedures = "doubtful", waiting
            found.reason = f"It came more than {window} days after a procedure that awaits one."
            for each in waiting:
                cases[each.id].doubtful.append(report)
    return list(cases.values()), links


def _cases(procedures: Sequence[Facts]) -> dict[str, Case]:
    cases = {}
    seen: set[tuple[str, str, str]] = set()
    # Of two copies, one that people have read is counted.
    for each in sorted(
        procedures, key=lambda it: (it.owner != "gold", it.owner in (None, "model"))
    ):
        marks = {(each.patient, each.date, mark) for mark in (each.digest, each.accession) if mark}
        copy = bool(each.patient and each.date and marks & seen)
        repeat = "addendum" if each.addendum else "second copy of a report" if copy else None
        cases[each.id] = Case(each, repeat)
        seen |= set() if each.addendum else marks
    return dict(sorted(cases.items(), key=lambda it: (it[1].procedure.date, it[1].procedure.name)))


def _sampled(procedure: Facts) -> bool:
    return procedure.labels.get("specimen_taken") is not False


def _colorectal(report: Facts) -> bool:
    return report.labels.get("colorectal_specimen") is not False


def _by_accession(report: Facts, same: list[Facts]) -> Linked:
    theirs = [each for each in same if not report.patient or each.patient in ("", report.patient)]
    if len(theirs) == 1:
        return Linked(report, "accession", theirs)
    if theirs:
        return Linked(report, "doubtful", theirs, "Several procedures have its accession.")
    return Linked(report, "doubtful", same, "The accession is the same, but not the patient.")


def _by_patient(report: Facts, theirs: list[Facts], window: int) -> Linked:
    if not _colorectal(report):
        return Linked(report, "unlinked", reason="Its specimens are not from the colon or rectum.")
    day = report.day
    near = [each for each in theirs if not (day and each.day) or 0 <= day - each.day <= window]
    sampled = [each for each in near if _sampled(each)]
    if not near:
        reason = f"The patient had no colonoscopy in the {window} days before."
        return Linked(report, "unlinked", reason=reason if report.patient else "It has no patient.")
    if not sampled:
        return Linked(report, "doubtful", near, "The procedure's report names no specimen.")
    if not (day and all(each.day for each in sampled)):
        return Linked(report, "doubtful", sampled, "A date is missing.")
    if len(sampled) > 1:
        return Linked(report, "doubtful", sampled, "Several procedures fall within the window.")
    return Linked(report, "patient", sampled)
