"""Calling webhooks. A receiver that is slow or away holds up only its own."""

import asyncio
import time
from datetime import timedelta

import httpx

from goldnote.api.ehr_webhooks import Delivery, Event, EventData
from goldnote.errors import GoldnoteError
from goldnote.kit.lease import exclusively
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, now
from goldnote.webhooks import signature
from goldnote_ehr.hosts.service import Hosts
from goldnote_ehr.vault import Vault
from goldnote_ehr.webhooks.service import Webhooks, delivery, shown

SECONDS = 10
AT_ONCE = 8
# Seconds before each further attempt: a little over a day in all.
PAUSES = (1, 5, 30, 300, 1800, 7200, 18_000, 36_000, 36_000)


class Sender:
    def __init__(self, runtime: Runtime) -> None:
        self._webhooks, self._vault = runtime.part(Webhooks), runtime.part(Vault)
        self._client = runtime.part(Hosts).client(SECONDS)

    async def test(self, id: str) -> Delivery:
        hook = await self._webhooks.get(id)
        event = Event(type="test", timestamp=now(), data=EventData(project=hook["project"]))
        row = delivery(id, event)
        row |= await self._attempt(hook, row, pauses=())
        await self._webhooks.deliveries.insert_one(row)
        return shown(row)

    async def run(self) -> None:
        busy: dict[str, asyncio.Task[None]] = {}
        try:
            while True:
                for id in [id for id, task in busy.items() if task.done()]:
                    busy.pop(id).result()
                async for hook in self._webhooks.rows.find({"_id": {"$nin": list(busy)}}):
                    busy[hook["_id"]] = asyncio.create_task(self._drain(hook))
                await asyncio.sleep(1)
        finally:
            for task in busy.values():
                task.cancel()

    async def _drain(self, hook: Row) -> None:
        deliveries = self._webhooks.deliveries

        async def send(row: Row) -> bool:
            outcome = await self._attempt(hook, row, PAUSES)
            await deliveries.update_one({"_id": row["_id"]}, {"$set": outcome})
            return bool(outcome["status"] == "delivered")

        while True:
            due = {"webhook": hook["_id"], "status": "pending", "due": {"$lte": now()}}
            rows = await deliveries.find(due).sort("due").to_list(AT_ONCE)
            if not any(await asyncio.gather(*map(send, rows))):
                return

    async def _attempt(self, hook: Row, row: Row, pauses: tuple[int, ...]) -> Row:
        delivered, answer = await self._call(hook, row)
        again = not delivered and row["attempts"] < len(pauses)
        return {
            "attempts": row["attempts"] + 1,
            "answer": answer,
            "status": "delivered" if delivered else "pending" if again else "failed",
            "due": now() + timedelta(seconds=pauses[row["attempts"]]) if again else None,
        }

    async def _call(self, hook: Row, row: Row) -> tuple[bool, str]:
        body = Event.model_validate(row["event"]).model_dump_json(exclude_none=True).encode()
        id, moment = row["_id"], str(int(time.time()))
        try:
            secret = self._vault.open(hook["secret"]).decode()
            headers = {
                "content-type": "application/json",
                "webhook-id": id,
                "webhook-timestamp": moment,
                "webhook-signature": signature(secret, id, moment, body),
            }
            # The answer's body is never read, so it can be neither endless nor shown.
            async with (
                asyncio.timeout(SECONDS),
                self._client.stream("POST", hook["url"], content=body, headers=headers) as answer,
            ):
                hint = " Redirects are not followed." * answer.is_redirect
                return answer.is_success, f"It answered {answer.status_code}.{hint}"
        except GoldnoteError as error:
            return False, error.message
        except (httpx.HTTPError, OSError, UnicodeError) as error:
            return False, f"It did not answer ({type(error).__name__})."


async def send_webhooks(runtime: Runtime) -> None:
    await exclusively(runtime.db, "webhooks", runtime.part(Sender).run)
