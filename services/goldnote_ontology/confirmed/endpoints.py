from typing import Annotated

from fastapi import APIRouter

from goldnote.api.common import Page
from goldnote.api.ontology import GoneCode
from goldnote.kit.deps import SignedIn, provide
from goldnote_ontology.confirmed.service import Confirmed

router = APIRouter(tags=["ontologies"])


@router.get("/v1/projects/{project}/gone-codes")
async def list_gone_codes(
    caller: SignedIn,
    project: str,
    confirmed: Annotated[Confirmed, provide(Confirmed)],
    ontology: str | None = None,
) -> Page[GoneCode]:
    """Codes in people's layers and gold that no longer serve. Blind documents are left out."""
    return Page(items=await confirmed.gone(caller, project, ontology))
