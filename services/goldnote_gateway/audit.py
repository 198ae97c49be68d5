"""Sign-ins and changes to accounts and keys, passed on to the audit log.

They wait in the gateway's own database, so signing in works while the documents service is away.
"""

import asyncio

from goldnote.kit.lease import exclusively
from goldnote.kit.runtime import Runtime


async def record(runtime: Runtime, user: str, action: str) -> None:
    await runtime.db["audit_outbox"].insert_one({"user": user, "action": action})


async def deliver(runtime: Runtime) -> None:
    outbox = runtime.db["audit_outbox"]

    async def drain() -> None:
        while True:
            if rows := await outbox.find().sort("_id").to_list(500):
                events = [{"user": row["user"], "action": row["action"]} for row in rows]
                await runtime.peer("documents").call(
                    "POST", "/internal/audit", runtime.system, json={"events": events}
                )
                await outbox.delete_many({"_id": {"$in": [row["_id"] for row in rows]}})
            else:
                await asyncio.sleep(1)

    await exclusively(runtime.db, "audit", drain)
