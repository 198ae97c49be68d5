"""Suggestions, and the models that give them."""

import shutil
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from goldnote.api.common import Job, Page
from goldnote.api.suggest import (
    CorpusAnnotated,
    Curve,
    DocumentSuggestions,
    Doubts,
    Feedback,
    Generated,
    Informative,
    ModelStatus,
    ModelVersion,
    Suggested,
    Trained,
    Verdict,
)
from goldnote.batching import batches
from goldnote.client.core import Resource
from goldnote.errors import Conflict
from goldnote.http import inside
from goldnote.templates.model import Templates, WordList

T = TypeVar("T")

# Far below the server's limit, so that no call comes near a timeout.
BATCH_CHARACTERS = 500_000


class Models(Resource):
    def suggest(
        self,
        project: str,
        texts: Sequence[str],
        *,
        version: str | None = None,
        min_confidence: float | None = None,
    ) -> Suggested:
        """Any number of texts, all answered by one version."""
        results = []
        for batch in batches(texts, BATCH_CHARACTERS) if texts else [[]]:
            body = {
                "model": project,
                "texts": batch,
                "version": version,
                "min_confidence": min_confidence,
            }
            answer = self._api.call(Suggested, "POST", "/v1/suggest", json=body, repeatable=True)
            version = answer.model_version
            results += answer.results
        return Suggested(model_version=answer.model_version, results=results)

    def for_document(self, project: str, document: str) -> DocumentSuggestions:
        """With your own feedback applied, as in the workspace."""
        address = inside(project, "documents", document, "suggestions")
        return self._api.call(DocumentSuggestions, "GET", address)

    def feedback(self, project: str, document: str, verdicts: Sequence[Verdict]) -> ModelStatus:
        address, body = (
            inside(project, "documents", document, "feedback"),
            Feedback(verdicts=verdicts),
        )
        return self._api.call(ModelStatus, "POST", address, json=body, repeatable=True)

    def next_documents(self, project: str, limit: int = 10) -> list[Informative]:
        address = inside(project, "next-document")
        return self._api.call(Page[Informative], "GET", address, params={"limit": limit}).items

    def train(
        self, project: str, *, full: bool = False, release: str | None = None, force: bool = False
    ) -> Trained:
        """A model that is clearly worse than the one serving is kept aside, unless `force`."""
        return self._run(Trained, project, "train", full=full, release=release, force=force)

    def annotate(
        self, project: str, *, min_confidence: float | None = None, again: bool = False
    ) -> CorpusAnnotated:
        """Fill every document's `model` layer."""
        return self._run(
            CorpusAnnotated, project, "annotate", min_confidence=min_confidence, again=again
        )

    def curve(self, project: str, *, measure: bool = False) -> Curve:
        if measure:
            return self._run(Curve, project, "curve")
        return self._api.call(Curve, "GET", inside(project, "model", "curve"))

    def doubts(self, project: str, *, find: bool = True) -> Doubts:
        """Likely errors in the finished annotations. Without `find`, those found last time."""
        address = inside(project, "model", "doubts")
        if find:
            self._api.wait(self._api.call(Job, "POST", address))
        return self._api.call(Doubts, "GET", address)

    def status(self, project: str) -> ModelStatus:
        return self._api.call(ModelStatus, "GET", inside(project, "model"))

    def all(self, project: str) -> list[ModelVersion]:
        """Newest first."""
        return list(self._api.pages(ModelVersion, "GET", inside(project, "models")))

    def get(self, project: str, number: int) -> ModelVersion:
        return self._api.call(ModelVersion, "GET", inside(project, "models", number))

    def pin(self, project: str, version: str | int) -> ModelStatus:
        body = {"version": str(version)}
        return self._api.call(ModelStatus, "PUT", inside(project, "model", "pin"), json=body)

    def unpin(self, project: str) -> ModelStatus:
        return self._api.call(ModelStatus, "DELETE", inside(project, "model", "pin"))

    def roll_back(self, project: str) -> ModelStatus:
        return self._api.call(ModelStatus, "POST", inside(project, "model", "rollback"))

    def delete(self, project: str, number: int) -> None:
        self._api.send("DELETE", inside(project, "models", number))

    def download(self, project: str, folder: Path, number: int | None = None) -> int:
        """Write a new folder that `goldnote.model.Model` runs. Gives the model's number."""
        if folder.exists() and any(folder.iterdir()):
            raise Conflict(f"{folder} is not empty. Name a new folder.")
        if not (number := number or self.status(project).number):
            raise Conflict(f"{project} has no model yet. Run `goldnote train`.")
        with tempfile.TemporaryDirectory() as scratch:
            packed = Path(scratch) / "model.zip"
            self._api.download(inside(project, "models", number, "archive"), packed)
            with zipfile.ZipFile(packed) as archive:
                archive.extractall(folder)
        return number

    def upload(self, project: str, source: Path) -> ModelVersion:
        """Load a downloaded folder, or a zip of one."""
        with tempfile.TemporaryDirectory() as scratch:
            if source.is_dir():
                source = Path(shutil.make_archive(f"{scratch}/model", "zip", source))
            return self._api.call(ModelVersion, "POST", inside(project, "models"), file=source)

    def templates(self, project: str) -> Templates:
        return self._api.call(Templates, "GET", inside(project, "templates"))

    def set_templates(self, project: str, templates: Templates) -> None:
        """Replaces the term lists too, and starts training."""
        self._api.send("PUT", inside(project, "templates"), json=templates)

    def set_terms(self, project: str, type: str, terms: Sequence[str] | WordList) -> None:
        body = terms if isinstance(terms, WordList) else WordList(items=list(terms))
        self._api.send("PUT", inside(project, "terms", type), json=body)

    def preview(
        self, project: str, templates: Templates, count: int = 10, seed: int = 0
    ) -> list[Generated]:
        address, body = inside(project, "templates", "preview"), {"count": count, "seed": seed}
        return self._api.call(Page[Generated], "POST", address, json=dict(templates) | body).items

    def _run(self, kind: type[T], project: str, action: str, **body: Any) -> T:
        job = self._api.call(Job, "POST", inside(project, "model", action), json=body)
        return TypeAdapter(kind).validate_python(self._api.wait(job).result)
