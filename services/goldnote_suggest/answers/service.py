"""An answer is a function of the text and the version."""

import asyncio
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from goldnote.api.suggest import Suggested, SuggestRequest, check_size
from goldnote.errors import Conflict, NotFound, NotReady
from goldnote.graph import Graph
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.model import Model
from goldnote_suggest.access import Access, Projects
from goldnote_suggest.answers.adapting import Adapter
from goldnote_suggest.answers.shelf import Shelf
from goldnote_suggest.feedback.lessons import Lessons
from goldnote_suggest.feedback.repository import Verdicts
from goldnote_suggest.kept import Kept
from goldnote_suggest.learning.queue import TrainingQueue
from goldnote_suggest.registry.repository import Registry, State, Stored, Version
from goldnote_suggest.training.examples import NOTHING_TO_LEARN

# A large request runs in turns of this many characters, so that it holds nobody up.
_TURN = 60_000


@dataclass
class Serving:
    version: Version
    model: Model
    lessons: Lessons
    adapt: Adapter

    def answer(self, texts: Sequence[str], min_confidence: float | None) -> list[Graph]:
        return list(map(self.adapt, self.model.predict(texts, min_confidence, self.lessons.apply)))


class Answers:
    def __init__(self, runtime: Runtime) -> None:
        self._projects, self._registry = runtime.part(Projects), runtime.part(Registry)
        self._shelf, self._verdicts = runtime.part(Shelf), runtime.part(Verdicts)
        self._queue = runtime.part(TrainingQueue)
        self._threads = ThreadPoolExecutor(runtime.settings.threads + 1)
        self._stored, self._adapters = Kept[Stored](64), Kept[Adapter](64)
        self._lessons = Kept[Lessons](32)

    async def suggest(self, caller: Caller, request: SuggestRequest) -> Suggested:
        check_size(request.texts)
        access = await self._projects.open(caller, request.model)
        serving = await self.serving(access, request.version)
        results = await self.run(serving, request.texts, request.min_confidence)
        return Suggested(model_version=str(serving.version), results=results)

    async def run(
        self, serving: Serving, texts: Sequence[str], min_confidence: float | None = None
    ) -> list[Graph]:
        loop, results = asyncio.get_running_loop(), []
        for turn in _turns(texts):
            results += await loop.run_in_executor(
                self._threads, serving.answer, turn, min_confidence
            )
        return results

    async def serving(
        self, access: Access, version: str | None = None, *, personal: bool = False
    ) -> Serving:
        """NotReady while the first model trains, and Conflict if there is nothing to train on."""
        state = await self._registry.state(access.id)
        asked = None if version is None else Version.parse(version)
        if not (asked or state.version):
            if await self._queue.first(access, state):
                raise NotReady("The project's first model is training. Try again.", retry_after=2)
            raise Conflict(state.failure or NOTHING_TO_LEARN)
        if asked:
            # It may have been deleted since this process loaded it.
            await self._registry.get(access.id, asked.number)
        found, stored = await self.resolve(access, state, asked)
        old = await self._projects.schema(access.id, stored.schema_version)

        async def adapter() -> Adapter:
            new = await self._projects.schema(access.id, found.schema or stored.schema_version)
            return Adapter(old, new)

        async def lessons() -> Lessons:
            user = access.caller.user if personal else None
            return await self._verdicts.lessons(stored, found.feedback or 0, old, user)

        shared = (stored.blob, found.feedback, state.erasures)
        return Serving(
            found,
            await self._shelf.model(stored),
            await (lessons() if personal else self._lessons.get(shared, lessons)),
            await self._adapters.get((access.id, stored.schema_version, found.schema), adapter),
        )

    async def resolve(
        self, access: Access, state: State, asked: Version | None = None
    ) -> tuple[Version, Stored]:
        """The whole of a version that was asked for, or of the one that serves."""
        version = asked or state.version
        assert version
        number, feedback, schema = version
        stored = await self._stored.get(
            (access.id, number), lambda: self._registry.get(access.id, number)
        )
        if (feedback or 0) > state.feedback or (schema or 0) > access.project.version:
            raise NotFound(f"The project has no version {version}.")
        if asked is None or feedback is None:
            old = await self._projects.schema(access.id, stored.schema_version)
            same = old is access.schema or old == access.schema
            schema = None if same else access.project.version
        return Version(number, stored.feedback if feedback is None else feedback, schema), stored

    def forget(self) -> None:
        self._lessons.clear()
        self._shelf.forget()


def _turns(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text)
        if size >= _TURN or end == len(texts):
            yield texts[start:end]
            start, size = end, 0
