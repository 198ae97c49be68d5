"""Each project keeps a copy of its pack, so that a new release changes no running project."""

import asyncio
from functools import lru_cache

from goldnote import packs
from goldnote.api.documents_projects import NewProject, Project, ProjectSettings
from goldnote.api.packs import PackProject
from goldnote.errors import NotFound
from goldnote.kit.documents import Documents
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.packs import Pack


class Packs:
    def __init__(self, runtime: Runtime) -> None:
        self._rows = runtime.db["packs"]
        self._documents = Documents(runtime.peer("documents"))

    async def create_project(self, caller: Caller, request: PackProject) -> Project:
        source = request.pack
        pack = packs.builtin(source) if isinstance(source, str) else Pack(source.files)
        await asyncio.to_thread(pack.check)
        new = NewProject(
            name=request.name,
            description=request.description or pack.manifest.description,
            definition=pack.schema,
            guidelines=pack.guidelines,
            settings=ProjectSettings(pack=pack.name),
        )
        project = await self._documents.create_project(caller, new)
        await self._rows.insert_one({"_id": project.id, "files": list(pack.files.items())})
        return project

    async def of(self, project: Project) -> Pack | None:
        name = project.settings.pack
        if name is None:
            return None
        if row := await self._rows.find_one({"_id": project.id}):
            return _read(tuple(map(tuple, row["files"])))
        return packs.builtin(name) if name in packs.builtin_names() else None

    async def require(self, project: Project) -> Pack:
        if pack := await self.of(project):
            return pack
        raise NotFound(f"The project {project.name} did not start from a pack.")

    async def forget(self, project: str) -> None:
        await self._rows.delete_one({"_id": project})


@lru_cache(maxsize=16)
def _read(files: tuple[tuple[str, str], ...]) -> Pack:
    return Pack(dict(files))
