"""Releases of the gold corpus, and discovery of a taxonomy."""

from collections.abc import Sequence
from typing import Any

from goldnote.api.agreement_discovery import Adopt, Adopted, Discovery
from goldnote.api.agreement_releases import Datasheet, Release
from goldnote.api.common import Job
from goldnote.client.core import Resource
from goldnote.http import path

RELEASES = "/v1/projects/{}/releases"
DISCOVERY = "/v1/projects/{}/discovery"


class Releases(Resource):
    def create(self, project: str, name: str, **options: Any) -> Datasheet:
        """`options` are the fields of `NewRelease`."""
        job = self._api.call(Job, "POST", path(RELEASES, project), json={"name": name, **options})
        return Datasheet.model_validate(self._api.wait(job).result)

    def all(self, project: str) -> list[Release]:
        return list(self._api.pages(Release, "GET", path(RELEASES, project)))

    def get(self, project: str, release: str) -> Datasheet:
        return self._api.call(Datasheet, "GET", path(RELEASES + "/{}", project, release))

    def markdown(self, project: str, release: str) -> str:
        return self._api.send("GET", path(RELEASES + "/{}/datasheet", project, release)).text


class Discoveries(Resource):
    def run(self, project: str, **options: Any) -> Discovery:
        """`options` are the fields of `Discover`."""
        self._api.wait(self._api.call(Job, "POST", path(DISCOVERY, project), json=options))
        return self.latest(project)

    def latest(self, project: str) -> Discovery:
        return self._api.call(Discovery, "GET", path(DISCOVERY, project))

    def add_type(
        self, project: str, name: str, terms: Sequence[str] = (), parent: str | None = None
    ) -> Adopted:
        return self._adopt(project, Adopt(to="type", type=name, terms=list(terms), parent=parent))

    def add_terms(self, project: str, type: str, terms: Sequence[str]) -> Adopted:
        return self._adopt(project, Adopt(to="term", type=type, terms=list(terms)))

    def _adopt(self, project: str, new: Adopt) -> Adopted:
        return self._api.call(Adopted, "POST", path(DISCOVERY + "/adopt", project), json=new)
