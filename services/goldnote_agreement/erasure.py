"""What this service drops when documents are withdrawn or erased."""

from collections import defaultdict
from typing import Any

from goldnote.kit.runtime import Runtime
from goldnote_agreement.ledgers import Ledgers
from goldnote_agreement.rounds.repository import Rounds


async def forget(runtime: Runtime, changes: list[dict[str, Any]]) -> None:
    gone: dict[tuple[str, str], list[str]] = defaultdict(list)
    for change in changes:
        if change["kind"] in ("withdrawn", "superseded", "erased", "project_erased"):
            gone[change["project"], change["kind"]].append(change.get("document") or "")
    for (project, kind), documents in gone.items():
        if kind == "project_erased":
            for name in ("rounds", "placements", "releases"):
                await runtime.db[name].delete_many({"project": project})
        else:
            await Rounds(runtime, project).drop(documents)
        if kind == "erased":
            # A refused release names the documents that blocked it.
            await runtime.jobs.rows.delete_many({"project": project, "status": "failed"})
        if kind != "superseded":
            await runtime.db["discoveries"].delete_one({"_id": project})
            await runtime.part(Ledgers).drop(project)
