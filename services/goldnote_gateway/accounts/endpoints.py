from typing import Annotated

from fastapi import APIRouter, Query, Request

from goldnote.api.accounts import CreatedUser, NewUser, User, UserChange
from goldnote.api.common import Page
from goldnote.kit.deps import Admin, provide
from goldnote_gateway.accounts.service import Accounts

router = APIRouter(prefix="/v1/users", tags=["accounts"])
AccountService = Annotated[Accounts, provide(Accounts)]


@router.get("")
async def list_users(
    _: Admin,
    accounts: AccountService,
    cursor: str = "",
    limit: Annotated[int, Query(ge=1, le=1000)] = 1000,
) -> Page[User]:
    return await accounts.page(cursor, limit)


@router.post("", status_code=201)
async def create_user(admin: Admin, new: NewUser, accounts: AccountService) -> CreatedUser:
    return await accounts.create(new, admin.user)


@router.patch("/{username}")
async def change_user(
    admin: Admin, username: str, change: UserChange, accounts: AccountService, request: Request
) -> User:
    return await accounts.change(username, change, admin.user, request.state.credential["_id"])
