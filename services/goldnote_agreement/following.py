"""What this service does when documents are corrected, withdrawn, reinstated or erased."""

from contextlib import suppress
from itertools import groupby
from typing import Any

from goldnote.errors import NotFound
from goldnote.kit.documents import Documents
from goldnote.kit.runtime import Runtime
from goldnote_agreement.ledgers import Ledgers
from goldnote_agreement.rounds.repository import Rounds

_KINDS = ("document", "superseded", "withdrawn", "erased", "project_erased")


async def keep_up(runtime: Runtime, changes: list[dict[str, Any]]) -> None:
    wanted = (change for change in changes if change["kind"] in _KINDS)
    for (project, kind), run in groupby(wanted, lambda change: (change["project"], change["kind"])):
        documents, rounds = [change["document"] for change in run], Rounds(runtime, project)
        if kind == "document":
            await rounds.withdraw(documents, withdrawn=False)
        elif kind == "superseded":
            await _follow_corrections(runtime, project, documents)
        else:
            await _forget(runtime, project, kind, documents)


async def _follow_corrections(runtime: Runtime, project: str, documents: list[str]) -> None:
    rounds, service = Rounds(runtime, project), Documents(runtime.peer("documents"))
    # In order, since a correction may itself have been corrected.
    for document in documents if await rounds.placements_of(documents) else ():
        if await rounds.placements(document=document, open=True):
            with suppress(NotFound):
                old = await service.document(runtime.system, project, document)
                await rounds.hand_over(document, old.superseded_by or document)
    await rounds.drop(documents)


async def _forget(runtime: Runtime, project: str, kind: str, documents: list[str]) -> None:
    if kind == "withdrawn":
        await Rounds(runtime, project).withdraw(documents)
    elif kind == "erased":
        await Rounds(runtime, project).drop(documents)
        # A refused release names the documents that blocked it.
        await runtime.jobs.rows.delete_many({"project": project, "status": "failed"})
    else:
        for name in ("rounds", "placements", "releases"):
            await runtime.db[name].delete_many({"project": project})
        await runtime.jobs.rows.delete_many({"project": project, "finished": {"$exists": True}})
    await runtime.db["discoveries"].delete_one({"_id": project})
    await runtime.part(Ledgers).drop(project)
