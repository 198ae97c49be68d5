"""What findings, timelines and indicators all read: a project's rules, and a document's graph."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import yaml

from goldnote.api.documents import CorpusDocument
from goldnote.api.documents_layers import GOLD, MODEL, Layer
from goldnote.api.documents_projects import Project
from goldnote.api.suggest import REQUEST_CHARACTERS, Suggested
from goldnote.batching import batches
from goldnote.clinical.rules import Rules
from goldnote.errors import Forbidden, NotFound
from goldnote.graph import Graph
from goldnote.http import path
from goldnote.kit.documents import Documents
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.packs import Pack
from goldnote.schema import Schema

PROJECTS_HELD = 64


def knowledge(package: str | None, name: str) -> Any:
    assert package
    return yaml.load(files(package).joinpath(name).read_bytes(), yaml.CSafeLoader)


@dataclass(frozen=True)
class Vocabulary:
    schema: Schema
    rules: Rules


class Reader:
    def __init__(self, runtime: Runtime) -> None:
        self.documents = Documents(runtime.peer("documents"))
        self._suggest, self._system = runtime.peer("suggest"), runtime.system
        self._known: dict[tuple[str, int, str | None], Vocabulary] = {}

    async def project(self, caller: Caller, name: str) -> Project:
        """For whoever may see everybody's layers."""
        project = await self.documents.project(caller, name)
        if project.role == "annotator":
            raise Forbidden(
                f"This shows other people's work, so it is not for annotators of {project.name}."
            )
        return project

    async def vocabulary(self, project: Project) -> Vocabulary:
        key = (project.id, project.version, project.settings.pack)
        if key not in self._known:
            schema = (await self.documents.version(self._system, project.id)).definition
            rules = Rules(definition=schema)
            if project.settings.pack:
                address = path("/v1/projects/{}/pack", project.id)
                with suppress(NotFound):
                    written = (await self._suggest.call("GET", address, self._system))["files"]
                    rules = await asyncio.to_thread(lambda: Pack(written).rules)
            if len(self._known) >= PROJECTS_HELD:
                self._known.clear()
            self._known[key] = Vocabulary(schema, rules)
        return self._known[key]

    async def suggest(
        self, caller: Caller, model: str, texts: Sequence[str], version: str | None = None
    ) -> Suggested:
        body = {"model": model, "texts": texts, "version": version}
        answer = await self._suggest.read("POST", "/v1/suggest", caller, json=body)
        return Suggested.model_validate_json(answer)

    async def graphs(
        self, project: Project, documents: Sequence[CorpusDocument]
    ) -> list[tuple[str | None, Graph]]:
        """Each document's best layer with its owner, or else suggestions with none."""
        layers = [_best(document) for document in documents]
        bare = [d.text for d, layer in zip(documents, layers, strict=True) if layer is None]
        suggested: list[Graph] = []
        for texts in batches(bare, REQUEST_CHARACTERS):
            suggested += (await self.suggest(self._system, project.id, texts)).results
        fresh = iter(suggested)
        return [(layer.owner, layer) if layer else (None, next(fresh)) for layer in layers]


def _best(document: CorpusDocument) -> Layer | None:
    """Gold, then the person who finished last, then the model. None while it is blind."""
    usable = [
        layer
        for layer in document.layers
        if layer.status == "finished" and (layer.kind != "system" or layer.owner == MODEL)
    ]
    usable.sort(
        key=lambda it: (it.owner == GOLD, it.owner != MODEL, it.updated or document.created)
    )
    return usable[-1] if usable and not document.blind else None
