"""Edits and whole layers for many documents at once. One that is refused stops no other."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from goldnote.api.documents_layers import DocumentEdit, LayerWrites, Written
from goldnote.errors import GoldnoteError, Invalid
from goldnote.kit.runtime import Runtime
from goldnote_documents.access import Access
from goldnote_documents.answers import problem
from goldnote_documents.documents import rows
from goldnote_documents.layers import editing, graphs, repository
from goldnote_documents.layers.drafts import Draft, entry_id, layer_id
from goldnote_documents.layers.service import writable
from goldnote_documents.projects.service import ProjectService
from goldnote_documents.storage import batches, until_settled

Revise = Callable[[int, Draft, str], Awaitable[int]]


class BulkLayers:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db

    async def edit(self, access: Access, items: list[DocumentEdit]) -> list[Written]:
        targets = [(item.document, access.owner(item.owner)) for item in items]

        async def revise(at: int, draft: Draft, text: str) -> int:
            edit, done = items[at].edit, None
            if draft.old["revision"]:
                done = await self._db["history"].find_one(
                    {"_id": entry_id(draft.old["_id"], edit.id)}
                )
            return (await editing.apply(self._db, draft, text, edit, done)).revision

        return await self._revise(access, targets, revise)

    async def write(self, access: Access, writes: LayerWrites) -> list[Written]:
        owner = access.owner(writes.owner)
        await self._runtime.part(ProjectService).admit(access, owner, writes.kind)

        async def revise(at: int, draft: Draft, text: str) -> int:
            item = writes.items[at]
            changed = draft.replace(graphs.Packed.of(graphs.stored(item.graph, text, access.names)))
            if not draft.row["edited"]:
                draft.finish(item.coverage)
                draft.row["model_version"] = writes.model_version
            if changed or draft.row != draft.old:
                draft.record("import")
            return int(draft.row["revision"])

        return await self._revise(access, [(item.document, owner) for item in writes.items], revise)

    async def _revise(
        self, access: Access, targets: list[tuple[str, str]], revise: Revise
    ) -> list[Written]:
        if len(set(targets)) < len(targets):
            raise Invalid("A batch names one layer twice. Send those one after the other.")
        written: list[Written] = []
        for batch in batches(list(enumerate(targets)), 250):
            written += await until_settled(partial(self._attempt, access, batch, revise))
        return written

    async def _attempt(
        self, access: Access, batch: Sequence[tuple[int, tuple[str, str]]], revise: Revise
    ) -> list[Written]:
        documents = await rows.by_id(self._db, access, [document for _, (document, _) in batch])
        texts = await rows.texts(self._db, list(documents))
        layers = await repository.by_id(self._db, [layer_id(*target) for _, target in batch])
        drafts, written = [], []
        for at, (document, owner) in batch:
            try:
                row = writable(access, documents.get(document), owner)
                draft = Draft(access, row, owner, layers.get(layer_id(document, owner)))
                revision = await revise(at, draft, texts.get(document, ""))
            except GoldnoteError as error:
                written.append(Written(document=document, error=problem(error)))
            else:
                drafts.append(draft)
                written.append(Written(document=document, revision=revision))
        await repository.commit(self._runtime, access, drafts)
        return written
