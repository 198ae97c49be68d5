"""Making, listing and revoking API keys."""

from datetime import timedelta

from goldnote import http, keys
from goldnote.api.accounts import CreatedKey, Key, NewKey
from goldnote.api.common import Page
from goldnote.errors import Forbidden, NotFound
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, now
from goldnote_gateway import audit
from goldnote_gateway.accounts.service import Accounts
from goldnote_gateway.credentials import key_row


class Keys:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._rows = runtime.db["credentials"]

    async def create(self, caller: Caller, new: NewKey, maker: Row) -> CreatedKey:
        """`maker` is the credential that asks. A key never makes one that outlives it."""
        self._visible(caller)
        owner = new.username or caller.user
        if owner != caller.user and not caller.admin:
            raise Forbidden("Only an administrator may make a key for somebody else.")
        await self._runtime.part(Accounts).get(owner)
        key = keys.new_key()
        row = key_row(key, new.name, owner) | {"scope": new.scope}
        ends = [now() + timedelta(days=new.days)] if new.days else []
        if maker["kind"] == "key" and maker["expires"]:
            ends.append(maker["expires"])
        row["expires"] = min(ends, default=None)
        if new.project:
            address = http.path("/v1/projects/{}", new.project)
            project = await self._runtime.peer("documents").call("GET", address, caller)
            row |= {"project": project["name"], "project_id": project["id"]}
        await self._rows.insert_one(row)
        await audit.record(self._runtime, caller.user, f"key.create {row['id']} {owner}")
        return CreatedKey.model_validate({**row, "key": key})

    async def page(self, caller: Caller, cursor: str, limit: int) -> Page[Key]:
        query = {**self._visible(caller), "id": {"$gt": cursor}}
        rows = await self._rows.find(query).sort("id").to_list(limit)
        more = rows[-1]["id"] if len(rows) == limit else None
        return Page(items=[Key.model_validate(row) for row in rows], next=more)

    async def revoke(self, caller: Caller, id: str) -> None:
        # The row stays, or a key made from the installation's secret would be adopted again.
        query = {**self._visible(caller), "id": id}
        if not (await self._rows.update_one(query, {"$set": {"revoked": now()}})).matched_count:
            raise NotFound("You have no key with that id.")
        await audit.record(self._runtime, caller.user, f"key.revoke {id}")

    @staticmethod
    def _visible(caller: Caller) -> Row:
        if caller.projects is not None:
            raise Forbidden("A key that is confined to a project cannot manage keys.")
        own = {} if caller.admin else {"username": caller.user}
        return {"kind": "key", "revoked": None, **own}
