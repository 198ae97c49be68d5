"""Packs, and the clinical language services that need no project."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from goldnote.api.documents_projects import Project
from goldnote.api.packs import (
    Contexts,
    DerivedLabel,
    DerivedLabels,
    FoundSections,
    PackFiles,
    PackProject,
    PackSummary,
    SpanContext,
    Summaries,
    Summary,
)
from goldnote.batching import batches
from goldnote.client.core import Resource
from goldnote.client.models import BATCH_CHARACTERS, Models
from goldnote.graph import Section
from goldnote.http import path
from goldnote.packs.folder import read_folder

T = TypeVar("T")


class Packs(Resource):
    def all(self) -> list[PackSummary]:
        return list(self._api.pages(PackSummary, "GET", "/v1/packs"))

    def files(self, pack: str) -> dict[str, str]:
        return self._api.call(PackFiles, "GET", path("/v1/packs/{}", pack)).files

    def of_project(self, project: str) -> dict[str, str]:
        """The files of the pack that a project started from."""
        return self._api.call(PackFiles, "GET", path("/v1/projects/{}/pack", project)).files

    def create_project(
        self, name: str, pack: str | Path, description: str = "", *, wait: bool = True
    ) -> Project:
        """Start a project from a built-in pack's name or a folder, and wait until it suggests."""
        folder = Path(pack)
        own = isinstance(pack, Path) or folder.name != pack or (folder / "pack.yaml").exists()
        source = PackFiles(files=read_folder(folder)) if own else str(pack)
        body = PackProject(name=name, description=description, pack=source)
        project = self._api.call(Project, "POST", "/v1/packs/projects", json=body)
        if wait:
            # The same request as the one under way, so it joins that job.
            Models(self._api).train(project.id)
        return project

    def context(
        self, items: Sequence[tuple[str, Sequence[tuple[int, int]]]]
    ) -> list[list[SpanContext]]:
        """For each text and its spans, each span's polarity, temporality and experiencer."""
        bodies = [{"text": text, "spans": list(spans)} for text, spans in items]
        return [
            row
            for batch in batches(bodies, BATCH_CHARACTERS, lambda body: len(body["text"]))
            for row in self._ask(Contexts, "/v1/context", items=batch).results
        ]

    def sections(self, texts: Sequence[str]) -> list[list[Section]]:
        """Each radiology report's sections."""
        return [
            row
            for batch in batches(texts, BATCH_CHARACTERS)
            for row in self._ask(FoundSections, "/v1/sections", texts=batch).results
        ]

    def summarise(self, project: str, texts: Sequence[str]) -> list[Summary]:
        """Each report's anatomy, modality and findings, by the project's model."""
        return [
            row
            for batch in batches(texts, BATCH_CHARACTERS)
            for row in self._ask(Summaries, "/v1/summary", model=project, texts=batch).results
        ]

    def labels(self, project: str, document: str, owner: str = "gold") -> dict[str, DerivedLabel]:
        """The labels that follow from a layer's entities, with the sentences behind them."""
        address = path("/v1/projects/{}/documents/{}/labels", project, document)
        return self._api.call(DerivedLabels, "GET", address, params={"owner": owner}).labels

    def _ask(self, kind: type[T], address: str, **body: object) -> T:
        return self._api.call(kind, "POST", address, json=body, repeatable=True)
