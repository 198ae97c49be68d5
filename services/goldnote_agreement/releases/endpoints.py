from fastapi import APIRouter, Response

from goldnote.api.agreement_releases import Datasheet, NewRelease, Release
from goldnote.api.common import Job, Page
from goldnote.errors import Invalid
from goldnote_agreement.releases.datasheet import markdown
from goldnote_agreement.releases.repository import Releases, taken
from goldnote_agreement.study import Manager, Observer

router = APIRouter(prefix="/v1/projects/{project}/releases", tags=["Releases"])


@router.post("", status_code=202)
async def create_release(study: Manager, new: NewRelease) -> Job:
    """The result is a Datasheet. Open differences or an unfinished review fail the job."""
    if await Releases(study).find(new.name):
        raise taken(new.name)
    if not any(new.shares.values()):
        raise Invalid("Give a share above zero to train, dev or test.")
    return await study.submit("release", new)


@router.get("")
async def list_releases(study: Observer) -> Page[Release]:
    return Page(items=[Release(**dict(sheet)) for sheet in await Releases(study).all()])


@router.get("/{release}")
async def get_release(study: Observer, release: str) -> Datasheet:
    return await Releases(study).get(release)


@router.get(
    "/{release}/datasheet",
    response_class=Response,
    responses={200: {"content": {"text/markdown": {}}}},
)
async def export_datasheet(study: Observer, release: str) -> Response:
    return Response(markdown(await Releases(study).get(release)), media_type="text/markdown")
