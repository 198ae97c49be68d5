"""Where events come from: the feed of changes, and the suggestion service's models."""

import asyncio
from typing import Any

from goldnote.api.documents_layers import GOLD
from goldnote.api.ehr_webhooks import Event, EventData
from goldnote.api.suggest import ModelReady
from goldnote.kit.lease import exclusively
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import now
from goldnote_ehr.webhooks.service import Webhooks


async def on_changes(runtime: Runtime, changes: list[dict[str, Any]]) -> None:
    webhooks = runtime.part(Webhooks)
    finished = [change for change in changes if change["kind"] == "finished"]
    if finished:
        await webhooks.announce(
            [
                Event(
                    type="gold" if change["owner"] == GOLD else "annotated",
                    timestamp=now(),
                    data=EventData.model_validate(change),
                )
                for change in finished
            ]
        )
    if erased := [c["document"] for c in changes if c["kind"] == "erased" and c.get("document")]:
        await webhooks.deliveries.delete_many({"event.data.document": {"$in": erased}})
    if projects := [change["project"] for change in changes if change["kind"] == "project_erased"]:
        for id in await webhooks.rows.distinct("_id", {"project": {"$in": projects}}):
            await webhooks.delete(id)


async def watch_models(runtime: Runtime) -> None:
    webhooks, cursors = runtime.part(Webhooks), runtime.db["cursors"]

    async def watch() -> None:
        while True:
            await asyncio.sleep(2)
            first = await webhooks.rows.find_one({"events": "model_ready"}, sort=[("created", 1)])
            if first is None:
                continue
            after = (await cursors.find_one({"_id": "models"}) or {}).get("after", first["created"])
            params = {"after": max(after, first["created"]).isoformat()}
            page = await runtime.peer("suggest").call(
                "GET", "/internal/models", runtime.system, params=params
            )
            if models := [ModelReady.model_validate(item) for item in page["items"]]:
                await webhooks.announce([_event(model) for model in models])
                moved = {"$set": {"after": models[-1].ready_at}}
                await cursors.update_one({"_id": "models"}, moved, upsert=True)

    await exclusively(runtime.db, "models", watch)


def _event(model: ModelReady) -> Event:
    data = EventData(project=model.project, model_version=str(model.number))
    return Event(type="model_ready", timestamp=model.ready_at, data=data)
