from typing import Annotated

from fastapi import APIRouter, Query, Response

from goldnote.api.common import Page
from goldnote.api.documents_layers import (
    Copy,
    Edit,
    Edits,
    Finish,
    HistoryEntry,
    Layer,
    LayerWrites,
    Restore,
    Saved,
    Written,
)
from goldnote.kit.deps import provide
from goldnote_documents.answers import position, raw
from goldnote_documents.deps import PROJECT, Annotator, Manager, Viewer
from goldnote_documents.layers.bulk import BulkLayers
from goldnote_documents.layers.service import LayerService

Layers = Annotated[LayerService, provide(LayerService)]
Bulk = Annotated[BulkLayers, provide(BulkLayers)]
LAYER = "/documents/{document}/layers/{owner}"
router = APIRouter(prefix=PROJECT, tags=["layers"])


@router.get(LAYER, response_model=Layer)
async def get_layer(
    access: Viewer, document: str, owner: str, layers: Layers, decisions: bool = False
) -> Response:
    """The owner is a person, `me`, `gold`, `model` or another system."""
    return raw(await layers.get(access, document, owner, decisions))


@router.patch(LAYER)
async def edit_layer(
    access: Annotator, document: str, owner: str, edit: Edit, layers: Layers
) -> Saved:
    return await layers.edit(access, document, owner, edit)


@router.post(LAYER + "/finish")
async def finish_layer(
    access: Annotator, document: str, owner: str, layers: Layers, finish: Finish | None = None
) -> Saved:
    return await layers.finish(access, document, owner, finish or Finish())


@router.post(LAYER + "/reopen")
async def reopen_layer(access: Annotator, document: str, owner: str, layers: Layers) -> Saved:
    return await layers.reopen(access, document, owner)


@router.get(LAYER + "/history")
async def get_layer_history(
    access: Viewer,
    document: str,
    owner: str,
    layers: Layers,
    cursor: str | None = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> Page[HistoryEntry]:
    """Newest first."""
    return await layers.history(access, document, owner, position(cursor), limit)


@router.post(LAYER + "/restore")
async def restore_layer(
    access: Annotator, document: str, owner: str, body: Restore, layers: Layers
) -> Saved:
    """Revision 0 empties the layer. History keeps everything."""
    return await layers.restore(access, document, owner, body.revision)


@router.post(LAYER + "/copy")
async def copy_layer(
    access: Annotator, document: str, owner: str, body: Copy, layers: Layers
) -> Saved:
    return await layers.copy(access, document, owner, body.source)


@router.post("/batch/edits")
async def edit_layers(access: Annotator, edits: Edits, bulk: Bulk) -> list[Written]:
    return await bulk.edit(access, edits.items)


@router.post("/batch/layers")
async def write_layers(access: Manager, writes: LayerWrites, bulk: Bulk) -> list[Written]:
    return await bulk.write(access, writes)
