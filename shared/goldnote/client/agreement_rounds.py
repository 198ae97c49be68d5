"""Rounds, queues and reviews."""

from collections.abc import Iterator, Sequence
from typing import Any

from goldnote.api.agreement_rounds import QueueItem, Review, Reviewed, Round, RoundDocument
from goldnote.api.common import Job
from goldnote.client.core import Resource
from goldnote.http import path

ROUNDS = "/v1/projects/{}/rounds"
ROUND = ROUNDS + "/{}"


class Rounds(Resource):
    def create(self, project: str, name: str, **options: Any) -> Round:
        """`options` are the fields of `NewRound`."""
        return self._api.call(Round, "POST", path(ROUNDS, project), json={"name": name, **options})

    def all(self, project: str) -> list[Round]:
        return list(self._api.pages(Round, "GET", path(ROUNDS, project)))

    def get(self, project: str, round: str) -> Round:
        return self._api.call(Round, "GET", path(ROUND, project, round))

    def documents(self, project: str, round: str) -> Iterator[RoundDocument]:
        address = path(ROUND + "/documents", project, round)
        return self._api.pages(RoundDocument, "GET", address, params={"limit": 1000})

    def queue(self, project: str) -> list[QueueItem]:
        """What the caller has yet to finish."""
        address = path("/v1/projects/{}/queue", project)
        return list(self._api.pages(QueueItem, "GET", address, params={"limit": 1000}))

    def reassign(self, project: str, round: str, user: str, to: Sequence[str] = ()) -> Round:
        address = path(ROUND + "/reassign", project, round)
        return self._api.call(Round, "POST", address, json={"user": user, "to": to})

    def close(self, project: str, round: str, *, force: bool = False) -> Round:
        address = path(ROUND + "/close", project, round)
        job = self._api.call(Job, "POST", address, json={"force": force})
        return Round.model_validate(self._api.wait(job).result)

    def cancel(self, project: str, round: str) -> None:
        self._api.send("DELETE", path(ROUND, project, round))

    def review(
        self, project: str, round: str, document: str, passed: bool, note: str = ""
    ) -> Review:
        """After the last review, this returns once the consensus set is gold."""
        address = path(ROUND + "/reviews/{}", project, round, document)
        reviewed = self._api.call(Reviewed, "POST", address, json={"passed": passed, "note": note})
        if reviewed.job:
            self._api.wait(reviewed.job)
        return reviewed.review
