"""Agreement and evaluation, with rounds, adjudication, releases and discovery hung from them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from goldnote.api.agreement import (
    Agreement as Report,
)
from goldnote.api.agreement import (
    AgreementRule,
    AgreementTable,
    DocumentScore,
    Evaluation,
    EvaluationTable,
    Instance,
)
from goldnote.client.agreement_adjudication import Adjudication
from goldnote.client.agreement_releases import Discoveries, Releases
from goldnote.client.agreement_rounds import Rounds
from goldnote.client.core import Resource
from goldnote.http import path


class Agreement(Resource):
    """`scope` takes `round` and `kind`."""

    def report(self, project: str, match: AgreementRule = "exact", **scope: str | None) -> Report:
        address = path("/v1/projects/{}/agreement", project)
        return self._api.call(Report, "GET", address, params={"match": match, **scope})

    def documents(
        self, project: str, match: AgreementRule = "exact", **scope: str | None
    ) -> Iterator[DocumentScore]:
        """The lowest first."""
        address = path("/v1/projects/{}/agreement/documents", project)
        params = {"match": match, "limit": 1000, **scope}
        return self._api.pages(DocumentScore, "GET", address, params=params)

    def examples(
        self,
        project: str,
        ours: str | None,
        theirs: str | None,
        match: AgreementRule = "exact",
        **scope: str | None,
    ) -> Iterator[Instance]:
        """A cell of the confusion matrix. None stands for a side that marked nothing."""
        address = path("/v1/projects/{}/agreement/examples", project)
        params = {"match": match, "ours": ours, "theirs": theirs, "limit": 500, **scope}
        return self._api.pages(Instance, "GET", address, params=params)

    def csv(
        self,
        project: str,
        table: AgreementTable = "types",
        match: AgreementRule = "exact",
        **scope: str | None,
    ) -> bytes:
        address = path("/v1/projects/{}/agreement/tables/{}", project, table)
        return self._api.send("GET", address, params={"match": match, **scope}).content

    @cached_property
    def evaluation(self) -> "Evaluations":
        return Evaluations(self._api)

    @cached_property
    def rounds(self) -> Rounds:
        return Rounds(self._api)

    @cached_property
    def adjudication(self) -> Adjudication:
        return Adjudication(self._api)

    @cached_property
    def releases(self) -> Releases:
        return Releases(self._api)

    @cached_property
    def discovery(self) -> Discoveries:
        return Discoveries(self._api)


class Evaluations(Resource):
    """`query` takes the fields of `EvaluationQuery`; for errors, those of `ErrorQuery`."""

    def report(self, project: str, system: str = "model", **query: Any) -> Evaluation:
        address = path("/v1/projects/{}/evaluation", project)
        return self._api.call(Evaluation, "GET", address, params={"system": system, **query})

    def documents(
        self, project: str, system: str = "model", **query: Any
    ) -> Iterator[DocumentScore]:
        address = path("/v1/projects/{}/evaluation/documents", project)
        params = {"system": system, "limit": 1000, **query}
        return self._api.pages(DocumentScore, "GET", address, params=params)

    def errors(self, project: str, system: str = "model", **query: Any) -> Iterator[Instance]:
        """With `me` as the system, where the caller differed from gold."""
        address = path("/v1/projects/{}/evaluation/errors", project)
        params = {"system": system, "limit": 500, **query}
        return self._api.pages(Instance, "GET", address, params=params)

    def csv(
        self,
        project: str,
        system: str = "model",
        table: EvaluationTable = "types",
        **query: Any,
    ) -> bytes:
        address = path("/v1/projects/{}/evaluation/tables/{}", project, table)
        return self._api.send("GET", address, params={"system": system, **query}).content
