from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from goldnote.api.common import Job, Page
from goldnote.api.ehr import Message, MessageStatus, Replay
from goldnote.errors import Invalid, TooLarge
from goldnote.kit.deps import Admin, CurrentRuntime, SignedIn, provide
from goldnote_ehr.connectors.endpoints import Connectors
from goldnote_ehr.inbox import answers
from goldnote_ehr.inbox.repository import shown
from goldnote_ehr.inbox.service import PATIENCE, Inbox

router = APIRouter(prefix="/v1", tags=["messages"])

Messages = Annotated[Inbox, provide(Inbox)]
HL7 = "x-application/hl7-v2+er7"


def body(media_type: str, kind: str) -> dict[str, Any]:
    """Describes a body that the endpoint reads itself."""
    return {"requestBody": {"required": True, "content": {media_type: {"schema": {"type": kind}}}}}


FHIR_BODY = body("application/fhir+json", "object")


@router.post("/connectors/{name}/hl7", openapi_extra=body(HL7, "string"))
async def send_hl7(
    caller: SignedIn, name: str, request: Request, connectors: Connectors, inbox: Messages
) -> Response:
    """HL7 over HTTP: one message or a batch in, their acknowledgements out."""
    connector = await connectors.for_sending(caller, name, "hl7")
    arrived = await inbox.post_hl7(connector, await request.body())
    return Response(b"".join(each.acknowledgement() or b"" for each in arrived), media_type=HL7)


@router.post(
    "/connectors/{name}/messages", openapi_extra=body("application/octet-stream", "string")
)
async def send_messages(
    caller: SignedIn, name: str, request: Request, connectors: Connectors, inbox: Messages
) -> Page[Message]:
    """Send in the connector's protocol, and wait to hear what became of each message."""
    connector = await connectors.for_sending(caller, name)
    if connector.protocol == "fhir":
        return Page(items=await inbox.post_fhir(connector, await request.body()))
    return Page(items=await inbox.settled(await inbox.post_hl7(connector, await request.body())))


@router.get("/connectors/{name}/fhir/metadata")
async def fhir_capabilities(caller: SignedIn, name: str, connectors: Connectors) -> Response:
    connector = await connectors.for_sending(caller, name, "fhir")
    return answers.fhir_json(answers.capabilities(connector.created.date().isoformat()))


@router.post("/connectors/{name}/fhir", openapi_extra=FHIR_BODY, name="send_fhir_bundle")
@router.post("/connectors/{name}/fhir/{type}", openapi_extra=FHIR_BODY, name="create_fhir_resource")
@router.put(
    "/connectors/{name}/fhir/{type}/{id}", openapi_extra=FHIR_BODY, name="put_fhir_resource"
)
async def send_fhir(
    caller: SignedIn, name: str, request: Request, connectors: Connectors, inbox: Messages
) -> Response:
    """A DocumentReference, a DiagnosticReport, or a Bundle, which gets an entry per report."""
    connector = await connectors.for_sending(caller, name, "fhir")
    content = await request.body()
    try:
        messages = await inbox.post_fhir(connector, content)
    except (Invalid, TooLarge) as error:
        return answers.fhir_json(answers.issue("error", "structure", error.message), error.status)
    if not messages:
        nothing = "It holds no DocumentReference or DiagnosticReport, so nothing was stored."
        return answers.fhir_json(answers.issue("warning", "informational", nothing))
    if len(messages) > 1 or request.path_params.get("type", "Bundle") == "Bundle":
        return answers.fhir_json(answers.batch_response(messages))
    status, outcome, address = answers.answer(messages[0])
    response = answers.fhir_json(outcome, status)
    response.headers.update({"location": address} if address else {})
    return response


@router.get("/messages")
async def list_messages(
    _: Admin,
    inbox: Messages,
    connector: str | None = None,
    status: MessageStatus | None = None,
    cursor: Annotated[int | None, Query(ge=0, lt=2**63)] = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> Page[Message]:
    """Newest first, without their content."""
    return await inbox.page(connector, status, cursor, limit)


@router.post("/messages/replay", status_code=202)
async def replay_messages(caller: Admin, replay: Replay, runtime: CurrentRuntime) -> Job:
    """Oldest first. The job's result is a `Replayed`."""
    return await runtime.jobs.submit("replay", caller, replay)


@router.get("/messages/{id}")
async def get_message(_: Admin, id: str, inbox: Messages) -> Message:
    return shown(await inbox.messages.get(id))


@router.get("/messages/{id}/content")
async def read_message(caller: Admin, id: str, inbox: Messages) -> Response:
    """The bytes as they came. The audit log records this."""
    return Response(await inbox.content(caller, id), media_type="application/octet-stream")


@router.post("/messages/{id}/replay")
async def replay_message(caller: Admin, id: str, inbox: Messages) -> Message:
    await inbox.replay(caller, id)
    return (await inbox.messages.settled([id], PATIENCE))[0]


@router.delete("/messages/{id}", status_code=204)
async def delete_message(caller: Admin, id: str, inbox: Messages) -> None:
    await inbox.delete(caller, id)
