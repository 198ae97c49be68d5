from typing import Annotated

import orjson
from fastapi import APIRouter, Response

from goldnote.api.ontology import Mappings, MapRequest
from goldnote.kit.deps import SignedIn, provide
from goldnote_ontology.mapping.service import Mapping

router = APIRouter(prefix="/v1/ontologies", tags=["ontologies"])


@router.post("/{name}/map", response_model=Mappings)
async def map_mentions(
    caller: SignedIn, name: str, request: MapRequest, mapping: Annotated[Mapping, provide(Mapping)]
) -> Response:
    """Ranked concepts for each mention. No text is stored."""
    answer = await mapping.map(caller, name, request)
    return Response(orjson.dumps(answer), media_type="application/json")
