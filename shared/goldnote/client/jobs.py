"""Watching and cancelling long work."""

from goldnote.api.common import Job
from goldnote.client.core import Resource
from goldnote.http import path


class Jobs(Resource):
    def get(self, service: str, id: str) -> Job:
        return self._api.call(Job, "GET", path("/v1/jobs/{}/{}", service, id))

    def wait(self, job: Job) -> Job:
        return self._api.wait(job)

    def cancel(self, job: Job) -> Job:
        return self._api.call(Job, "DELETE", path("/v1/jobs/{}/{}", job.service, job.id))
