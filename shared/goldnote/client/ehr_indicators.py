"""Colonoscopy quality indicators. `project` holds the colonoscopies."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from goldnote.api.common import Job
from goldnote.api.ehr_indicators import Indicators, IndicatorSettings, Link, Procedure
from goldnote.client.core import Resource
from goldnote.http import inside


class QualityIndicators(Resource):
    def settings(self, project: str) -> IndicatorSettings:
        return self._api.call(IndicatorSettings, "GET", inside(project, "indicators", "settings"))

    def set_up(
        self, project: str, pathology: Sequence[str], window_days: int = 30
    ) -> IndicatorSettings:
        address = inside(project, "indicators", "settings")
        body = {"pathology": pathology, "window_days": window_days}
        return self._api.call(IndicatorSettings, "PUT", address, json=body)

    def refresh(self, project: str, everything: bool = False) -> None:
        """Read what has changed, or every report again with today's model."""
        address, params = inside(project, "indicators", "refresh"), {"everything": everything}
        self._api.wait(self._api.call(Job, "POST", address, params=params, repeatable=True))

    def report(self, project: str, **query: Any) -> Indicators:
        """`query` holds the fields of `IndicatorQuery`."""
        return self._api.call(Indicators, "GET", inside(project, "indicators"), params=query)

    def procedures(self, project: str, indicator: str, **query: Any) -> Iterator[Procedure]:
        """Those behind a figure, with their sentences. See `ProcedureQuery`."""
        address = inside(project, "indicators", "procedures")
        return self._api.pages(Procedure, "GET", address, params={"indicator": indicator, **query})

    def export(self, project: str, target: Path, table: str = "figures", **query: Any) -> None:
        """`table` is `figures` or `procedures`."""
        self._api.download(inside(project, "indicators") + f"/{table}.csv", target, params=query)

    def links(self, project: str, how: str = "doubtful") -> Iterator[Link]:
        address = inside(project, "indicators", "links")
        return self._api.pages(Link, "GET", address, params={"how": how})

    def link(self, project: str, pathology: str, procedure: str | None) -> None:
        """Say which colonoscopy a pathology report belongs to, by id, or that it has none."""
        address = inside(project, "indicators", "links", pathology)
        self._api.send("PUT", address, json={"procedure": procedure})

    def unlink(self, project: str, pathology: str) -> None:
        """Take a person's decision back."""
        self._api.send("DELETE", inside(project, "indicators", "links", pathology))
