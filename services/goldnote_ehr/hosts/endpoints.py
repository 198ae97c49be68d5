from typing import Annotated

from fastapi import APIRouter

from goldnote.api.common import Page
from goldnote.api.ehr_webhooks import Host
from goldnote.kit.deps import Admin, provide
from goldnote_ehr.hosts.service import Hosts

router = APIRouter(prefix="/v1/hosts", tags=["connectors"])

Allowed = Annotated[Hosts, provide(Hosts)]


@router.get("")
async def list_hosts(_: Admin, hosts: Allowed) -> Page[Host]:
    return Page(items=await hosts.all())


@router.post("", status_code=201)
async def allow_host(_: Admin, host: Host, hosts: Allowed) -> Host:
    """Let webhooks go to this host, and let a FHIR server send us there for its files."""
    return await hosts.allow(host)


@router.delete("/{host}", status_code=204)
async def remove_host(_: Admin, host: str, hosts: Allowed) -> None:
    await hosts.remove(host)
