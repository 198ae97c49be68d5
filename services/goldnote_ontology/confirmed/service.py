"""A project's confirmed mappings, and its codes that an ontology has since dropped."""

import asyncio
from collections import defaultdict
from functools import partial

from goldnote.api.ontology import GoneCode, GoneUse
from goldnote.errors import Forbidden
from goldnote.kit.documents import Documents
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote_ontology.browse.concepts import summaries
from goldnote_ontology.confirmed.following import catch_up
from goldnote_ontology.confirmed.repository import Uses
from goldnote_ontology.mapping.memory import Memory
from goldnote_ontology.ontologies.repository import Ontologies, serving
from goldnote_ontology.ontologies.shelf import Opened, Shelf, patiently

_MEMORIES = 32
_USES = 1000


class Confirmed:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._uses = runtime.part(Uses)
        self._ontologies = runtime.part(Ontologies)
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._reading: set[asyncio.Task[None]] = set()
        self._memories: dict[tuple[str, str], tuple[str, Memory]] = {}

    async def memory(self, project: str, opened: Opened) -> Memory | None:
        await self._refresh(project)
        key, stamp = (project, opened.id), await self._uses.stamp(project)
        held = self._memories.pop(key, None)
        if stamp is None:
            return None
        if held is None or held[0] != stamp:
            # Imported concepts may name their ontology otherwise, or not at all. Their codes count
            # wherever they fit, unless they name another ontology that is loaded here.
            names = {name.lower() for name in await self._ontologies.rows.distinct("_id")}
            wanted = {"project": project, "ontology": {"$nin": list(names - {opened.name.lower()})}}
            rows = await self._uses.tallies.find(wanted, {"_id": 0}).to_list(None)
            votes = ((row["phrase"], row["code"], row["count"]) for row in rows)
            held = stamp, await asyncio.to_thread(partial(Memory, votes, opened.index.terminology))
        self._memories[key] = held
        if len(self._memories) > _MEMORIES:
            del self._memories[next(iter(self._memories))]
        return held[1]

    async def forget(self) -> None:
        """Let go of memories that are out of date, since they may hold erased phrases."""
        for key, (stamp, _) in list(self._memories.items()):
            if stamp != await self._uses.stamp(key[0]):
                self._memories.pop(key, None)

    async def gone(self, caller: Caller, project: str, ontology: str | None) -> list[GoneCode]:
        found = await Documents(self._runtime.peer("documents")).project(caller, project)
        if found.role not in ("manager", "adjudicator"):
            raise Forbidden("Only a manager or an adjudicator may see which codes have gone.")
        await self._refresh(found.id)
        used = await self._uses.rows.distinct("ontology", {"project": found.id})
        rows = [await self._ontologies.get(ontology)] if ontology else await self._ontologies.all()
        gone = []
        for row in rows:
            if row["_id"].lower() in used and serving(row):
                opened = await self._runtime.part(Shelf).open(caller, row["_id"])
                gone += await self._gone_from(found.id, opened)
        return sorted(gone, key=lambda each: (-each.count, each.ontology, each.code))

    async def _gone_from(self, project: str, opened: Opened) -> list[GoneCode]:
        terminology, wanted = opened.index.terminology, {"project": project}
        wanted["ontology"] = opened.name.lower()
        gone: dict[str, GoneCode] = {}
        for code in await self._uses.rows.distinct("code", wanted):
            concepts = terminology.find_all(code)
            if terminology.obsolete[concepts].all():
                codes = [terminology.codes[concept] for concept in concepts]
                successors = [new for old in codes for new in terminology.replacements.get(old, ())]
                known = [new for successor in successors for new in terminology.find_all(successor)]
                gone[code] = GoneCode(
                    ontology=opened.name,
                    code=code,
                    term="",
                    status="obsolete" if concepts else "removed",
                    versions=[],
                    replaced_by=summaries(terminology, known),
                    count=0,
                    uses=[],
                )
        async for use in self._uses.rows.find({**wanted, "code": {"$in": list(gone)}}):
            each = gone[use["code"]]
            each.term, each.count = each.term or use["term"], each.count + len(use["places"])
            each.versions = sorted({*each.versions, *use["versions"]})
            each.uses += [
                GoneUse(document=use["document"], owner=owner, entity=entity)
                for owner, entity in use["places"][: _USES - len(each.uses)]
            ]
        return list(gone.values())

    async def _refresh(self, project: str) -> None:
        async def in_turn() -> None:
            async with self._turns[project]:
                await catch_up(self._runtime, project)

        if await self._uses.stale.find_one({"project": project}, {}):
            task = asyncio.create_task(in_turn())
            self._reading.add(task)
            task.add_done_callback(self._reading.discard)
            await patiently(task, "The project's confirmed mappings are still being read.")


async def keep_forgetting(runtime: Runtime) -> None:
    while True:
        await asyncio.sleep(10)
        await runtime.part(Confirmed).forget()
