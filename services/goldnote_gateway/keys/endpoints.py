from typing import Annotated

from fastapi import APIRouter, Query, Request

from goldnote.api.accounts import CreatedKey, Key, NewKey
from goldnote.api.common import Page
from goldnote.kit.deps import SignedIn, provide
from goldnote_gateway.keys.service import Keys

router = APIRouter(prefix="/v1/keys", tags=["accounts"])
KeyService = Annotated[Keys, provide(Keys)]


@router.get("")
async def list_keys(
    caller: SignedIn,
    keys: KeyService,
    cursor: str = "",
    limit: Annotated[int, Query(ge=1, le=1000)] = 1000,
) -> Page[Key]:
    """Your keys, or everyone's if you are an administrator."""
    return await keys.page(caller, cursor, limit)


@router.post("", status_code=201)
async def create_key(
    caller: SignedIn, new: NewKey, keys: KeyService, request: Request
) -> CreatedKey:
    return await keys.create(caller, new, request.state.credential)


@router.delete("/{id}", status_code=204)
async def revoke_key(caller: SignedIn, id: str, keys: KeyService) -> None:
    await keys.revoke(caller, id)
