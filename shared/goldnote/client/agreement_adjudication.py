"""Merging what agrees, and deciding the rest."""

from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from goldnote.api.agreement_adjudication import Case, CaseSummary, Decide, Merged
from goldnote.api.common import Job
from goldnote.api.documents_projects import Version
from goldnote.client.core import Resource
from goldnote.graph import Graph
from goldnote.http import path

CASES = "/v1/projects/{}/adjudication"
CASE = CASES + "/{}"


class Adjudication(Resource):
    def cases(self, project: str, **query: str | None) -> Iterator[CaseSummary]:
        """`query` takes `round`, `state` and `route`."""
        params = {"limit": 1000, **query}
        return self._api.pages(CaseSummary, "GET", path(CASES, project), params=params)

    def merge(self, project: str, **options: Any) -> Merged:
        """`options` are the fields of `Merge`."""
        job = self._api.call(Job, "POST", path(CASES + "/merge", project), json=options)
        return Merged.model_validate(self._api.wait(job).result)

    def get(self, project: str, document: str) -> Case:
        return self._api.call(Case, "GET", path(CASE, project, document))

    def decide(
        self,
        project: str,
        document: str,
        difference: str,
        choice: str | Graph,
        reason: str | None = None,
        *,
        replaces: str | None = None,
    ) -> Case:
        """`choice` is an option's id, or a graph with an annotation of your own."""
        decision = Decide(
            id=uuid4().hex,
            difference=difference,
            option=choice if isinstance(choice, str) else None,
            own=choice if isinstance(choice, Graph) else None,
            reason=reason,
            replaces=replaces,
        )
        address = path(CASE + "/decisions", project, document)
        return self._api.call(Case, "POST", address, json=decision, repeatable=True)

    def save(self, project: str, document: str) -> Case:
        """Merge what agrees on one document."""
        return self._api.call(Case, "POST", path(CASE + "/merge", project, document))

    def finish(self, project: str, document: str) -> Case:
        return self._api.call(Case, "POST", path(CASE + "/finish", project, document))

    def add_example(
        self, project: str, document: str, difference: str, note: str | None = None
    ) -> Version:
        address, body = (
            path(CASE + "/examples", project, document),
            {"difference": difference, "note": note},
        )
        return self._api.call(Version, "POST", address, json=body)
