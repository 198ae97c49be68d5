from typing import Annotated

from fastapi import APIRouter, Depends, Response

from goldnote.api.protocols import (
    BackendVersion,
    CasPredict,
    CasPrediction,
    CasTrain,
    Health,
    LabelStudioEvent,
    Learned,
    Predict,
    Predictions,
)
from goldnote.formats.label_studio.controls import Controls
from goldnote.kit.deps import CurrentRuntime, SignedIn, provide
from goldnote_suggest.access import Access, Manager, Projects
from goldnote_suggest.protocols.inception import Inception
from goldnote_suggest.protocols.label_studio import LabelStudio


async def _member(project: str, caller: SignedIn, runtime: CurrentRuntime) -> Access:
    return await runtime.part(Projects).open(caller, project)


# Unlike a Viewer, this may hold a key that only asks for suggestions.
Member = Annotated[Access, Depends(_member)]
Backend = Annotated[LabelStudio, provide(LabelStudio)]
Recommender = Annotated[Inception, provide(Inception)]
router = APIRouter(prefix="/v1/protocols", tags=["Other tools"])


@router.get("/label-studio/{project}/config", response_class=Response)
async def label_studio_config(access: Member) -> Response:
    """A labeling configuration that shows all that the project's schema holds."""
    headers = {"content-disposition": 'attachment; filename="label_config.xml"'}
    return Response(Controls.for_schema(access.schema).to_xml(), 200, headers, "application/xml")


@router.get("/label-studio/{project}/health")
async def label_studio_health(_: Member) -> Health:
    return Health()


@router.post("/label-studio/{project}/setup")
async def label_studio_setup(access: Member, backend: Backend) -> BackendVersion:
    """The version is `untrained` until there is a model, so that a new project can connect."""
    return BackendVersion(model_version=await backend.version(access))


@router.post("/label-studio/{project}/predict")
async def label_studio_predict(access: Member, request: Predict, backend: Backend) -> Predictions:
    """Stores no text."""
    return await backend.predict(access, request)


@router.post("/label-studio/{project}/webhook")
async def label_studio_webhook(
    access: Manager, event: LabelStudioEvent, backend: Backend
) -> Learned:
    """Stores each submitted annotation as a person's layer, from which the model learns.

    Deleting an annotation or its task empties that layer.
    """
    return await backend.hear(access, event)


@router.post("/inception/{project}/predict")
async def inception_predict(
    access: Member, request: CasPredict, recommender: Recommender
) -> CasPrediction:
    """Stores no text."""
    return CasPrediction(document=await recommender.predict(access, request))


@router.post("/inception/{project}/train")
async def inception_train(access: Manager, request: CasTrain, recommender: Recommender) -> Learned:
    """Stores each annotated document as a person's layer, from which the model learns."""
    return await recommender.train(access, request)
