"""The documents service, as the other services call it.

`project` is a project's name or its permanent id. Each call is made as `caller`: a user sees what
their role and blind status allow, and a service acting for itself sees everything.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from typing import Any

import orjson
from pydantic import BaseModel

from goldnote import http
from goldnote.api.documents import (
    BATCH_CHARACTERS,
    Added,
    CorpusDocument,
    CorpusQuery,
    Document,
    NewDocument,
    Selection,
)
from goldnote.api.documents_audit import AuditEvent
from goldnote.api.documents_layers import (
    BATCH_ANNOTATIONS,
    DocumentEdit,
    Edit,
    Layer,
    LayerWrites,
    Saved,
    Written,
)
from goldnote.api.documents_projects import (
    DocumentName,
    Example,
    NewProject,
    NewVersion,
    Project,
    Version,
)
from goldnote.api.documents_study import Assign, Draw, Freeze, Snapshot
from goldnote.batching import batches
from goldnote.http import inside
from goldnote.kit.identity import Caller
from goldnote.kit.peers import Peer


def _body(model: BaseModel) -> dict[str, Any]:
    return model.model_dump(mode="json")


class Documents:
    def __init__(self, peer: Peer) -> None:
        self._call, self._read = peer.call, peer.read

    async def project(self, caller: Caller, project: str) -> Project:
        """With the caller's role; NotFound for a stranger. Suggestion-only keys may ask too."""
        path = http.path("/internal/projects/{}", project)
        return Project.model_validate(await self._call("GET", path, caller))

    async def projects(self, caller: Caller) -> list[Project]:
        page = await self._call("GET", "/v1/projects", caller)
        return [Project.model_validate(item) for item in page["items"]]

    async def create_project(self, caller: Caller, new: NewProject) -> Project:
        answer = await self._call("POST", "/v1/projects", caller, json=_body(new))
        return Project.model_validate(answer)

    async def version(self, caller: Caller, project: str, version: int | None = None) -> Version:
        """The schema (`.definition`) and guidelines; the current ones by default."""
        path = inside(project, "versions", version or "current")
        return Version.model_validate(await self._call("GET", path, caller))

    async def add_version(self, caller: Caller, project: str, new: NewVersion) -> Version:
        answer = await self._call("POST", inside(project, "versions"), caller, json=_body(new))
        return Version.model_validate(answer)

    async def add_example(self, caller: Caller, project: str, example: Example) -> Version:
        answer = await self._call("POST", inside(project, "examples"), caller, json=_body(example))
        return Version.model_validate(answer)

    async def add_many(
        self, caller: Caller, project: str, new: Sequence[NewDocument]
    ) -> list[Added]:
        """One answer each, in order. A refused document carries its error and stops no other."""
        rows = await self._in_batches(
            caller,
            inside(project, "batch", "documents"),
            batches(new, BATCH_CHARACTERS, lambda each: len(each.text)),
        )
        return [Added.model_validate(row) for row in rows]

    async def document(self, caller: Caller, project: str, document: str) -> Document:
        answer = await self._call("GET", inside(project, "documents", document), caller)
        return Document.model_validate(answer)

    async def withdraw(self, caller: Caller, project: str, selection: Selection) -> list[str]:
        """The ids withdrawn. Names that match nothing are passed over."""
        path = inside(project, "withdrawals")
        return list((await self._call("POST", path, caller, json=_body(selection)))["documents"])

    async def pages(
        self,
        caller: Caller,
        project: str,
        query: CorpusQuery,
        decode: Callable[[bytes], Any] = orjson.loads,
    ) -> AsyncIterator[tuple[list[Any], str | None]]:
        """Unvalidated `CorpusDocument`s, with the cursor that resumes after them. Reads ahead."""
        path, body = inside(project, "corpus"), _body(query)

        def fetch(cursor: str | None) -> asyncio.Future[Any]:
            return asyncio.ensure_future(
                self._read("POST", path, caller, json={**body, "cursor": cursor})
            )

        coming = fetch(query.cursor)
        try:
            while True:
                page = decode(await coming)
                if page["next"]:
                    coming = fetch(page["next"])
                    await asyncio.sleep(0)
                yield page["items"], page["next"]
                if not page["next"]:
                    return
        finally:
            coming.cancel()

    async def corpus(
        self, caller: Caller, project: str, query: CorpusQuery | None = None
    ) -> AsyncIterator[CorpusDocument]:
        async for items, _ in self.pages(caller, project, query or CorpusQuery()):
            for item in items:
                yield CorpusDocument.model_validate(item)

    async def count(self, caller: Caller, project: str) -> int:
        return int((await self._call("GET", inside(project, "progress"), caller))["documents"])

    async def count_annotated(self, caller: Caller, project: str) -> int:
        progress = await self._call("GET", inside(project, "progress"), caller)
        return int(progress["documents"] - progress["statuses"]["untouched"])

    async def layer(
        self, caller: Caller, project: str, document: str, owner: str, *, decisions: bool = False
    ) -> Layer:
        path = inside(project, "documents", document, "layers", owner)
        answer = await self._call("GET", path, caller, params={"decisions": decisions})
        return Layer.model_validate(answer)

    async def edit(
        self, caller: Caller, project: str, document: str, owner: str, edit: Edit
    ) -> Saved:
        path = inside(project, "documents", document, "layers", owner)
        return Saved.model_validate(await self._call("PATCH", path, caller, json=_body(edit)))

    async def empty_layer(self, caller: Caller, project: str, document: str, owner: str) -> None:
        """It is then open, so that it does not say that the text holds nothing."""
        layer = inside(project, "documents", document, "layers", owner)
        await self._call("POST", f"{layer}/restore", caller, json={"revision": 0})
        await self._call("POST", f"{layer}/reopen", caller)

    async def edit_many(
        self, caller: Caller, project: str, edits: Sequence[DocumentEdit]
    ) -> list[Written]:
        rows = await self._in_batches(
            caller,
            inside(project, "batch", "edits"),
            batches(edits, BATCH_ANNOTATIONS, lambda each: each.edit.put.size()),
        )
        return [Written.model_validate(row) for row in rows]

    async def write_layers(
        self, caller: Caller, project: str, writes: LayerWrites
    ) -> list[Written]:
        path = inside(project, "batch", "layers")
        rows = await self._call("POST", path, caller, json=_body(writes))
        return [Written.model_validate(row) for row in rows]

    async def draw(self, caller: Caller, project: str, draw: Draw) -> list[DocumentName]:
        rows = await self._call("POST", inside(project, "sample"), caller, json=_body(draw))
        return [DocumentName.model_validate(row) for row in rows]

    async def assign(self, caller: Caller, project: str, round: str, assign: Assign) -> None:
        await self._call("PATCH", inside(project, "assignments", round), caller, json=_body(assign))

    async def unassign(self, caller: Caller, project: str, round: str) -> None:
        """End all of a round's assignments, freezing nothing."""
        await self._call("DELETE", inside(project, "assignments", round), caller)

    async def freeze(self, caller: Caller, project: str, freeze: Freeze) -> Snapshot:
        answer = await self._call("POST", inside(project, "snapshots"), caller, json=_body(freeze))
        return Snapshot.model_validate(answer)

    async def snapshots(self, caller: Caller, project: str) -> list[Snapshot]:
        page = await self._call("GET", inside(project, "snapshots"), caller)
        return [Snapshot.model_validate(item) for item in page["items"]]

    async def changes(self, caller: Caller, cursor: str, project: str) -> Any:
        """Unvalidated `Changes` committed since `cursor`; `latest` gives none. For services."""
        params = {"cursor": cursor, "project": project}
        return await self._call("GET", "/internal/changes", caller, params=params)

    async def audit(self, caller: Caller, events: Sequence[AuditEvent]) -> None:
        """Record reads and writes of patient text that a service keeps. Call it as the service."""
        body = {"events": [_body(event) for event in events]}
        await self._call("POST", "/internal/audit", caller, json=body)

    async def _in_batches(
        self, caller: Caller, path: str, parts: Iterable[Sequence[BaseModel]]
    ) -> list[Any]:
        rows: list[Any] = []
        for batch in parts:
            rows += await self._call("POST", path, caller, json={"items": [*map(_body, batch)]})
        return rows
