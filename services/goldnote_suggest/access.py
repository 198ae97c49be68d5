"""A project as one caller works on it."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, get_args

from fastapi import Depends

from goldnote.api.documents import CorpusDocument, CorpusQuery
from goldnote.api.documents_projects import Project, Role
from goldnote.errors import Forbidden
from goldnote.kit.deps import CurrentRuntime, SignedIn
from goldnote.kit.documents import Documents
from goldnote.kit.identity import Caller
from goldnote.kit.running import Running
from goldnote.kit.runtime import Runtime
from goldnote.schema import Schema
from goldnote_suggest.kept import Kept

_ROLES: tuple[Role, ...] = get_args(Role)


@dataclass
class Access:
    caller: Caller
    project: Project
    schema: Schema
    documents: Documents

    @property
    def id(self) -> str:
        return self.project.id

    def require(self, role: Role) -> None:
        if _ROLES.index(self.project.role) < _ROLES.index(role):
            raise Forbidden(
                f"This needs the role {role} in {self.project.name}; yours is {self.project.role}."
            )

    def corpus(self, query: CorpusQuery) -> AsyncIterator[CorpusDocument]:
        return self.documents.corpus(self.caller, self.id, query)


class Projects:
    def __init__(self, runtime: Runtime) -> None:
        self._documents, self._system = Documents(runtime.peer("documents")), runtime.system
        self._schemas = Kept[Schema](256)

    async def open(self, caller: Caller, name: str) -> Access:
        """NotFound for a stranger."""
        project = await self._documents.project(caller, name)
        schema = await self.schema(project.id, project.version)
        return Access(caller, project, schema, self._documents)

    async def schema(self, project: str, version: int) -> Schema:
        async def fetch() -> Schema:
            return (await self._documents.version(self._system, project, version)).definition

        return await self._schemas.get((project, version), fetch)


async def access_of(job: Running) -> Access:
    return await job.runtime.part(Projects).open(job.caller, job.project or "")


def _at_least(role: Role) -> Callable[..., Awaitable[Access]]:
    async def allowed(project: str, caller: SignedIn, runtime: CurrentRuntime) -> Access:
        if caller.suggest_only:
            raise Forbidden("This key may only ask for suggestions.")
        access = await runtime.part(Projects).open(caller, project)
        access.require(role)
        return access

    return allowed


Viewer = Annotated[Access, Depends(_at_least("viewer"))]
Annotator = Annotated[Access, Depends(_at_least("annotator"))]
Adjudicator = Annotated[Access, Depends(_at_least("adjudicator"))]
Manager = Annotated[Access, Depends(_at_least("manager"))]
