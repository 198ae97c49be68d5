"""What this service does when documents change: learn again, share feedback, and forget."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from typing import Any

from goldnote.api.documents_layers import MODEL
from goldnote.errors import NotFound
from goldnote.kit.runtime import Runtime
from goldnote_suggest.answers.service import Answers
from goldnote_suggest.feedback.repository import Verdicts
from goldnote_suggest.feedback.service import FeedbackService
from goldnote_suggest.learning.queue import TrainingQueue
from goldnote_suggest.packs.service import Packs
from goldnote_suggest.registry.repository import Registry

_SETTLED = {"finished", "schema", "assignment", "split", "superseded", "withdrawn", "erased"}
_UNSETTLED = {"edit", "reopened", "metadata"}
_BY_PROJECT = (
    "models",
    "held_out",
    "verdicts",
    "lessons",
    "templates",
    "curves",
    "doubts",
    "parts",
    "origins",
)


async def on_changes(runtime: Runtime, changes: list[dict[str, Any]]) -> None:
    projects: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for change in changes:
        if change["project"] and change.get("owner") != MODEL:
            projects[change["project"]][change["kind"]].append(change.get("document") or "")
    for project, kinds in projects.items():
        if "project_erased" in kinds:
            await _erase_project(runtime, project)
            continue
        if "erased" in kinds:
            await _erase(runtime, project, kinds["erased"])
        with suppress(NotFound):
            documents = list({document for each in kinds.values() for document in each})
            await runtime.part(FeedbackService).review(project, documents)
        if kinds.keys() & (_SETTLED | _UNSETTLED):
            await runtime.part(TrainingQueue).note(project, finished=bool(kinds.keys() & _SETTLED))


async def _erase(runtime: Runtime, project: str, documents: list[str]) -> None:
    registry = runtime.part(Registry)
    await runtime.part(Verdicts).erase(project, documents)
    for name in ("held_out", "origins"):
        await runtime.db[name].delete_many({"project": project, "document": {"$in": documents}})
    await runtime.db["doubts"].delete_one({"_id": project})
    await registry.change(project, {"$inc": {"erasures": 1}})
    learned = {"project": project, "training_set": {"$in": documents}}
    await registry.models.update_many(learned, {"$set": {"erased": True}})
    await _count_erasure(runtime)


async def _erase_project(runtime: Runtime, project: str) -> None:
    for job in await runtime.jobs.find(1_000, project=project, finished=None):
        await runtime.jobs.cancel(job.id)
    await runtime.part(Packs).forget(project)
    await runtime.db["states"].delete_one({"_id": project})
    for name in _BY_PROJECT:
        await runtime.db[name].delete_many({"project": project})
    await runtime.blobs.delete_tagged(project=project)
    await _count_erasure(runtime)


async def _count_erasure(runtime: Runtime) -> None:
    await runtime.db["counters"].update_one({"_id": "erasures"}, {"$inc": {"n": 1}}, upsert=True)


async def erasures(runtime: Runtime) -> int:
    """Every process compares this with what it last saw, and empties its caches."""
    return int((await runtime.db["counters"].find_one({"_id": "erasures"}) or {"n": 0})["n"])


async def forget_erased(runtime: Runtime) -> None:
    seen = await erasures(runtime)
    while True:
        await asyncio.sleep(2)
        if (count := await erasures(runtime)) != seen:
            seen = count
            runtime.part(Answers).forget()
