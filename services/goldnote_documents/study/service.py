from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from goldnote.api.documents import Split
from goldnote.api.documents_study import Assign, Assignment
from goldnote.errors import Invalid, NotFound
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session
from goldnote_documents.access import Access
from goldnote_documents.audit.events import event
from goldnote_documents.documents import rows
from goldnote_documents.documents.service import DocumentService
from goldnote_documents.layers import repository
from goldnote_documents.layers.drafts import Draft, layer_id
from goldnote_documents.storage import batches, until_settled


class StudyService:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db
        self._documents = runtime.part(DocumentService)

    async def assign(self, access: Access, round: str, assign: Assign) -> None:
        roles = {member["user"]: member["role"] for member in access.project["members"]}
        for user in sorted({each.user for each in assign.add}):
            if user != access.caller.user and roles.get(user, "viewer") == "viewer":
                raise Invalid(f"{user} cannot annotate in this project. Add them as an annotator.")
        if (assign.version or 0) > access.project["version"]:
            raise Invalid(f"version: the last is {access.project['version']}.")
        await self.check_known(access, [each.document for each in assign.add])
        added: dict[str, list[Assignment]] = defaultdict(list)
        removed: dict[str, list[Assignment]] = defaultdict(list)
        for group, items in ((added, assign.add), (removed, assign.remove)):
            for each in items:
                group[each.document].append(each)
        for batch in batches(list(added | removed), 250):
            attempt = partial(self._assign, access, round, assign, batch, added, removed)
            await until_settled(attempt)

    async def _assign(
        self,
        access: Access,
        round: str,
        assign: Assign,
        ids: Sequence[str],
        added: dict[str, list[Assignment]],
        removed: dict[str, list[Assignment]],
    ) -> None:
        documents = await rows.by_id(self._db, access, ids)
        theirs = [layer_id(id, each.user) for id in documents for each in added[id]]
        layers = await repository.by_id(self._db, theirs)
        terms = {
            "round": round,
            **assign.model_dump(include={"suggestions", "practice", "version"}),
        }
        changed, drafts = [], []
        for id, row in documents.items():
            held = {(each["round"], each["user"]): each for each in row["assignments"]}
            for each in removed[id]:
                held.pop((round, each.user), None)
            for each in added[id]:
                layer = layers.get(layer_id(id, each.user))
                if (round, each.user) not in held and assign.fresh and layer and layer["frozen"]:
                    drafts.append(_cleared(Draft(access, row, each.user, layer)))
                held[round, each.user] = {**terms, "user": each.user, "team": each.team}
            if list(held.values()) != row["assignments"] or (drafts and drafts[-1].document is row):
                row["assignments"] = list(held.values())
                changed.append(row)

        async def write(session: Session) -> None:
            await rows.save(self._db, changed, session)
            await repository.write(self._db, access, drafts, session)
            entry = event(access, "round.assign", [r["_id"] for r in changed], change="assignment")
            await self._db["events"].insert_one(entry, session=session)

        if changed:
            await self._runtime.transaction(write)

    async def assigned(self, access: Access, round: str) -> list[str]:
        found = self._db["documents"].find({"project": access.id, "tags": f"round:{round}"}, {})
        return [row["_id"] async for row in found]

    async def end(self, access: Access, round: str) -> None:
        def change(row: Row) -> None:
            row["assignments"] = [each for each in row["assignments"] if each["round"] != round]

        ids = await self.assigned(access, round)
        await self._documents.update(access, ids, change, "round.end", "assignment")

    async def set_splits(self, access: Access, splits: dict[str, Split | None]) -> None:
        def change(row: Row) -> None:
            row["held_out"] = splits[row["_id"]]

        await self.check_known(access, list(splits))
        await self._documents.update(access, list(splits), change, "document.split", "split")

    async def check_known(self, access: Access, ids: list[str]) -> None:
        for batch in batches(list(dict.fromkeys(ids)), 5000):
            mine = {"_id": {"$in": batch}, "project": access.id}
            if missing := set(batch) - set(await self._db["documents"].distinct("_id", mine)):
                raise NotFound(f"There is no document {min(missing)[:64]} in this project.")


def _cleared(draft: Draft) -> Draft:
    """The earlier round's snapshot has the layer, and its history has any edit since."""
    draft.change({})
    draft.set_status("untouched")
    draft.row.update(seconds=0.0, note="", flagged=False, practice=False)
    draft.row.update(frozen=None, digest=None, edited=False)
    draft.record("clear", reason="Assigned afresh in a new round")
    repository.note_status(draft)
    return draft
