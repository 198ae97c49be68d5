"""Which report a note is, and what it does to the document that we hold for it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from pymongo import IndexModel

from goldnote.formats.ehr_notes import Note, Notice, Withdrawal, digest
from goldnote.kit.store import new_id
from goldnote_ehr.connectors.repository import Stored
from goldnote_ehr.inbox.repository import patient_digest

INDEXES = [IndexModel("handles"), IndexModel("documents")]
# An EHR indexes a report some days after the examination that it is dated by.
SAME_REPORT_DAYS = 7
ERASED = "The report was erased."


@dataclass
class Report:
    """One report, in all its forms and versions. Ids and texts are held as digests."""

    connector: str
    patient: str
    owner: str
    """The key of the form whose text the document holds."""
    state: Literal["active", "withdrawn", "erased"] = "active"
    handles: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    project: str = ""
    name: str = ""
    documents: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    metadata: str = ""
    day: str = ""
    changed: float | None = None
    preliminary: bool = False
    partial: bool = False
    id: str = field(default_factory=new_id)


class Handles:
    """All that a notice can be recognised by."""

    def __init__(self, notice: Notice) -> None:
        note = notice if isinstance(notice, Note) else None
        self.patient = patient_digest(notice.patient)
        self.form = notice.form + notice.key[:3] * (notice.form == "hl7")
        self.key = digest("id", notice.key)
        self.links = [digest("id", link) for link in notice.links]
        self.replaces = [digest("id", key) for key in note.replaces] if note else []
        self.text = digest(note.text) if note else ""
        self.words = digest(notice.patient, *note.text.split()) if note else ""
        self.day = str(note.metadata.get("date", ""))[:10] if note else ""
        self.name = name_handle(notice.name)
        self.all = {self.key, *self.links, *self.replaces, self.words, self.name} - {""}


def name_handle(name: str) -> str:
    return digest("name", name)


def _own(key: str) -> str:
    return f"={key}"


class Registry:
    """The reports that a batch of notices may concern."""

    def __init__(self, reports: Iterable[Report]) -> None:
        self._by_handle: dict[str, dict[str, Report]] = defaultdict(dict)
        for report in reports:
            self.put(report)

    def put(self, report: Report) -> None:
        for handle in report.handles:
            self._by_handle[handle][report.id] = report

    def holding(self, *handles: str) -> list[Report]:
        return [report for handle in handles for report in self._by_handle[handle].values()]

    def name_taken(self, project: str, name: str) -> bool:
        return any(report.project == project for report in self.holding(name_handle(name)))

    def find(self, notice: Notice, handles: Handles, connector: Stored) -> Report | None:
        """Only a report of the same patient, that came this way or lies where this way leads."""
        routed = {route.project for route in connector.routes}

        def theirs(*wanted: str) -> list[Report]:
            anyone = isinstance(notice, Withdrawal) and not notice.patient
            return [
                report
                for report in self.holding(*wanted)
                for ours in [report.connector == connector.name]
                if (ours or report.project in routed)
                and (report.patient == handles.patient or (anyone and ours))
            ]

        found = [r for r in theirs(handles.key) if _own(handles.key) in r.handles]
        found += [r for r in theirs(*handles.replaces) if r.state == "active"]
        appended = isinstance(notice, Note) and "addendum_to" in notice.metadata
        for report in theirs(handles.key, *handles.links):
            # Reports of one form often share an accession; only their words make them one.
            same = handles.words in report.handles and not appended
            addendum = handles.key in report.handles and notice.form == "hl7"
            if (
                same
                or addendum
                or (handles.form not in report.forms and _may_differ(notice, report))
            ):
                found.append(report)
        if handles.patient:
            found += [
                report
                for report in theirs(handles.words)
                if handles.form not in report.forms and _near(report.day, handles.day)
            ]
        return min(found, key=lambda report: report.state != "active", default=None)

    def misfiled(self, note: Note, handles: Handles, connector: str) -> list[Report]:
        """What the source has now moved to another patient."""
        if note.form == "hl7" and note.status != "corrected":
            return []
        return [
            report
            for report in self.holding(handles.key, *handles.replaces)
            if report.owner in (handles.key, *handles.replaces)
            and (report.connector, report.state) == (connector, "active")
            and report.patient != handles.patient
            and not older(note, report)
        ]


def _may_differ(notice: Notice, report: Report) -> bool:
    """FHIR renders one report in two resources, with different text. HL7 links are weaker."""
    return notice.form != "hl7" and not any(form.startswith("hl7") for form in report.forms)


def _near(one: str, other: str) -> bool:
    try:
        return abs((date.fromisoformat(one) - date.fromisoformat(other)).days) <= SAME_REPORT_DAYS
    except ValueError:
        return True


def older(notice: Notice, report: Report) -> bool:
    return bool(notice.changed and report.changed and notice.changed < report.changed)


def why_not(note: Note, handles: Handles, report: Report) -> str | None:
    """Why a note of a known report leaves its document as it is. None if it does not."""
    own = handles.key == report.owner
    if report.state == "erased":
        return ERASED
    if report.state == "withdrawn":
        later = (note.changed or 0) > (report.changed or 0) and own
        new_text = bool(report.texts) and handles.words not in report.handles and own
        return None if later or (new_text and not older(note, report)) else "It was withdrawn."
    if handles.key in report.replaced or (own and older(note, report)):
        return "A later version is already stored."
    if handles.text == report.texts[-1]:
        unchanged = digest(repr(note.metadata)) == report.metadata or not own
        return "The report is already stored." if unchanged else None
    if note.status == "preliminary" and not report.preliminary:
        return "The final report is already stored."
    if note.status != "corrected" and handles.text in report.texts:
        return "A later version is already stored."
    if note.partial and not report.partial and note.status != "corrected":
        return "The whole report is already stored."
    if own or set(handles.replaces) & set(report.handles):
        return None
    fuller = (report.partial and not note.partial) or (
        report.preliminary and note.status != "preliminary"
    )
    corrects = note.status == "corrected" and not older(note, report)
    if (fuller or corrects) and handles.text not in report.texts:
        return None
    return "The report is already stored, in another form."


def known_as(report: Report, handles: Handles) -> Report:
    """The report, now recognised by these handles too."""
    added = (handles.all - {handles.name}) | {_own(key) for key in (handles.key, *handles.replaces)}
    return replace(
        report,
        handles=sorted({*report.handles, *added}),
        replaced=sorted({*report.replaced, *(set(handles.replaces) - {handles.key})}),
        forms=sorted({*report.forms, handles.form}),
    )


def holding(report: Report, note: Note, handles: Handles, name: str, document: str) -> Report:
    """The report once its document holds this note."""
    report = known_as(report, handles)
    return replace(
        report,
        state="active",
        owner=handles.key,
        name=name,
        handles=sorted({*report.handles, name_handle(name), handles.name}),
        documents=[*(each for each in report.documents if each != document), document],
        texts=[*report.texts[-100:], handles.text],
        metadata=digest(repr(note.metadata)),
        day=handles.day,
        changed=note.changed,
        preliminary=note.status == "preliminary",
        partial=note.partial,
    )
