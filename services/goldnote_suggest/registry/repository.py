"""Each project's models, and the one row that says which of them serves."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self

from pydantic import Field
from pymongo import IndexModel, ReturnDocument

from goldnote.api.suggest import HeldOut, ModelVersion
from goldnote.base import Data
from goldnote.errors import Invalid, NotFound
from goldnote.graph import Graph
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session, now

INDEXES = {
    "states": [IndexModel("due", sparse=True)],
    "models": [IndexModel([("project", 1), ("number", -1)], unique=True), IndexModel("ready_at")],
    "held_out": [IndexModel([("project", 1), ("number", 1)])],
}
_VERSION = re.compile(r"(\d{1,9})(?:\.(\d{1,12})(?:\.(\d{1,9}))?)?", re.ASCII)


class Version(NamedTuple):
    """A model, the shared feedback on top of it, and the schema if that has changed since."""

    number: int
    feedback: int | None = None
    schema: int | None = None

    @classmethod
    def parse(cls, written: str) -> Self:
        if not (found := _VERSION.fullmatch(written)):
            raise Invalid("A version is a model's number, or a `model_version` such as 7.12.")
        return cls(int(found[1]), *(int(part) if part else None for part in found.groups()[1:]))

    def __str__(self) -> str:
        return ".".join(str(part) for part in self if part is not None)


class State(Data):
    serving: int | None = None
    pinned: str | None = None
    feedback: int = Field(default=0, description="The revision of the shared feedback.")
    erasures: int = 0
    wanted: bool = Field(default=False, description="Somebody has asked for the project's model.")
    due: datetime | None = Field(default=None, description="When it next trains by itself.")
    failure: str | None = Field(default=None, description="Why training fails on today's data.")
    verdicts: dict[str, int] = Field(default_factory=dict)

    @property
    def version(self) -> Version | None:
        if self.pinned:
            return Version.parse(self.pinned)
        return Version(self.serving, self.feedback) if self.serving else None


class Stored(ModelVersion):
    project: str
    schema_version: int
    blob: str
    encoder: str | None = Field(default=None, description="A shared one's digest; not in `blob`.")
    feedback: int = Field(description="The shared feedback's revision when it was made.")
    finished: list[str] = Field(default_factory=list, description="Documents learned in full.")
    inputs: str = Field(default="", description="A digest of all that it was made from.")

    def shown(self, state: State, *, whole: bool = False) -> ModelVersion:
        fields = {name: getattr(self, name) for name in ModelVersion.model_fields}
        fields["serving"] = bool(state.version and state.version.number == self.number)
        return ModelVersion(**(fields if whole else fields | {"training_set": None}))


def _stored(row: Row) -> Stored:
    scores = row["held_out"] and HeldOut.model_validate_json(row["held_out"])
    return Stored.model_validate({**row, "held_out": scores})


class Registry:
    def __init__(self, runtime: Runtime) -> None:
        self.states, self.models = runtime.db["states"], runtime.db["models"]
        self._held_out, self._runtime = runtime.db["held_out"], runtime

    async def state(self, project: str) -> State:
        return State.model_validate(await self.states.find_one({"_id": project}) or {})

    async def change(self, project: str, update: Row, session: Session | None = None) -> Row:
        row: Row = await self.states.find_one_and_update(
            {"_id": project},
            update,
            upsert=True,
            return_document=ReturnDocument.AFTER,
            session=session,
        )
        return row

    async def get(self, project: str, number: int) -> Stored:
        if not (row := await self.models.find_one({"project": project, "number": number})):
            raise NotFound(f"The project has no model {number}.")
        return _stored(row)

    async def newest(self, project: str, limit: int, **fields: Any) -> list[Stored]:
        rows = self.models.find({"project": project, **fields}, {"training_set": 0, "finished": 0})
        return [_stored(row) async for row in rows.sort("number", -1).limit(limit)]

    async def add(
        self, model: Stored, serve: bool, answers: Sequence[tuple[str, Graph]] = ()
    ) -> Stored:
        """Give it the next number. `answers` are what it said of its held-out documents."""

        async def write(session: Session) -> None:
            model.number = (await self.change(model.project, {"$inc": {"last": 1}}, session))[
                "last"
            ]
            # Type names are keys in the scores, and MongoDB refuses some of those.
            scores = model.held_out and model.held_out.model_dump_json()
            await self.models.insert_one(
                {**model.model_dump(), "held_out": scores}, session=session
            )
            own = {"project": model.project, "number": model.number}
            rows = [{**own, "document": d, "graph": g.model_dump_json()} for d, g in answers]
            if rows:
                await self._held_out.insert_many(rows, session=session)
            if serve:
                await self.serve(model.project, model.number, session)

        await self._runtime.transaction(write)
        return model

    async def serve(self, project: str, number: int, session: Session | None = None) -> None:
        await self.change(project, {"$set": {"serving": number, "failure": None}}, session)
        served = {"$set": {"ready_at": now(), "note": ""}}
        await self.models.update_one(
            {"project": project, "number": number}, served, session=session
        )

    async def answers(self, model: Stored) -> dict[str, Graph]:
        rows = self._held_out.find({"project": model.project, "number": model.number})
        return {row["document"]: Graph.model_validate_json(row["graph"]) async for row in rows}

    async def delete(self, model: Stored) -> None:
        own = {"project": model.project, "number": model.number}
        await self.models.delete_one(own)
        await self._held_out.delete_many(own)
        await self._runtime.blobs.delete(model.blob)
