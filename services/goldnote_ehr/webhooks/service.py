"""Webhooks, and the queue of their deliveries."""

import base64
import secrets
import time
from collections.abc import Sequence

import httpx
from pymongo import IndexModel

from goldnote.api.common import Page
from goldnote.api.ehr_webhooks import CreatedWebhook, Delivery, Event, NewWebhook, Webhook
from goldnote.errors import NotFound
from goldnote.kit.documents import Documents
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, new_id, now
from goldnote.webhooks import PREFIX
from goldnote_ehr.hosts.service import Hosts
from goldnote_ehr.vault import Vault

INDEXES = [
    IndexModel([("webhook", 1), ("order", -1)]),
    IndexModel([("webhook", 1), ("due", 1)], partialFilterExpression={"status": "pending"}),
    IndexModel("event.data.document", sparse=True),
    IndexModel("event.timestamp", expireAfterSeconds=30 * 86_400),
]


def delivery(webhook: str, event: Event) -> Row:
    fresh = {"status": "pending", "attempts": 0, "due": now(), "order": time.time_ns()}
    return {"_id": f"msg_{new_id()}", "webhook": webhook, "event": event.model_dump(), **fresh}


def shown(row: Row) -> Delivery:
    return Delivery.model_validate({**row, "id": row["_id"]})


class Webhooks:
    def __init__(self, runtime: Runtime) -> None:
        self.rows, self.deliveries = runtime.db["webhooks"], runtime.db["deliveries"]
        self._system = runtime.system
        self._documents = Documents(runtime.peer("documents"))
        self._hosts, self._vault = runtime.part(Hosts), runtime.part(Vault)

    async def create(self, new: NewWebhook) -> CreatedWebhook:
        project = await self._documents.project(self._system, new.project)
        await self._hosts.check(httpx.URL(new.url))
        secret = PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()
        row = {**new.model_dump(), "project": project.id, "created": now()}
        id = new_id()
        await self.rows.insert_one({"_id": id, **row, "secret": self._vault.seal(secret.encode())})
        shown = {**row, "id": id, "project": project.name, "secret": secret}
        return CreatedWebhook.model_validate(shown)

    async def all(self) -> list[Webhook]:
        names = {each.id: each.name for each in await self._documents.projects(self._system)}
        return [
            Webhook.model_validate({**row, "id": row["_id"], "project": names[row["project"]]})
            async for row in self.rows.find({"project": {"$in": list(names)}}).sort("created")
        ]

    async def get(self, id: str) -> Row:
        if row := await self.rows.find_one({"_id": id}):
            return row
        raise NotFound("There is no such webhook. See `goldnote webhook list`.")

    async def delete(self, id: str) -> None:
        await self.get(id)
        await self.deliveries.delete_many({"webhook": id})
        await self.rows.delete_one({"_id": id})

    async def announce(self, events: Sequence[Event]) -> None:
        projects = list({event.data.project for event in events})
        rows = [
            delivery(hook["_id"], event)
            async for hook in self.rows.find({"project": {"$in": projects}})
            for event in events
            if event.data.project == hook["project"] and event.type in hook["events"]
        ]
        if rows:
            await self.deliveries.insert_many(rows)

    async def page(
        self, id: str, status: str | None, before: int | None, limit: int
    ) -> Page[Delivery]:
        await self.get(id)
        where: Row = {"webhook": id, "status": status, "order": before and {"$lt": before}}
        found = self.deliveries.find({name: value for name, value in where.items() if value})
        rows = await found.sort("order", -1).to_list(limit)
        last = str(rows[-1]["order"]) if len(rows) == limit else None
        return Page(items=[shown(row) for row in rows], next=last)

    async def retry(self, id: str) -> None:
        await self.get(id)
        await self.deliveries.update_many(
            {"webhook": id, "status": {"$ne": "delivered"}, "event.type": {"$ne": "test"}},
            {"$set": {"status": "pending", "due": now()}},
        )
