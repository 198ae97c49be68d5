"""What one replica does in the background."""

import asyncio
from datetime import timedelta
from itertools import count

from goldnote.kit.lease import exclusively
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import now
from goldnote_documents.documents import tallies
from goldnote_documents.search.tasks import start_indexing
from goldnote_documents.transfer.files import Files

# Long enough for every follower of the feed to have acted on an erasure.
_PATIENT_DIGESTS = timedelta(days=30)


async def keep_house(runtime: Runtime) -> None:
    async def work() -> None:
        for turn in count():
            await asyncio.sleep(2)
            await start_indexing(runtime)
            await tallies.fold(runtime)
            if turn % 300 == 0:
                await runtime.part(Files).expire()
                old = {"patient": {"$exists": True}, "at": {"$lt": now() - _PATIENT_DIGESTS}}
                await runtime.db["events"].update_many(old, {"$unset": {"patient": ""}})

    await exclusively(runtime.db, "housekeeping", work)
