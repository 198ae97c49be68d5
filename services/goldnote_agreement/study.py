"""A project as one caller works on it, and who may do what."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any, Self

from fastapi import Depends

from goldnote.api.common import Job, Page
from goldnote.api.documents import CorpusDocument, CorpusQuery
from goldnote.api.documents_projects import Project, Role
from goldnote.errors import Forbidden
from goldnote.kit.deps import CurrentRuntime, SignedIn
from goldnote.kit.documents import Documents
from goldnote.kit.identity import Caller
from goldnote.kit.running import Running
from goldnote.kit.runtime import Runtime
from goldnote.schema import Schema
from goldnote_agreement.rounds.repository import Rounds


def _schemas(_: Runtime) -> dict[str, tuple[int, Schema]]:
    return {}


def _validate(content: bytes) -> dict[str, Any]:
    return dict(Page[CorpusDocument].model_validate_json(content))


@dataclass
class Study:
    runtime: Runtime
    caller: Caller
    project: Project
    schema: Schema

    @classmethod
    async def open(cls, runtime: Runtime, caller: Caller, name: str) -> Self:
        documents, schemas = Documents(runtime.peer("documents")), runtime.part(_schemas)
        project = await documents.project(caller, name)
        version, schema = schemas.get(project.id, (None, None))
        if schema is None or version != project.version:
            schema = (await documents.version(caller, project.id, project.version)).definition
            schemas[project.id] = project.version, schema
        return cls(runtime, caller, project, schema)

    @classmethod
    async def of(cls, job: Running) -> Self:
        return await cls.open(job.runtime, job.caller, job.project or "")

    @property
    def id(self) -> str:
        return self.project.id

    @property
    def documents(self) -> Documents:
        return Documents(self.runtime.peer("documents"))

    @property
    def rounds(self) -> Rounds:
        return Rounds(self.runtime, self.id)

    def unblinded(self) -> "Study":
        """For counts that are shared among callers. Filter them before anyone sees them."""
        return Study(self.runtime, self.runtime.system, self.project, self.schema)

    async def pages(
        self, query: CorpusQuery, decode: Callable[[bytes], Any] = _validate
    ) -> AsyncIterator[list[CorpusDocument]]:
        if query.ids == []:
            return
        async for page, _ in self.documents.pages(self.caller, self.id, query, decode):
            if query.snapshot and (blind := {d.id: d for d in page if d.blind}):
                # A snapshot lists those who were assigned then; blindness goes by who is now.
                for live in await self.read(CorpusQuery(ids=list(blind), text=False, layers=False)):
                    blind[live.id].assignments = live.assignments
            yield page

    async def read(self, query: CorpusQuery) -> list[CorpusDocument]:
        return [document async for page in self.pages(query) for document in page]

    async def submit(self, kind: str, params: Any) -> Job:
        return await self.runtime.jobs.submit(kind, self.caller, params, project=self.id)


def _among(*roles: Role) -> Callable[..., Awaitable[Study]]:
    async def allowed(project: str, caller: SignedIn, runtime: CurrentRuntime) -> Study:
        if caller.suggest_only:
            raise Forbidden("This key may only ask for suggestions.")
        study = await Study.open(runtime, caller, project)
        if study.project.role not in roles:
            raise Forbidden(
                f"This needs the role of {' or '.join(roles)} in {study.project.name}; "
                f"yours is {study.project.role}."
            )
        return study

    return allowed


Member = Annotated[Study, Depends(_among("manager", "adjudicator", "viewer", "annotator"))]
Observer = Annotated[Study, Depends(_among("manager", "adjudicator", "viewer"))]
Adjudicator = Annotated[Study, Depends(_among("manager", "adjudicator"))]
Manager = Annotated[Study, Depends(_among("manager"))]
