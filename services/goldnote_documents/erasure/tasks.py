"""Erasure jobs. Neither stops for a cancel once begun, since half an erasure helps nobody."""

import asyncio
import hashlib

from goldnote.api.documents import Selection
from goldnote.api.documents_transfer import Erased
from goldnote.kit.running import Running
from goldnote_documents.access import Access, enter_job
from goldnote_documents.audit.events import plain_event
from goldnote_documents.documents.selections import with_earlier_versions
from goldnote_documents.erasure.service import Eraser
from goldnote_documents.storage import batches


async def erase_documents(job: Running) -> Erased:
    db, eraser = job.runtime.db, job.runtime.part(Eraser)
    which = Selection.model_validate(job.params)
    patient = (which.patient or "").strip()
    digest = hashlib.sha256(patient.encode()).hexdigest() if patient else None
    if job.project:
        entered = [await enter_job(job, "manager")]
    else:
        entered = [Access(row, job.caller, "manager") async for row in db["projects"].find()]
    # Kept before anything goes: once a correction is gone, nothing leads to what it corrected.
    if "chosen" not in job.state:
        chosen = {a.id: await with_earlier_versions(db, a, which) for a in entered}
        releases = [
            f"{access.project['name']}/{name}"
            for access in entered
            if chosen[access.id]
            for name in await eraser.releases_with(access, chosen[access.id])
        ]
        await job.checkpoint(chosen=chosen, releases=releases)
    erased = Erased(releases=job.state["releases"])
    for access in entered:
        if ids := job.state["chosen"].get(access.id):
            for batch in batches(ids, 100):
                await eraser.documents(access, batch, digest)
            await eraser.traces(access.id)
            erased.documents += ids
            erased.projects.append(access.project["name"])
    if job.project is None:
        # Other services may hold messages about a patient who has no document.
        entry = plain_event(job.caller.user, "patient.erase", None, ())
        await db["events"].insert_one(entry | {"change": "patient_erased", "patient": digest})
    return erased


async def erase_project(job: Running) -> None:
    jobs, eraser = job.runtime.jobs, job.runtime.part(Eraser)
    if await job.runtime.db["projects"].find_one({"_id": job.project}, {}):
        await eraser.close_project(await enter_job(job, "manager"))
    others = {
        "project": job.project,
        "kind": {"$ne": "erase_project"},
        "status": {"$in": ["queued", "running"]},
    }
    while busy := await jobs.rows.distinct("_id", others):
        for id in busy:
            await jobs.cancel(id)
        await asyncio.sleep(0.2)
    await eraser.empty_project(job.project or "")
