"""Accounts and API keys."""

from collections.abc import Iterator
from typing import Literal

from goldnote.api.accounts import CreatedKey, CreatedUser, Key, Session, User
from goldnote.client.core import Resource
from goldnote.http import path


class Accounts(Resource):
    def me(self) -> Session:
        return self._api.call(Session, "GET", "/v1/session")

    def users(self) -> Iterator[User]:
        return self._api.pages(User, "GET", "/v1/users")

    def create_user(
        self, username: str, password: str | None = None, *, name: str = "", admin: bool = False
    ) -> CreatedUser:
        body = {"username": username, "password": password, "name": name, "admin": admin}
        return self._api.call(CreatedUser, "POST", "/v1/users", json=body)

    def change_user(
        self,
        username: str,
        *,
        name: str | None = None,
        password: str | None = None,
        admin: bool | None = None,
        disabled: bool | None = None,
    ) -> User:
        body = {"name": name, "password": password, "admin": admin, "disabled": disabled}
        return self._api.call(User, "PATCH", path("/v1/users/{}", username), json=body)

    def keys(self) -> Iterator[Key]:
        return self._api.pages(Key, "GET", "/v1/keys")

    def create_key(
        self,
        name: str,
        *,
        scope: Literal["full", "suggest"] = "full",
        project: str | None = None,
        days: float | None = 365,
        username: str | None = None,
    ) -> CreatedKey:
        body = {
            "name": name,
            "scope": scope,
            "project": project,
            "days": days,
            "username": username,
        }
        return self._api.call(CreatedKey, "POST", "/v1/keys", json=body)

    def revoke_key(self, id: str) -> None:
        self._api.send("DELETE", path("/v1/keys/{}", id))
