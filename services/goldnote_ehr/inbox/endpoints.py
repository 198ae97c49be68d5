from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from goldnote.api.common import Job, Page
from goldnote.api.ehr import Message, MessageStatus, Replay
from goldnote.kit.deps import Admin, CurrentRuntime, SignedIn, provide
from goldnote_ehr.connectors.endpoints import Connectors
from goldnote_ehr.connectors.repository import Stored
from goldnote_ehr.inbox import answers
from goldnote_ehr.inbox.repository import shown
from goldnote_ehr.inbox.service import PATIENCE, Inbox

router = APIRouter(prefix="/v1", tags=["messages"])

Messages = Annotated[Inbox, provide(Inbox)]
HL7 = "x-application/hl7-v2+er7"


def body(media_type: str, kind: str) -> dict[str, Any]:
    """Describes a body that the endpoint reads itself."""
    return {"requestBody": {"required": True, "content": {media_type: {"schema": {"type": kind}}}}}


async def _fhir_connector(caller: SignedIn, name: str, connectors: Connectors) -> Stored:
    return await connectors.for_sending(caller, name, "fhir")


FHIR_BODY = body("application/fhir+json", "object")
FhirConnector = Annotated[Stored, Depends(_fhir_connector)]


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
async def fhir_capabilities(connector: FhirConnector) -> Response:
    return answers.fhir_json(answers.capabilities(connector.created.date().isoformat()))


@router.post("/connectors/{name}/fhir", openapi_extra=FHIR_BODY)
async def send_fhir_bundle(connector: FhirConnector, request: Request, inbox: Messages) -> Response:
    """The answer has an entry for each DocumentReference and DiagnosticReport."""
    return await answers.to_post(inbox.post_fhir(connector, await request.body()), "Bundle")


@router.post("/connectors/{name}/fhir/{type}", openapi_extra=FHIR_BODY)
async def create_fhir_resource(
    connector: FhirConnector, type: str, request: Request, inbox: Messages
) -> Response:
    """A DocumentReference, a DiagnosticReport or a Bundle."""
    return await answers.to_post(inbox.post_fhir(connector, await request.body()), type)


@router.put("/connectors/{name}/fhir/{type}/{id}", openapi_extra=FHIR_BODY)
async def put_fhir_resource(
    connector: FhirConnector, type: str, id: str, request: Request, inbox: Messages
) -> Response:
    """As a POST: the id that counts is the resource's own."""
    return await create_fhir_resource(connector, type, request, inbox)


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
