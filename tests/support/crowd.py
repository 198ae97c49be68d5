"""Simulated annotators, who keep saving and remember what the server acknowledged."""

import random
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx

from goldnote.api.documents import NewDocument
from goldnote.schema import Schema
from tests.support.letters import letter
from tests.support.stack import eventually, unique

SCHEMA = Schema.model_validate({"entities": [{"name": "Diagnosis"}]})


class Annotator:
    def __init__(self, user, project, document):
        self.user, self.document = user, document
        self.address = f"/v1/projects/{project}/documents/{document}/layers/me"
        self.acknowledged, self.seconds = [], []

    def save(self):
        """One edit, sent again under the same id until it is answered, as the workspace does."""
        number = len(self.acknowledged)
        start = number % 200
        entity = {"id": f"e{number}", "type": "Diagnosis"}
        entity["spans"] = [[start, start + 1 + number // 200]]
        edit = {"id": uuid.uuid4().hex, "revision": number, "put": {"entities": [entity]}}
        began = time.perf_counter()
        while (answer := self._attempt(edit)) is None:
            assert time.perf_counter() - began < 300, "the server never came back"
            time.sleep(0.5)
        self.seconds.append(time.perf_counter() - began)
        assert answer.is_success, answer.text
        assert answer.json()["revision"] == number + 1
        self.acknowledged.append(entity["id"])

    def _attempt(self, edit):
        try:
            answer = self.user.http.patch(self.address, json=edit)
        except httpx.TransportError:
            return None
        return None if answer.status_code in (502, 503) else answer


class Crowd:
    def __init__(self, stack, size, pause):
        """Each of `size` people waits about `pause` seconds between saves."""
        self.project, self._pause = unique(), pause
        stack.client.projects.create(self.project, SCHEMA)
        letters = [NewDocument(name=str(n), text=letter(n)[0]) for n in range(size)]
        self.annotators = []
        for added in stack.client.documents.add_many(self.project, letters):
            user = stack.user()
            stack.client.projects.set_member(self.project, user.username)
            self.annotators.append(Annotator(user, self.project, added.id))

    def __enter__(self):
        self._done, self._pool = threading.Event(), ThreadPoolExecutor(len(self.annotators))
        self._work = [self._pool.submit(self._annotate, each) for each in self.annotators]
        return self

    def __exit__(self, *_):
        self._done.set()
        for work in self._work:
            work.result()

    def _annotate(self, annotator):
        while not self._done.wait(random.uniform(0, 2 * self._pause)):
            annotator.save()

    def await_saves(self):
        """Until everybody has had another edit acknowledged."""
        before = [len(each.acknowledged) for each in self.annotators]

        def everybody_saved():
            for work in self._work:
                if work.done():
                    raise RuntimeError("An annotator gave up") from work.exception()
            return all(
                len(a.acknowledged) > n for a, n in zip(self.annotators, before, strict=True)
            )

        eventually(everybody_saved)

    def assert_nothing_lost_or_doubled(self):
        for each in self.annotators:
            layer = each.user.layers.get(self.project, each.document)
            assert sorted(entity.id for entity in layer.entities) == sorted(each.acknowledged)
            history = list(each.user.layers.history(self.project, each.document))
            assert layer.revision == len(history) == len(each.acknowledged) > 0
