"""What arrived, read as far as it can be. Nothing here raises on bad input."""

import hashlib
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import orjson

from goldnote.errors import GoldnoteError
from goldnote.formats import fhir, hl7
from goldnote.formats.ehr_notes import Item, PassedOver
from goldnote.formats.fhir.index import Resource

log = logging.getLogger(__name__)

_PID = re.compile(rb"[\r\n](PID[^\r\n]{1,4096})")
_ADDRESS = re.compile(rb'"(?:url|reference)":"([^"]{1,2000})"')
_PATIENT = re.compile(rb"Patient/([A-Za-z0-9.-]{1,64})")


@dataclass
class Arrival:
    connector: str | None
    protocol: str
    raw: bytes
    id: str = ""
    type: str = ""
    sender: str = ""
    control_id: str = ""
    patients: set[str] = field(default_factory=set)
    items: list[Item] = field(default_factory=list)

    def acknowledgement(self) -> bytes | None:
        failures = [i.reason for i in self.items if isinstance(i, PassedOver) and i.failed]
        return hl7.acknowledge(self.raw, "error" if failures else "accept", *failures[:1])

    def refuse(self, reason: str) -> None:
        self.items = [PassedOver(name=self.control_id or self.type, reason=reason, failed=True)]

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except GoldnoteError as error:
            self.refuse(error.message)
        except Exception as error:
            log.exception("A message could not be read", extra={"kept": self.id})
            self.refuse(f"Reading it failed ({type(error).__name__}). See the service's log.")


def _fingerprint(connector: str | None, content: bytes) -> str:
    return hashlib.sha256(f"{connector}\0".encode() + content).hexdigest()[:32]


def sender_of(raw: bytes) -> list[str]:
    """The names by which a connector may claim an HL7 message."""
    try:
        return list(hl7.Message([hl7.parse_header(raw)]).sender)
    except GoldnoteError:
        return []


def hl7_envelope(connector: str | None, raw: bytes) -> Arrival:
    """What can be told of a message, and whose it is, even if its body is unreadable."""
    arrival = Arrival(connector, "hl7", raw)
    content = b"\r".join(raw.strip().splitlines())
    with suppress(GoldnoteError):
        header = hl7.parse_header(raw)
        head = hl7.Message([header])
        arrival.type = f"{head.type[:3]}^{head.event[:3]}"
        arrival.sender = " ".join(filter(None, head.sender))[:200]
        arrival.control_id = head.control_id[:200]
        # An interface engine stamps a new time on a resend.
        content = content.replace(header.raw(7).encode("latin-1"), b"", 1)
        for found in _PID.finditer(raw):
            pid = hl7.Segment(found[1].decode("latin-1").split(header.raw(1)), header.syntax)
            arrival.patients.update(pid.part(ids, 1) for n in (2, 3) for ids in pid.repeats(n))
    arrival.id = _fingerprint(connector, content)
    return arrival


def read_hl7(connector: str, raw: bytes, charset: str) -> Arrival:
    arrival = hl7_envelope(connector, raw)
    with arrival.reading():
        arrival.items = hl7.read_notes(hl7.parse(raw, charset))
    return arrival


def fhir_envelope(connector: str, raw: bytes, kind: str = "FHIR") -> Arrival:
    patients = {found.decode() for found in _PATIENT.findall(raw)}
    return Arrival(connector, "fhir", raw, _fingerprint(connector, raw), kind, patients=patients)


def fhir_report(connector: str, report: Resource, index: fhir.Index) -> Arrival:
    """One report, with just those resources of its Bundle that a replay would need."""
    entries: list[Resource] = [{"resource": report}]
    for address in dict.fromkeys(_ADDRESS.findall(orjson.dumps(report))):
        url = address.decode()
        found = index.found.get(url) or index.found.get(fhir.relative(url))
        if isinstance(found, dict) and found.get("resourceType") in fhir.COMPANIONS:
            entries.append({"fullUrl": url, "resource": found})
    bundle = {"resourceType": "Bundle", "type": "collection", "entry": entries}
    raw = orjson.dumps(bundle if len(entries) > 1 else report)
    arrival = fhir_envelope(connector, raw, report["resourceType"])
    arrival.control_id = str(report.get("id", ""))[:200]
    return arrival
