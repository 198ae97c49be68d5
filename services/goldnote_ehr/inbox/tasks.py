"""The background work of the inbox: filing, expiry and erasure."""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress
from typing import Any

from pymongo import UpdateOne
from pymongo.errors import PyMongoError

from goldnote.api.documents_audit import AuditEvent
from goldnote.api.ehr import MessageStatus, Outcome, Replay, Replayed
from goldnote.errors import Conflict, GoldnoteError, NotFound, NotReady
from goldnote.formats.ehr_notes import PassedOver
from goldnote.kit.documents import Documents
from goldnote.kit.lease import exclusively
from goldnote.kit.running import Running
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row
from goldnote_ehr.connectors.repository import ConnectorStore
from goldnote_ehr.inbox.filing import Entry, Filing
from goldnote_ehr.inbox.reports import ERASED, Handles
from goldnote_ehr.inbox.repository import MessageStore, passed_over, status_of
from goldnote_ehr.inbox.service import PATIENCE, Inbox
from goldnote_ehr.settings import EhrSettings

log = logging.getLogger(__name__)

BATCH_MESSAGES = 500
# Well under a request's limit, however much JSON escapes.
BATCH_BYTES = 8 * 2**20
# Nobody waits for an MLLP message to be filed, so they gather this long and share their writes.
GATHER_SECONDS = 0.5


async def file_messages(runtime: Runtime) -> None:
    """One replica files, in order of arrival, so that a correction follows its original."""
    messages = runtime.part(MessageStore)

    async def work() -> None:
        while True:
            messages.arrived.clear()
            if batch := await _next_batch(messages):
                await _file_safely(runtime, batch)
                streaming = batch[-1]["transport"] == "mllp" and len(batch) < BATCH_MESSAGES
                await asyncio.sleep(GATHER_SECONDS if streaming else 0.01)
            else:
                with suppress(TimeoutError):
                    await asyncio.wait_for(messages.arrived.wait(), 0.5)

    await exclusively(runtime.db, "inbox", work)


async def _next_batch(messages: MessageStore) -> list[Row]:
    batch, size = [], 0
    queued = messages.rows.find({"queued": {"$gt": 0}}, {"raw": 0}).sort("queued")
    async for row in queued.limit(BATCH_MESSAGES):
        batch.append(row)
        size += len(row["items"]) if isinstance(row["items"], bytes) else BATCH_BYTES
        if size >= BATCH_BYTES:
            break
    return batch


async def _file_safely(runtime: Runtime, batch: list[Row]) -> None:
    """A message that cannot be filed is refused alone, and never stops the others."""
    try:
        await _finish(runtime, batch, await _file(runtime, batch))
    except (NotReady, PyMongoError):
        raise
    except Exception as error:
        if len(batch) > 1:
            for row in batch:
                await _file_safely(runtime, [row])
            return
        log.exception("A message could not be filed", extra={"kept": batch[0]["_id"]})
        reason = error.message if isinstance(error, GoldnoteError) else "See the service's log."
        refusal = Outcome(name=batch[0]["control_id"], result="refused", reason=reason)
        await _finish(runtime, batch, [[refusal]])


async def _file(runtime: Runtime, batch: list[Row]) -> list[list[Outcome]]:
    messages = runtime.part(MessageStore)
    connectors = {each.name: each for each in await runtime.part(ConnectorStore).all()}
    parts: list[list[Entry | Outcome]] = []
    for row in batch:
        parts.append([])
        for item in await messages.items(row):
            if isinstance(item, PassedOver):
                parts[-1].append(passed_over(item))
            else:
                unfiled = Outcome(name=item.name, result="refused")
                parts[-1].append(Entry(connectors[row["connector"]], item, Handles(item), unfiled))
    await Filing(runtime).file([each for part in parts for each in part if isinstance(each, Entry)])
    return [[each.outcome if isinstance(each, Entry) else each for each in part] for part in parts]


async def _finish(runtime: Runtime, batch: list[Row], outcomes: list[list[Outcome]]) -> None:
    events = [
        AuditEvent(user=f"connector:{row['connector']}", action="message.keep", document=row["_id"])
        for row in batch
    ]
    await Documents(runtime.peer("documents")).audit(runtime.system, events)
    updates = [
        UpdateOne(
            {"_id": row["_id"], "queued": row["queued"]},
            {
                "$set": {
                    "status": status_of(each),
                    "outcomes": [outcome.model_dump(exclude_none=True) for outcome in each],
                },
                "$unset": {"queued": "", "items": ""},
            },
        )
        for row, each in zip(batch, outcomes, strict=True)
    ]
    messages = runtime.part(MessageStore)
    for row, each in zip(batch, outcomes, strict=True):
        if any(outcome.reason == ERASED for outcome in each):
            await messages.erase({"_id": row["_id"]})
    await messages.rows.bulk_write(updates, ordered=False)
    for row in batch:
        if isinstance(row["items"], str):
            await runtime.blobs.delete(row["items"])


async def replay(job: Running) -> Replayed:
    inbox, asked = job.runtime.part(Inbox), Replay.model_validate(job.params)
    kept = inbox.messages.rows.find(asked.model_dump(exclude_none=True), {"_id": 1})
    ids = [row["_id"] async for row in kept.sort("order")]
    counts: Counter[MessageStatus] = Counter()
    for start in range(0, len(ids), BATCH_MESSAGES):
        batch = ids[start : start + BATCH_MESSAGES]
        for done, id in enumerate(batch, start):
            job.progress(done, len(ids))
            with suppress(Conflict, NotFound):
                await inbox.replay(job.caller, id)
        counts.update(each.status for each in await inbox.messages.settled(batch, PATIENCE))
    return Replayed(messages=counts)


async def expire_messages(runtime: Runtime) -> None:
    """Refused messages stay until somebody replays or deletes them."""
    kept = EhrSettings().message_days * 86_400 * 10**9
    while True:
        old = {"order": {"$lt": time.time_ns() - kept}, "status": {"$nin": ["pending", "refused"]}}
        await runtime.part(MessageStore).delete(old)
        await asyncio.sleep(3600)


async def erase(runtime: Runtime, changes: list[dict[str, Any]]) -> None:
    messages, reports = runtime.part(MessageStore), runtime.db["reports"]
    erased = [change for change in changes if change["kind"] == "erased"]
    if documents := [change["document"] for change in erased if change.get("document")]:
        await messages.erase({"outcomes.document": {"$in": documents}})
        tombstone = {"$set": {"state": "erased", "name": "", "day": ""}}
        await reports.update_many({"documents": {"$in": documents}}, tombstone)
    if patients := [change["patient_digest"] for change in erased if change.get("patient_digest")]:
        await messages.erase({"patients": {"$in": patients}})
    for project in (change["project"] for change in changes if change["kind"] == "project_erased"):
        unrouted = {"$pull": {"routes": {"project": project}}}
        await runtime.part(ConnectorStore).rows.update_many({}, unrouted)
        await messages.delete({"outcomes.project": project})
        await reports.delete_many({"project": project})
