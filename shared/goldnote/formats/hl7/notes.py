"""The notes, corrections and withdrawals in ORU (chapter 7) and MDM (chapter 9) messages."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from goldnote.errors import GoldnoteError, Invalid
from goldnote.formats.ehr_notes import (
    SEXES,
    Item,
    Note,
    PassedOver,
    Withdrawal,
    age,
    digest,
    stated,
    timestamp,
)
from goldnote.formats.hl7.message import Message, Segment
from goldnote.formats.hl7.narrative import narrative


@dataclass
class _Report:
    """The segments that describe one report. One that was not sent is empty."""

    message: Message
    pid: Segment
    pv1: Segment
    orc: Segment
    obr: Segment
    txa: Segment
    results: list[Segment] = field(default_factory=list)


def read_notes(message: Message) -> list[Item]:
    """At least one item: a message with no note says why."""
    if not message.type:
        raise Invalid("MSH-9 is empty, so the message has no type.")
    if any(segment.name == "MSH" for segment in message.segments[1:]):
        raise Invalid("The message has a second MSH segment. Send one message at a time.")
    if message.type not in ("ORU", "MDM"):
        kind = f"{message.type[:3]}^{message.event[:3]}"
        return [PassedOver(name=message.control_id, reason=f"{kind} is neither ORU nor MDM.")]
    if message.header.get(14) or message.first("DSC").get(1):
        raise Invalid("The message is a fragment (DSC or MSH-14). Have the sender send it whole.")
    reports = list(_results(message) if message.type == "ORU" else _document(message))
    items: dict[object, Item] = {}
    for place, report in enumerate(reports):
        item = _read(report)
        # One report that covers several orders is repeated under each.
        items.setdefault((item.patient, item.text) if isinstance(item, Note) else place, item)
    return list(items.values())


def _results(message: Message) -> Iterator[_Report]:
    def empty(name: str) -> Segment:
        return Segment([name], message.header.syntax)

    reports: list[_Report] = []
    context = _Report(message, empty("PID"), empty("PV1"), empty("ORC"), empty("OBR"), empty("TXA"))
    current = None
    for segment in message.segments:
        match segment.name:
            case "PID":
                context, current = replace(context, pid=segment, pv1=empty("PV1")), None
            case "PV1":
                context.pv1 = segment
            case "ORC":
                context.orc, current = segment, None
            case "OBR":
                current = replace(context, obr=segment, results=[])
                context.orc = empty("ORC")
                reports.append(current)
            case "SPM":  # Observations that follow describe the specimen.
                current = None
            case "OBX" if current:
                current.results.append(segment)
    if not reports:
        raise Invalid("The ORU message has no OBR segment.")
    yield from reports


def _document(message: Message) -> Iterator[_Report]:
    names = [segment.name for segment in message.segments]
    if "TXA" not in names:
        raise Invalid("The MDM message has no TXA segment.")
    results = [segment for segment in message.segments if segment.name == "OBX"]
    pid, pv1, orc, obr, txa = map(message.first, ("PID", "PV1", "ORC", "OBR", "TXA"))
    yield _Report(message, pid, pv1, orc, obr, txa, results)


def _read(report: _Report) -> Item:
    message, obr, txa = report.message, report.obr, report.txa
    mdm, event = message.type == "MDM", message.event
    order = obr.get(3) or report.orc.get(3) or txa.get(15) or obr.get(2) or report.orc.get(2)
    # Epic leaves the first component of TXA-12 empty.
    own_id = (txa.get(12) or txa.get(12, 3) or txa.get(16)) if mdm else order
    patient, authority = _patient(report.pid)
    key = _key(message, own_id, "" if mdm else obr.get(4))
    changed = (txa.time(8) if mdm else obr.time(22)) or message.header.time(7)
    name = (own_id or message.control_id or "note")[:200]
    known: dict[str, Any] = {"form": "hl7", "patient": patient, "changed": timestamp(changed)}

    if reason := _withdrawn(report):
        if not own_id:
            return PassedOver(name=name, reason=f"{reason} It names no report.", failed=True)
        return Withdrawal(name=name, key=key, reason=reason, **known)
    try:
        text, warning = narrative([obx for obx in report.results if obx.get(11) != "D"])
    except GoldnoteError as error:
        return PassedOver(name=name, reason=error.message, failed=True)
    if not text:
        return PassedOver(name=name, reason=_why_empty(report))

    links = [f"accession|{order}"] if order else []
    parent = txa.get(13) or txa.get(13, 3)
    addendum = mdm and event == "T06"
    if addendum or not own_id:
        # Some senders give an addendum its parent's id; it must not replace the parent.
        links = [key] if own_id else []
        mark = digest(text, obr.raw(7), txa.raw(4))[:8]
        name, key = f"{name}-{'addendum-' * addendum}{mark}", f"{key}|{mark}"
    date = (txa.time(4) or txa.time(6) if mdm else "") or obr.time(7) or obr.time(22) or changed
    kinds = [obr.get(4, 2), obr.get(4), obr.get(4, 5), obr.get(4, 4), obr.get(24)]
    kinds = [txa.get(2, 2), txa.get(2), *kinds] if mdm else kinds
    kinds = list(dict.fromkeys(filter(None, kinds)))
    note = Note(
        name=name,
        key=key,
        links=links,
        text=text,
        kinds=kinds,
        replaces=[_key(message, parent, "")] if mdm and event == "T10" and parent else [],
        warning=warning,
        metadata=stated(
            patient=patient,
            patient_authority=authority,
            encounter=report.pv1.get(19) or report.pid.get(18),
            date=date,
            kind=kinds[0] if kinds else None,
            accession=order,
            author=_author(report),
            age=age(report.pid.time(7), date),
            sex=SEXES.get(report.pid.get(8).upper()),
            addendum_to=(parent or own_id) if addendum else None,
        ),
        **known,
    )
    statuses = {obr.get(25), *(obx.get(11) for obx in report.results)}
    if statuses & {"C", "D"} or obr.get(25) == "M" or (mdm and event in ("T08", "T10")):
        note.status = "corrected"
    elif txa.get(17) in ("DI", "IN", "IP") if mdm else obr.get(25) in ("P", "A", "R"):
        note.status = "preliminary"
    return note


def _key(message: Message, own_id: str, service: str) -> str:
    return "|".join((message.type, *message.sender, own_id, service))


def _withdrawn(report: _Report) -> str | None:
    statuses = {obx.get(11) for obx in report.results}
    prose = {obx.get(11) for obx in report.results if obx.get(2) in ("TX", "FT", "ST", "ED")}
    if "W" in statuses:
        return "The result was posted as wrong, as for the wrong patient (OBX-11 is W)."
    if (prose or statuses) == {"D"}:
        return "The result was deleted (OBX-11 is D)."
    if report.message.type == "ORU":
        return "The order was cancelled (OBR-25 is X)." if report.obr.get(25) == "X" else None
    if report.message.event == "T11" or report.txa.get(19) == "CA":
        return "The document was cancelled (MDM^T11, or TXA-19 is CA)."
    return None


def _why_empty(report: _Report) -> str:
    if not report.results:
        return "It has no OBX segment, so it carries no content."
    if any(obx.get(2) == "ED" for obx in report.results):
        return "It has no narrative OBX, and its embedded data is empty or is not a document."
    return "Its OBX segments hold values, codes or pointers, and no narrative."


def _patient(pid: Segment) -> tuple[str, str]:
    """The medical record number and who assigned it, or else the first identifier."""
    ids = [parts for parts in pid.repeats(3)[:100] + pid.repeats(2)[:1] if pid.part(parts, 1)]
    ids.sort(key=lambda parts: pid.part(parts, 5) not in ("MR", "MRN"))
    return (pid.part(ids[0], 1), pid.part(ids[0], 4)) if ids else ("", "")


def _author(report: _Report) -> str:
    """Who wrote the report, never who ordered it."""
    people = [[report.txa.get(number, part) for part in (1, 2, 3)] for number in (9, 5, 22)]
    people.append([report.obr.get(32, 1, sub) for sub in (1, 2, 3)])
    # Many senders write OBR-32 with components where the standard has subcomponents.
    if not people[-1][1] and not report.obr.get(32, 2)[:1].isdigit():
        people[-1] = [report.obr.get(32, part) for part in (1, 2, 3)]
    people += [[obx.get(16, part) for part in (1, 2, 3)] for obx in report.results[:1]]
    number, family, given = next(filter(any, people), ("", "", ""))
    return f"{given} {family}".strip() or number
