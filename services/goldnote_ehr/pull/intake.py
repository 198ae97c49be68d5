"""Where a pull puts what it reads, and how it remembers its place."""

import asyncio
from collections import Counter

from goldnote.api.ehr import MessageStatus
from goldnote.formats import fhir
from goldnote.formats.fhir.index import Resource
from goldnote.kit.running import Running
from goldnote_ehr.connectors.repository import ConnectorStore, Stored
from goldnote_ehr.inbox import arrivals
from goldnote_ehr.inbox.arrivals import Arrival
from goldnote_ehr.inbox.repository import MessageStore
from goldnote_ehr.inbox.service import PATIENCE, read_report
from goldnote_ehr.pull.server import Server

FETCHES = 4


class Intake:
    def __init__(self, job: Running, connector: Stored, server: Server) -> None:
        self.job, self.connector, self.server = job, connector, server
        self.counts: Counter[MessageStatus] = Counter()
        self.warnings: list[str] = []
        self._messages = job.runtime.part(MessageStore)
        self._filing: list[str] = []

    async def take(self, reports: list[Resource], index: fhir.Index) -> None:
        """Durable on return. What was seen before is not fetched or read again."""
        pairs = [(arrivals.fhir_report(self.connector.name, each, index), each) for each in reports]
        new = {arrival.id: (arrival, report) for arrival, report in pairs}
        seen = {"_id": {"$in": list(new)}, "status": {"$ne": "refused"}}
        for id in await self._messages.rows.distinct("_id", seen):
            del new[id]
        waiting = iter(new.values())

        async def work() -> None:
            for arrival, report in waiting:
                self.job.progress()
                await read_report(arrival, report, index, self.server)

        workers = [asyncio.ensure_future(work()) for _ in range(FETCHES)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
        await self.keep([arrival for arrival, _ in new.values()])

    async def keep(self, arrived: list[Arrival]) -> None:
        await self.settle()
        await self._messages.keep(arrived, "pull")
        self._filing = [arrival.id for arrival in arrived]

    async def settle(self) -> None:
        """Waiting for the last batch keeps a fast server from flooding the inbox."""
        filed = await self._messages.settled(self._filing, PATIENCE)
        self.counts.update(message.status for message in filed)
        self._filing = []
        self.job.progress(self.counts.total())

    async def mark(self, name: str, place: dict[str, str], cursor: str | None = None) -> None:
        """`place` is where to go on after a crash; `cursor`, where the next pull starts."""
        saved = {f"resume.{name}": place} | ({f"cursors.{name}": cursor} if cursor else {})
        rows = self.job.runtime.part(ConnectorStore).rows
        await rows.update_one({"_id": self.connector.name}, {"$set": saved})
