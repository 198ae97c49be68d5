from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Path, Query
from fastapi.responses import StreamingResponse

from goldnote.api.common import Page
from goldnote.api.suggest import ModelReady, ModelStatus, ModelVersion, Pin
from goldnote.kit.deps import UPLOAD_BODY, ServiceCaller, Upload, provide
from goldnote_suggest.access import Manager, Viewer
from goldnote_suggest.registry.repository import Registry
from goldnote_suggest.registry.service import ModelService

router = APIRouter(tags=["Models"])
PROJECT = "/v1/projects/{project}"
Models = Annotated[ModelService, provide(ModelService)]
Number = Annotated[int, Path(ge=1, le=10**9)]


@router.get(PROJECT + "/model")
async def get_model_status(access: Viewer, models: Models) -> ModelStatus:
    """Cheap: poll it for a new version."""
    return await models.status(access)


@router.put(PROJECT + "/model/pin")
async def pin_model(access: Manager, pin: Pin, models: Models) -> ModelStatus:
    """Serve this version, whatever is trained or fed back later."""
    return await models.pin(access, pin.version)


@router.delete(PROJECT + "/model/pin")
async def unpin_model(access: Manager, models: Models) -> ModelStatus:
    return await models.pin(access, None)


@router.post(PROJECT + "/model/rollback")
async def roll_back_model(access: Manager, models: Models) -> ModelStatus:
    """Pin the model that served before this one."""
    return await models.roll_back(access)


@router.get(PROJECT + "/models")
async def list_models(
    access: Viewer,
    models: Models,
    cursor: Annotated[int | None, Query(ge=1, le=10**9)] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Page[ModelVersion]:
    """Newest first."""
    return await models.page(access, cursor, limit)


@router.post(PROJECT + "/models", status_code=201, openapi_extra=UPLOAD_BODY)
async def load_model(access: Manager, upload: Upload, models: Models) -> ModelVersion:
    """Takes a downloaded model's zip. It serves at once, unless another is pinned."""
    return await models.load(access, upload)


@router.get(PROJECT + "/models/{number}")
async def get_model(access: Viewer, number: Number, models: Models) -> ModelVersion:
    return await models.get(access, number)


@router.delete(PROJECT + "/models/{number}", status_code=204)
async def delete_model(access: Manager, number: Number, models: Models) -> None:
    await models.delete(access, number)


@router.get(PROJECT + "/models/{number}/archive", response_class=StreamingResponse)
async def download_model(access: Manager, number: Number, models: Models) -> StreamingResponse:
    """A zip of the folder that `goldnote.model.Model` runs with no server."""
    headers = {"content-disposition": f'attachment; filename="model-{number}.zip"'}
    chunks = await models.download(access, number)
    return StreamingResponse(chunks, headers=headers, media_type="application/zip")


@router.get("/internal/models", include_in_schema=False)
async def models_ready(
    _: ServiceCaller, after: datetime, registry: Annotated[Registry, provide(Registry)]
) -> Page[ModelReady]:
    fields = dict.fromkeys(ModelReady.model_fields, 1)
    rows = registry.models.find({"ready_at": {"$gt": after}}, fields).sort("ready_at").limit(1_000)
    return Page(items=[ModelReady.model_validate(row) async for row in rows])
