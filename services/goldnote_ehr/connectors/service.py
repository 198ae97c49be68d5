"""Setting connectors up."""

import asyncio

import orjson
from pymongo.errors import DuplicateKeyError

from goldnote.api.ehr import Connector, ConnectorUpdate, NewConnector
from goldnote.errors import Conflict, Forbidden, Invalid, NotFound, NotReady
from goldnote.kit.documents import Documents
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, now
from goldnote_ehr.connectors import keys
from goldnote_ehr.connectors.repository import ConnectorStore, Stored
from goldnote_ehr.inbox.repository import MessageStore
from goldnote_ehr.vault import Vault


class ConnectorService:
    def __init__(self, runtime: Runtime) -> None:
        self._system = runtime.system
        self._store = runtime.part(ConnectorStore)
        self._messages = runtime.part(MessageStore)
        self._vault = runtime.part(Vault)
        self._documents = Documents(runtime.peer("documents"))

    async def all(self) -> list[Connector]:
        return await self._shown(await self._store.all())

    async def get(self, name: str) -> Connector:
        return (await self._shown([await self._store.get(name)]))[0]

    async def create(self, new: NewConnector) -> Connector:
        row = await self._row(new.name, new, None)
        try:
            await self._store.rows.insert_one({"_id": new.name, "created": now(), **row})
        except DuplicateKeyError:
            raise Conflict(f"There is already a connector named {new.name}.") from None
        self._store.changed()
        return await self.get(new.name)

    async def update(self, name: str, update: ConnectorUpdate) -> Connector:
        old = await self._store.get(name)
        if old.protocol != update.protocol:
            raise Invalid("A connector keeps its protocol. Create another.")
        row = await self._row(name, update, old)
        source = {"url", "method", "query", "group"}
        before, after = (s and s.model_dump(include=source) for s in (old.server, update.server))
        if before != after:
            row |= {"cursors": {}, "resume": {}}
        await self._store.rows.update_one({"_id": name}, {"$set": row})
        self._store.changed()
        return await self.get(name)

    async def delete(self, name: str) -> None:
        await self._store.get(name)
        if await self._messages.rows.find_one({"connector": name, "status": "pending"}):
            raise Conflict("Acknowledged messages are still being filed. Try again in a moment.")
        await self._store.rows.delete_one({"_id": name})
        self._store.changed()
        await self._messages.delete({"connector": name})

    async def for_sending(self, caller: Caller, name: str, protocol: str | None = None) -> Stored:
        try:
            connector = await self._store.get(name)
        except NotFound:
            if caller.admin:
                raise
            connector = None
        if connector is None or not (caller.admin or self._sends(caller, connector)):
            raise Forbidden("This account may not send here. An administrator can add it.")
        if protocol not in (None, connector.protocol):
            raise Invalid(f"The connector {name} takes {connector.protocol.upper()}.")
        if not connector.enabled:
            raise NotReady(f"The connector {name} is paused.", retry_after=300)
        return connector

    @staticmethod
    def _sends(caller: Caller, connector: Stored) -> bool:
        routed = {route.project for route in connector.routes}
        confined = caller.projects is not None and not routed <= set(caller.projects)
        return caller.user in connector.accounts and not confined

    async def _row(self, name: str, update: ConnectorUpdate, old: Stored | None) -> Row:
        row = update.model_dump(exclude={"name", "private_key"})
        for route in row["routes"]:
            route["project"] = (await self._documents.project(self._system, route["project"])).id
        if update.mllp and update.enabled and not update.senders:
            taken = {"_id": {"$ne": name}, "mllp": True, "enabled": True, "senders": []}
            if other := await self._store.rows.find_one(taken):
                raise Conflict(f"{other['_id']} takes every MLLP sender. Name this one's senders.")
        if not (update.server and update.server.client_id):
            if update.private_key:
                raise Invalid("A private key needs a server and its client_id.")
            return row | {"key": None, "jwks": None}
        algorithm = update.server.algorithm
        if update.private_key:
            key = await asyncio.to_thread(keys.read, update.private_key.encode(), algorithm)
        elif old and old.key and old.server and old.server.algorithm == algorithm:
            return row
        else:
            key = await asyncio.to_thread(keys.generate, algorithm)
        jwks = keys.public_set(key, algorithm)
        sealed = self._vault.seal(orjson.dumps(key.as_dict(private=True)))
        return row | {"key": sealed, "jwks": jwks}

    async def _shown(self, stored: list[Stored]) -> list[Connector]:
        names = {each.id: each.name for each in await self._documents.projects(self._system)}
        shown = [Connector.model_validate(each.model_dump()) for each in stored]
        for connector in shown:
            connector.messages = await self._messages.counts({"connector": connector.name})
            for route in connector.routes:
                route.project = names.get(route.project, route.project)
        return shown
