"""Fill a project's `model` layer.

The job cuts the corpus into parts of ids. It and its assistants, which are jobs for any other free
worker, then claim one part at a time. So memory stays flat, and a crash repeats one part at most.
"""

import asyncio
from datetime import timedelta

from pymongo import IndexModel

from goldnote.api.documents import CorpusQuery
from goldnote.api.documents_layers import MODEL, LayerWrite, LayerWrites
from goldnote.api.suggest import Annotate, CorpusAnnotated, Refused
from goldnote.kit.running import Running
from goldnote.kit.store import Row, now
from goldnote_suggest.access import Access, access_of
from goldnote_suggest.answers.service import Answers

INDEXES = {
    "parts": [
        IndexModel([("job", 1), ("done", 1), ("until", 1)]),
        IndexModel("created", expireAfterSeconds=14 * 86_400),
    ]
}
_PART_DOCUMENTS = 250
_PART_CHARACTERS = 150_000
_ASSISTANTS = 32
_LEASE = timedelta(seconds=60)
_LISTED = 100


async def annotate(job: Running) -> CorpusAnnotated:
    access, parts = await access_of(job), job.runtime.db["parts"]
    if "version" not in job.state:
        await job.checkpoint(version=str((await job.runtime.part(Answers).serving(access)).version))
    if "total" not in job.state:
        await _plan(job, access)
    order = {**job.params, "job": job.id, "version": job.state["version"]}
    waiting = {"job": job.id, "done": False}
    for index in range(min(_ASSISTANTS, await parts.count_documents(waiting) - 1)):
        await job.runtime.jobs.submit(
            "annotate_parts", job.caller, order, project=access.id, unique=f"{job.id} {index}"
        )
    while await parts.find_one(waiting):
        if not await _work(job, access, order):
            await asyncio.sleep(0.2)
        row = await job.runtime.jobs.rows.find_one({"_id": job.id}, {"answered": 1})
        job.progress((row or {}).get("answered", 0), job.state["total"], "Annotating")
    job.runtime.part(Answers).forget()
    result = CorpusAnnotated(model_version=job.state["version"], skipped=job.state["skipped"])
    async for part in parts.find({"job": job.id}, {"ids": 0}):
        result.documents += part["written"]
        result.refused += len(part["refused"])
        result.problems = [*result.problems, *(Refused(**r) for r in part["refused"])][:_LISTED]
    return result


async def assist(job: Running) -> None:
    live = {"_id": job.params["job"], "status": {"$in": ["queued", "running"]}, "cancel": None}
    while await job.runtime.jobs.rows.find_one(live, {}):
        if not await _work(job, await access_of(job), job.params):
            break
    # An idle worker would not hear of an erasure, so it keeps no sentence.
    job.runtime.part(Answers).forget()


async def _plan(job: Running, access: Access) -> None:
    parts, asked = job.runtime.db["parts"], Annotate.model_validate(job.params)
    await parts.delete_many({"job": job.id})
    again = asked.again or asked.min_confidence is not None
    ids: list[str] = []
    size = total = skipped = 0

    async def add() -> None:
        own = {"job": job.id, "project": access.id, "created": now()}
        await parts.insert_one({**own, "ids": ids, "done": False, "until": now()})
        job.progress(total, stage="Listing documents")

    query = CorpusQuery(text=False, graphs=False, owners=[MODEL], limit=1_000)
    async for document in access.documents.corpus(job.runtime.system, access.id, query):
        if not again and any(x.model_version == job.state["version"] for x in document.layers):
            skipped += 1
            continue
        ids.append(document.id)
        size, total = size + document.characters, total + 1
        if len(ids) == _PART_DOCUMENTS or size > _PART_CHARACTERS:
            await add()
            ids, size = [], 0
    if ids:
        await add()
    await job.checkpoint(total=total, skipped=skipped)


async def _work(job: Running, access: Access, order: Row) -> bool:
    """Annotate one part, if one is free."""
    runtime, parts = job.runtime, job.runtime.db["parts"]
    free = {"job": order["job"], "done": False}
    claim = {"$set": {"until": now() + _LEASE, "holder": job.id}}
    part = await parts.find_one_and_update({**free, "until": {"$lte": now()}}, claim)
    if not (part := part or await parts.find_one_and_update({**free, "holder": job.id}, claim)):
        return False
    answers = runtime.part(Answers)
    serving = await answers.serving(access, order["version"])
    query = CorpusQuery(ids=part["ids"], layers=False, limit=_PART_DOCUMENTS)
    documents = [document async for document in access.corpus(query)]
    graphs = serving.answer([document.text for document in documents], order["min_confidence"])
    items = [LayerWrite(document=d.id, graph=g) for d, g in zip(documents, graphs, strict=True)]
    writes = LayerWrites(model_version=order["version"], items=items)
    written = await access.documents.write_layers(runtime.system, access.id, writes)
    refused = [{"document": w.document, "cause": w.error.detail} for w in written if w.error]
    done = {"$set": {"done": True, "written": len(written) - len(refused), "refused": refused}}
    if (await parts.update_one({"_id": part["_id"], "done": False}, done)).modified_count:
        counted = {"$inc": {"answered": len(part["ids"])}}
        await runtime.jobs.rows.update_one({"_id": order["job"]}, counted)
    return True
