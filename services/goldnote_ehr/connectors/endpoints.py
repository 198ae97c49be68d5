from typing import Annotated

from fastapi import APIRouter

from goldnote.api.common import Job, Page
from goldnote.api.ehr import ConnectionTest, Connector, ConnectorUpdate, NewConnector, Pull
from goldnote.kit.deps import Admin, CurrentRuntime, provide
from goldnote_ehr.connectors.checks import check_connection
from goldnote_ehr.connectors.repository import ConnectorStore
from goldnote_ehr.connectors.service import ConnectorService
from goldnote_ehr.pull.tasks import start_pull

router = APIRouter(prefix="/v1/connectors", tags=["connectors"])

Connectors = Annotated[ConnectorService, provide(ConnectorService)]
Store = Annotated[ConnectorStore, provide(ConnectorStore)]


@router.get("")
async def list_connectors(_: Admin, connectors: Connectors) -> Page[Connector]:
    return Page(items=await connectors.all())


@router.post("", status_code=201)
async def create_connector(_: Admin, new: NewConnector, connectors: Connectors) -> Connector:
    return await connectors.create(new)


@router.get("/{name}")
async def get_connector(_: Admin, name: str, connectors: Connectors) -> Connector:
    return await connectors.get(name)


@router.put("/{name}")
async def update_connector(
    _: Admin, name: str, update: ConnectorUpdate, connectors: Connectors
) -> Connector:
    return await connectors.update(name, update)


@router.delete("/{name}", status_code=204)
async def delete_connector(_: Admin, name: str, connectors: Connectors) -> None:
    """Its kept messages go too. Its documents stay."""
    await connectors.delete(name)


@router.post("/{name}/test")
async def test_connector(
    _: Admin, name: str, store: Store, runtime: CurrentRuntime
) -> ConnectionTest:
    return await check_connection(runtime, await store.get(name))


@router.post("/{name}/pull", status_code=202)
async def pull_connector(
    caller: Admin, name: str, store: Store, runtime: CurrentRuntime, pull: Pull | None = None
) -> Job:
    """Read what is new at the FHIR server. The job's result is a `Pulled`."""
    return await start_pull(runtime, caller, await store.get(name), pull or Pull())
