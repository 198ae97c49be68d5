"""What a FHIR client is told of the resources that it sent."""

from collections.abc import Awaitable
from typing import Any

from fastapi import Response
from orjson import dumps

import goldnote
from goldnote.api.ehr import Message
from goldnote.errors import Invalid, TooLarge
from goldnote.formats.fhir.index import NOTE_TYPES


def fhir_json(resource: dict[str, Any], status: int = 200) -> Response:
    return Response(dumps(resource), status, media_type="application/fhir+json")


def issue(severity: str, code: str, text: str) -> dict[str, Any]:
    found = {"severity": severity, "code": code, "diagnostics": text}
    return {"resourceType": "OperationOutcome", "issue": [found]}


def answer(message: Message) -> tuple[int, dict[str, Any], str | None]:
    """The status, an OperationOutcome, and the address of the document."""
    if not message.outcomes:
        status = 202 if message.status == "pending" else 200
        return status, issue("information", "informational", f"It is {message.status}."), None
    outcome = message.outcomes[0]
    text = f"{outcome.name}: {outcome.result.replace('_', ' ')}. {outcome.reason or ''}".strip()
    if outcome.result == "refused":
        return 422, issue("error", "processing", text), None
    severity = "warning" if outcome.result == "passed_over" else "information"
    address = outcome.document and f"/v1/projects/{outcome.project}/documents/{outcome.document}"
    created = outcome.result == "created" and not message.resent
    return 201 if created else 200, issue(severity, "informational", text), address


def batch_response(messages: list[Message]) -> dict[str, Any]:
    entries = [
        {"response": {"status": str(status), "outcome": said} | ({"location": at} if at else {})}
        for status, said, at in map(answer, messages)
    ]
    return {"resourceType": "Bundle", "type": "batch-response", "entry": entries}


async def to_post(posting: Awaitable[list[Message]], kind: str) -> Response:
    """`kind` is the type of resource that the address names."""
    try:
        messages = await posting
    except (Invalid, TooLarge) as error:
        return fhir_json(issue("error", "structure", error.message), error.status)
    if not messages:
        nothing = "It holds no DocumentReference or DiagnosticReport, so nothing was stored."
        return fhir_json(issue("warning", "informational", nothing))
    if len(messages) > 1 or kind == "Bundle":
        return fhir_json(batch_response(messages))
    status, outcome, address = answer(messages[0])
    response = fhir_json(outcome, status)
    response.headers.update({"location": address} if address else {})
    return response


def capabilities(date: str) -> dict[str, Any]:
    writes = [{"code": "create"}, {"code": "update"}]
    rest = {
        "mode": "server",
        "resource": [{"type": kind, "interaction": writes} for kind in (*NOTE_TYPES, "Bundle")],
        "interaction": [{"code": "batch"}],
    }
    return {
        "resourceType": "CapabilityStatement",
        "status": "active",
        "date": date,
        "kind": "instance",
        "software": {"name": "Goldnote", "version": goldnote.__version__},
        "implementation": {"description": "Takes clinical notes for annotation"},
        "fhirVersion": "4.0.1",
        "format": ["json"],
        "rest": [rest],
    }
