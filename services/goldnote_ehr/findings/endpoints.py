from typing import Annotated

from fastapi import APIRouter, Request, Response

from goldnote.graph import Name
from goldnote.kit.deps import SignedIn, provide
from goldnote_ehr.findings.service import Findings
from goldnote_ehr.inbox.answers import fhir_json
from goldnote_ehr.inbox.endpoints import FHIR_BODY

router = APIRouter(prefix="/v1", tags=["findings"])

Service = Annotated[Findings, provide(Findings)]


@router.post("/fhir/$extract", openapi_extra=FHIR_BODY)
async def extract_findings(
    caller: SignedIn, model: Name, request: Request, findings: Service, version: str | None = None
) -> Response:
    """A note in, a Bundle of its unconfirmed findings out. Nothing is stored.

    The body is a DocumentReference, a DiagnosticReport, a Bundle with one of them, or
    `{"text", "subject"?, "encounter"?, "source"?, "date"?}`. `model` is a project's name.
    """
    return fhir_json(await findings.extract(caller, model, version, await request.body()))


@router.get("/projects/{project}/documents/{id}/layers/{owner}/fhir")
async def layer_findings(
    caller: SignedIn, project: str, id: str, owner: str, findings: Service
) -> Response:
    """A layer as a Bundle. Only finished gold is marked confirmed."""
    return fhir_json(await findings.of_layer(caller, project, id, owner))
