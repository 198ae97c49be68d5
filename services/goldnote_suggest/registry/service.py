"""What a manager does with a project's models."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from goldnote.api.common import Page
from goldnote.api.suggest import ModelStatus, ModelVersion
from goldnote.errors import Conflict, GoldnoteError, Invalid
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import now
from goldnote.model import Model
from goldnote_suggest.access import Access
from goldnote_suggest.answers.adapting import Adapter
from goldnote_suggest.answers.service import Answers
from goldnote_suggest.learning.queue import TrainingQueue
from goldnote_suggest.registry import archives
from goldnote_suggest.registry.archives import Archives
from goldnote_suggest.registry.repository import Registry, Stored, Version


class ModelService:
    def __init__(self, runtime: Runtime) -> None:
        self._registry, self._archives = runtime.part(Registry), runtime.part(Archives)
        self._answers, self._queue = runtime.part(Answers), runtime.part(TrainingQueue)

    async def status(self, access: Access) -> ModelStatus:
        state = await self._registry.state(access.id)
        if state.version is None:
            await self._queue.first(access, state)
        job = await self._queue.under_way(access.id)
        status = ModelStatus(
            state="training" if job else "untrained",
            pinned=bool(state.pinned),
            job=job and job.id,
            failure=state.failure,
            verdicts=state.verdicts,
        )
        if state.version:
            version, _ = await self._answers.resolve(access, state)
            status.state, status.number, status.model_version = (
                "ready",
                version.number,
                str(version),
            )
        if state.erasures:
            erased = {"project": access.id, "erased": True}
            status.retrain = sorted(await self._registry.models.distinct("number", erased))
        return status

    async def page(self, access: Access, cursor: int | None, limit: int) -> Page[ModelVersion]:
        state = await self._registry.state(access.id)
        older = {"number": {"$lt": cursor}} if cursor else {}
        found = await self._registry.newest(access.id, limit + 1, **older)
        more = str(found[limit - 1].number) if len(found) > limit else None
        return Page(items=[model.shown(state) for model in found[:limit]], next=more)

    async def get(self, access: Access, number: int) -> ModelVersion:
        model = await self._registry.get(access.id, number)
        return model.shown(await self._registry.state(access.id), whole=True)

    async def pin(self, access: Access, written: str | None) -> ModelStatus:
        """Taking the pin out leaves that model serving, until a better one is trained."""
        state, pinned = await self._registry.state(access.id), None
        if written is not None:
            asked = Version.parse(written)
            if asked.feedback is None:
                asked = Version(asked.number, state.feedback)
            version, _ = await self._answers.resolve(access, state, asked)
            pinned = str(Version(version.number, version.feedback))
            await self._registry.serve(access.id, version.number)
        elif state.pinned:
            await self._queue.note(access.id, finished=True)
        await self._registry.change(access.id, {"$set": {"pinned": pinned}})
        return await self.status(access)

    async def roll_back(self, access: Access) -> ModelStatus:
        version = (await self._registry.state(access.id)).version
        before = {"number": {"$lt": version.number if version else 0}, "ready_at": {"$ne": None}}
        if not (earlier := await self._registry.newest(access.id, 1, **before)):
            raise Conflict("No earlier model has served, so there is none to roll back to.")
        return await self.pin(access, str(earlier[0].number))

    async def delete(self, access: Access, number: int) -> None:
        model, state = await self._registry.get(access.id, number), self._registry.state(access.id)
        if (await state).serving == number:
            if not model.erased:
                raise Conflict(f"Model {number} is serving. Pin or train another first.")
            await self._registry.change(access.id, {"$set": {"serving": None, "pinned": None}})
        await self._registry.delete(model)

    async def download(self, access: Access, number: int) -> AsyncIterator[bytes]:
        model = await self._registry.get(access.id, number)
        if model.erased:
            raise Conflict(f"Model {number} learned from text that is now erased. Train again.")

        async def chunks() -> AsyncIterator[bytes]:
            with archives.scratch() as folder:
                await self._archives.fetch(model, folder)
                with (await asyncio.to_thread(archives.pack, folder)).open("rb") as file:
                    while chunk := file.read(2**20):
                        yield chunk

        return chunks()

    async def load(self, access: Access, upload: AsyncIterator[bytes]) -> ModelVersion:
        state = await self._registry.state(access.id)
        with archives.scratch() as folder:
            with (folder / "upload.zip").open("wb") as file:
                async for chunk in upload:
                    file.write(chunk)
            await asyncio.to_thread(_try_out, folder, access)
            blob = await self._archives.put(access.id, folder)
        model = Stored(
            number=0,
            created=now(),
            kind="loaded",
            note="Another model is pinned." if state.pinned else "",
            project=access.id,
            schema_version=access.project.version,
            blob=blob,
            feedback=state.feedback,
        )
        await self._registry.add(model, serve=not state.pinned)
        return model.shown(await self._registry.state(access.id))


def _try_out(folder: Path, access: Access) -> None:
    try:
        archives.unpack(folder / "upload.zip", folder)
        if not (folder / "model.json").is_file():
            raise Invalid("The zip has no model.json. Send what `goldnote model download` gave.")
        model = Model(folder)
        model.predict(["Takes aspirin 75 mg once a day for chest pain."], 0.01)
    except GoldnoteError:
        raise
    except Exception as error:
        raise Invalid(
            f"This is not a zip of a whole model ({type(error).__name__}). "
            "Send what `goldnote model download` gave."
        ) from None
    types = model.card.types
    if types and not set(types) & Adapter(access.schema, access.schema).entities.keys():
        raise Conflict(f"The schema has none of the model's types, such as {types[0]}.")
