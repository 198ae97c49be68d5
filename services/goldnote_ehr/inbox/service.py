"""Taking messages in, showing them, and replaying them."""

import asyncio
from collections.abc import Sequence
from contextlib import nullcontext

from goldnote.api.common import Page
from goldnote.api.documents_audit import AuditEvent
from goldnote.api.ehr import Message, MessageStatus
from goldnote.errors import Conflict, GoldnoteError, NotFound, TooLarge
from goldnote.formats import fhir, hl7
from goldnote.formats.fhir.index import Resource
from goldnote.kit.documents import Documents
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row
from goldnote_ehr.connectors.repository import ConnectorStore, Stored
from goldnote_ehr.inbox import arrivals
from goldnote_ehr.inbox.arrivals import Arrival
from goldnote_ehr.inbox.repository import SUMMARY, MessageStore, shown
from goldnote_ehr.pull.server import Server

REQUEST_MESSAGES = 10_000
# How long a caller waits to hear what became of a message that is already safe.
PATIENCE = 30
_UNCLAIMED = "No connector takes MLLP messages from this sender. Add it to one, and replay."


class Inbox:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._connectors = runtime.part(ConnectorStore)
        self._documents = Documents(runtime.peer("documents"))
        self.messages = runtime.part(MessageStore)

    async def read_hl7(self, raw: bytes, connector: Stored | None = None) -> Arrival:
        connector = connector or await self._connectors.for_sender(arrivals.sender_of(raw))
        if connector is None:
            arrival = arrivals.hl7_envelope(None, raw)
            arrival.refuse(_UNCLAIMED)
            return arrival
        if len(raw) < 2**15 and b"|ED|" not in raw:
            return arrivals.read_hl7(connector.name, raw, connector.charset)
        return await asyncio.to_thread(arrivals.read_hl7, connector.name, raw, connector.charset)

    async def post_hl7(self, connector: Stored, body: bytes) -> list[Arrival]:
        raws = await asyncio.to_thread(hl7.split, body) or [body]
        _check_count(raws)
        arrived = []
        for raw in raws:
            arrived.append(await self.read_hl7(raw, connector))
            await asyncio.sleep(0)
        await self.messages.keep(arrived, "http")
        return arrived

    async def post_fhir(self, connector: Stored, body: bytes) -> list[Message]:
        """Raises, after keeping the body, if it is no FHIR resource at all."""
        try:
            arrived = await self._read_fhir(connector, body)
        except GoldnoteError as error:
            arrival = arrivals.fhir_envelope(connector.name, body)
            arrival.refuse(error.message)
            await self.messages.keep([arrival], "http")
            raise
        await self.messages.keep(arrived, "http")
        return await self.settled(arrived)

    async def _read_fhir(self, connector: Stored, body: bytes) -> list[Arrival]:
        index = fhir.Index()
        reports = fhir.reports(await asyncio.to_thread(fhir.load, body), index)
        _check_count(reports)
        arrived = [arrivals.fhir_report(connector.name, report, index) for report in reports]
        source = Server(self._runtime, connector, attempts=2) if connector.server else nullcontext()
        async with source as server:
            for arrival, report in zip(arrived, reports, strict=True):
                await read_report(arrival, report, index, server)
        return arrived

    async def settled(self, arrived: Sequence[Arrival]) -> list[Message]:
        return await self.messages.settled([arrival.id for arrival in arrived], PATIENCE)

    async def page(
        self, connector: str | None, status: MessageStatus | None, before: int | None, limit: int
    ) -> Page[Message]:
        where: Row = {"connector": connector, "status": status, "order": before and {"$lt": before}}
        found = self.messages.rows.find({k: v for k, v in where.items() if v}, SUMMARY)
        rows = await found.sort("order", -1).to_list(limit)
        last = str(rows[-1]["order"]) if len(rows) == limit else None
        return Page(items=[shown(row) for row in rows], next=last)

    async def content(self, caller: Caller, id: str) -> bytes:
        row = await self.messages.get(id)
        if "raw" not in row:
            raise NotFound("The message was erased.")
        await self._audit(caller, "message.read", id)
        return await self.messages.content(row["raw"])

    async def delete(self, caller: Caller, id: str) -> None:
        if (await self.messages.get(id))["status"] == "pending":
            raise Conflict("The message was acknowledged and is not filed yet.")
        await self._audit(caller, "message.delete", id)
        await self.messages.delete({"_id": id})

    async def replay(self, caller: Caller, id: str) -> None:
        """Read a kept message again, with today's connector and routes."""
        row = await self.messages.get(id)
        if row["status"] not in ("refused", "passed_over"):
            raise Conflict(f"The message is {row['status']}, so there is nothing to replay.")
        await self._audit(caller, "message.replay", id)
        raw = await self.messages.content(row["raw"])
        connector = await self._connectors.get(row["connector"]) if row["connector"] else None
        if connector is None or row["protocol"] == "hl7":
            return await self.messages.replace(row, await self.read_hl7(raw, connector))
        arrival = arrivals.fhir_envelope(connector.name, raw, row["type"])
        arrival.control_id = row["control_id"]
        with arrival.reading():
            parts = await self._read_fhir(connector, raw)
            arrival.items = [item for part in parts for item in part.items]
        return await self.messages.replace(row, arrival)

    async def _audit(self, caller: Caller, action: str, id: str) -> None:
        event = AuditEvent(user=caller.user, action=action, document=id)
        await self._documents.audit(self._runtime.system, [event])


async def read_report(
    arrival: Arrival, report: Resource, shared: fhir.Index, server: Server | None
) -> None:
    """Fills in the arrival's items, fetching from the server what the report only points to."""
    index = fhir.Index(shared, open=server is not None)
    while not arrival.items:
        needed = None
        with arrival.reading():
            try:
                arrival.items = [await asyncio.to_thread(fhir.read_note, report, index)]
            except fhir.Needs as needs:
                needed = needs.url
        if needed and server:
            index.found[needed] = await server.resolve(needed)


def _check_count(messages: Sequence[object]) -> None:
    if len(messages) > REQUEST_MESSAGES:
        raise TooLarge(f"A request may hold {REQUEST_MESSAGES:,} reports. Send it in parts.")
