"""Made-up HL7 messages and FHIR resources, and an MLLP sender."""

import base64
import socket
from contextlib import contextmanager

from tests.support.stack import unique

REPORT = "FINDINGS: Small left pleural effusion.\nNo pneumothorax."


def segment(name, **fields):
    """`segment("OBR", f3="A1")` fills OBR-3."""
    numbered = {int(key[1:]): value for key, value in fields.items()}
    return "|".join([name, *(numbered.get(n, "") for n in range(1, max(numbered) + 1))])


def header(kind, control=None, sender="RIS", time="20260301120000", charset=""):
    line = f"MSH|^~\\&|{sender}|GENERAL|GOLDNOTE||{time}||{kind}|{control or unique()}|P|2.5"
    return line + f"||||||{charset}" * bool(charset)


def patient(id="P1"):
    return segment("PID", f1="1", f3=f"{id}^^^GENERAL^MR", f5="Doe^Jo", f7="19600615", f8="F")


def results(text, kind="TX", status="F"):
    return [
        segment("OBX", f1=str(n), f2=kind, f3="REPORT", f5=line, f11=status)
        for n, line in enumerate(text.split("\n"), 1)
    ]


def oru(text=REPORT, accession="A1", *, mrn="P1", status="F", obx=None, service="", **msh):
    order = segment(
        "OBR",
        f1="1",
        f3=accession,
        f4=service or "71020^Chest X-ray",
        f7="202603011030",
        f24="RAD",
        f25=status,
        f32="77&Grey&Ada",
    )
    visit = segment("PV1", f1="1", f2="O", f19="V9")
    lines = [header("ORU^R01", **msh), patient(mrn), visit, order, *(obx or results(text))]
    return "\r".join(lines) + "\r"


def mdm(event, id, text="", parent="", **msh):
    txa = segment("TXA", f1="1", f2="PN^Progress note", f4="20260301", f12=id, f13=parent, f17="AU")
    lines = [header(f"MDM^{event}", **msh), patient(), txa, *(results(text) if text else [])]
    return "\r".join(lines) + "\r"


def attachment(content, media_type="text/plain"):
    content = content.encode() if isinstance(content, str) else content
    return {"contentType": media_type, "data": base64.b64encode(content).decode()}


def document_reference(id, text=REPORT, **fields):
    return {
        "resourceType": "DocumentReference",
        "id": id,
        "status": "current",
        "type": {"coding": [{"system": "http://loinc.org", "code": "18748-4"}], "text": "Imaging"},
        "subject": {"reference": "Patient/p1"},
        "date": "2026-03-01T10:30:00Z",
        "author": [{"display": "Ada Grey"}],
        "context": {"encounter": [{"reference": "Encounter/v9"}]},
        "content": [{"attachment": attachment(text)}],
        **fields,
    }


def diagnostic_report(id, text=REPORT, **fields):
    return {
        "resourceType": "DiagnosticReport",
        "id": id,
        "status": "final",
        "code": {"text": "Chest X-ray"},
        "subject": {"reference": "Patient/p1"},
        "effectiveDateTime": "2026-03-01T10:00:00Z",
        **({"presentedForm": [attachment(text)]} if text else {}),
        **fields,
    }


def bundle(*resources):
    entries = [{"resource": resource} for resource in resources]
    return {"resourceType": "Bundle", "type": "collection", "entry": entries}


def framed(message):
    return b"\x0b" + (message.encode() if isinstance(message, str) else message) + b"\x1c\r"


class Sender:
    def __init__(self, connection):
        self.connection, self._received = connection, b""

    def answer(self):
        """The fields of the next acknowledgement's MSA."""
        while b"\x1c\r" not in self._received:
            if not (data := self.connection.recv(2**16)):
                raise ConnectionError("The listener hung up.")
            self._received += data
        frame, _, self._received = self._received.partition(b"\x1c\r")
        return frame.decode().split("\r")[1].split("|")

    def send(self, message):
        self.connection.sendall(framed(message))
        return self.answer()


@contextmanager
def mllp(port, tls=None):
    plain = socket.create_connection(("127.0.0.1", port), timeout=120)
    with tls.wrap_socket(plain, server_hostname="127.0.0.1") if tls else plain as connection:
        yield Sender(connection)
