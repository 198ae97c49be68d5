"""Storing documents with their layers: each whole or not at all, and never twice."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from pymongo.errors import BulkWriteError

from goldnote import limits
from goldnote.api.documents import Added, Metadata
from goldnote.api.documents_audit import ChangeKind
from goldnote.errors import Conflict, GoldnoteError, NotFound, TooLarge
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session
from goldnote_documents.access import Access
from goldnote_documents.answers import problem
from goldnote_documents.audit.events import event
from goldnote_documents.documents import metadata, rows, tallies
from goldnote_documents.documents.carry import Alignment
from goldnote_documents.layers import graphs, repository
from goldnote_documents.layers.drafts import Draft, layer_id
from goldnote_documents.search import backlog
from goldnote_documents.storage import to_json, unpack, until_settled

_BATCH = 500
_BATCH_CHARACTERS = 4_000_000


@dataclass
class Incoming:
    name: str
    text: str
    metadata: Metadata
    supersede: bool = False
    layers: dict[str, graphs.Packed] = field(default_factory=dict)
    """Stored graphs by owner, to be written whole and finished."""
    layers_written: int = 0


@dataclass
class _Plan:
    new: list[tuple[Row, str]] = field(default_factory=list)
    changed: list[Row] = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)
    announced: dict[ChangeKind, list[str]] = field(default_factory=dict)

    def announce(self, change: ChangeKind, row: Row) -> None:
        self.announced.setdefault(change, []).append(row["_id"])


_ACTIONS = {"document": "add", "metadata": "update", "superseded": "supersede"}


def _runs(items: Sequence[Incoming]) -> Iterator[list[Incoming]]:
    """Stretches that fit one transaction, and in which no name comes twice."""
    run: dict[str, Incoming] = {}
    size = 0
    for item in items:
        if item.name in run or len(run) == _BATCH or size > _BATCH_CHARACTERS:
            yield list(run.values())
            run, size = {}, 0
        run[item.name] = item
        size += len(item.text)
    if run:
        yield list(run.values())


class Intake:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db

    async def add(
        self, access: Access, items: Sequence[Incoming], preview: bool = False
    ) -> list[Added]:
        added: list[Added] = []
        for run in _runs(items):
            added += await until_settled(partial(self._attempt, access, run, preview))
        return added

    async def _attempt(self, access: Access, items: list[Incoming], preview: bool) -> list[Added]:
        names = [item.name for item in items]
        query = {"project": access.id, "name": {"$in": names}, "superseded_by": None}
        held = {row["name"]: row for row in await self._db["documents"].find(query).to_list(None)}
        ids = [
            layer_id(held[item.name]["_id"], owner)
            for item in items
            if item.name in held
            for owner in item.layers
        ]
        layers = await repository.by_id(self._db, ids) if ids else {}
        plan, added = _Plan(), []
        for item in items:
            try:
                added.append(await self._plan(access, plan, item, held.get(item.name), layers))
            except GoldnoteError as error:
                added.append(Added(name=item.name, outcome="refused", error=problem(error)))
        if preview:
            return added
        if plan.new:
            await self._number(access, plan)
        if plan.new or plan.changed or plan.drafts:
            await self._runtime.transaction(partial(self._write, access, plan))
        return added

    async def _plan(
        self, access: Access, plan: _Plan, item: Incoming, held: Row | None, layers: dict[str, Row]
    ) -> Added:
        if len(item.text) > limits.DOCUMENT_CHARACTERS:
            raise TooLarge(
                f"The text has {len(item.text):,} characters; "
                f"the limit is {limits.DOCUMENT_CHARACTERS:,}. Split it."
            )
        known = rows.metadata_of(held) if held else {}
        if held and held["digest"] == rows.digest(item.text):
            if held["state"] == "withdrawn":
                return Added(id=held["_id"], name=item.name, outcome="withdrawn")
            # Only a correction overrules what may have been put right by hand.
            given = item.metadata if item.supersede else item.metadata | known
            merged = metadata.merge(known, given)
            content = to_json(merged)
            drafts = _drafts(access, item, held, layers)
            plan.drafts += drafts
            if merged != known:
                held["metadata"] = content
                plan.announce("metadata", held)
            if drafts or merged != known:
                plan.changed.append(held)
            return Added(id=held["_id"], name=item.name, outcome="existing")
        if held and not item.supersede:
            raise Conflict(
                "A document with this name and other text is in the project, and stays as it is. "
                "Give this one another name, or add it as a correction."
            )
        inherits = held is not None and held["state"] == "active"
        merged = metadata.merge(known if inherits else {}, item.metadata)
        row = rows.new_row(access.id, item.name, item.text, merged)
        drafts = _drafts(access, item, row, {})
        if held:
            if inherits:
                # Assignments come along, or a blind round's layers would lie open.
                row.update(assignments=held["assignments"], held_out=held["held_out"])
                drafts += await self._carry(access, held, row, item)
                held.update(state="superseded")
            row["supersedes"], held["superseded_by"] = held["_id"], row["_id"]
            plan.changed.append(held)
            plan.announce("superseded", held)
        plan.new.append((row, item.text))
        plan.drafts += drafts
        plan.announce("document", row)
        return Added(
            id=row["_id"],
            name=item.name,
            outcome="superseded" if held else "created",
            supersedes=row["supersedes"],
        )

    async def _carry(self, access: Access, old: Row, new: Row, item: Incoming) -> list[Draft]:
        query = {"project": access.id, "seq": old["seq"], "kind": {"$ne": "system"}}
        layers = await self._db["layers"].find(query).to_list(None)
        if not layers:
            return []
        text = (await rows.texts(self._db, [old["_id"]])).get(old["_id"], "")
        alignment = await asyncio.to_thread(Alignment, text, item.text)
        drafts = []
        for layer in layers:
            if layer["status"] == "untouched" or layer["owner"] in item.layers:
                continue
            draft = Draft(access, new, layer["owner"], None)
            carried = await asyncio.to_thread(alignment.carry, unpack(layer["graph"]))
            draft.change(graphs.parts(carried))
            draft.set_status("open")
            draft.row.update({f: layer[f] for f in ("note", "flagged", "practice", "seconds")})
            lost = sum(layer["counts"]) - sum(draft.row["counts"])
            reason = f"The document was corrected. Annotations left behind: {lost}."
            draft.record("carry", reason=reason)
            repository.note_status(draft)
            drafts.append(draft)
        return drafts

    async def _number(self, access: Access, plan: _Plan) -> None:
        """Outside the transaction, so that writers never queue here. Gaps do no harm."""
        counter = await self._db["counters"].find_one_and_update(
            {"_id": access.id}, {"$inc": {"seq": len(plan.new)}}
        )
        if counter is None:
            raise NotFound("This project has been erased.")
        for seq, (row, _) in enumerate(plan.new, counter["seq"] + 1):
            row.update(seq=seq, counted=rows.counted(rows.derive(row)))
        for draft in plan.drafts:
            draft.row["seq"] = draft.document["seq"]

    async def _write(self, access: Access, plan: _Plan, session: Session) -> None:
        await rows.save(self._db, plan.changed, session)
        if plan.new:
            texts = [
                {"_id": row["_id"], "project": access.id, "seq": row["seq"], "text": text}
                for row, text in plan.new
            ]
            try:
                await self._db["documents"].insert_many([r for r, _ in plan.new], session=session)
            except BulkWriteError as error:
                raise repository.moved_if_duplicate(error) from None
            await self._db["texts"].insert_many(texts, session=session)
            await backlog.note(self._db, access.id, "texts", [t["seq"] for t in texts], session)
            moves = [(None, row["counted"]) for row, _ in plan.new]
            await tallies.note(self._db, access.id, moves, session)
        events = [
            event(access, f"document.{_ACTIONS[change]}", ids, change=change)
            for change, ids in plan.announced.items()
        ]
        if events:
            await self._db["events"].insert_many(events, session=session)
        await repository.write(self._db, access, plan.drafts, session)


def _drafts(access: Access, item: Incoming, row: Row, layers: dict[str, Row]) -> list[Draft]:
    """Raises before it changes `row`, so that a refused document leaves no trace in the plan."""
    drafts = []
    for owner, graph in item.layers.items():
        access.check_read(row, owner)
        draft = Draft(access, row, owner, layers.get(layer_id(row["_id"], owner)))
        if draft.replace(graph):
            draft.finish(None)
            draft.record("import")
            drafts.append(draft)
    for draft in drafts:
        repository.note_status(draft)
    item.layers_written = len(drafts)
    return drafts
