"""Loading, changing and deleting ontologies."""

import re
from collections.abc import AsyncIterator
from datetime import timedelta
from pathlib import PureWindowsPath

from goldnote.api.common import Job
from goldnote.api.ontology import (
    NAME_PATTERN,
    Load,
    Ontology,
    OntologyChange,
    OntologyVersion,
)
from goldnote.errors import Conflict, Forbidden, Invalid
from goldnote.kit.documents import Documents
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, new_id, now
from goldnote_ontology.licences.service import Licences
from goldnote_ontology.ontologies.repository import (
    Ontologies,
    require_version,
    serving,
    system,
    unfinished,
)

_SUBMITTING = timedelta(minutes=1)


def _may_edit(caller: Caller, row: Row) -> bool:
    return caller.admin or (caller.projects is None and caller.user == row["owner"])


def _shown(row: Row, caller: Caller) -> Ontology:
    return Ontology.model_validate(
        row
        | {"name": row["_id"], "url": system(row), "editable": _may_edit(caller, row)}
        | {"serving": serving(row), "loading": unfinished(row)}
    )


class Library:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._ontologies = runtime.part(Ontologies)
        self._licences = runtime.part(Licences)

    async def all(self, caller: Caller) -> list[Ontology]:
        return [_shown(row, caller) for row in await self._ontologies.all()]

    async def get(self, caller: Caller, name: str) -> Ontology:
        return _shown(await self._ontologies.get(name), caller)

    async def versions(self, name: str) -> list[OntologyVersion]:
        row = await self._ontologies.get(name)
        return [OntologyVersion.model_validate(each) for each in reversed(row["versions"])]

    async def load(self, caller: Caller, name: str, load: Load, file: AsyncIterator[bytes]) -> Job:
        await self._admit(caller, name, load)
        id, filename = new_id(), PureWindowsPath(load.filename).name
        upload = await self._runtime.blobs.put(file, version=id)
        try:
            await self._ontologies.begin(name, caller.user, id, filename, load)
        except Conflict:
            await self._runtime.blobs.delete(upload)
            raise
        params = {"name": name, "id": id, "upload": upload, "file": filename, "options": load}
        job = await self._runtime.jobs.submit("load", caller, params)
        await self._ontologies.update(name, id, {"job": job.id})
        return job

    async def _admit(self, caller: Caller, name: str, load: Load) -> None:
        if not re.fullmatch(NAME_PATTERN, name):
            raise Invalid("An ontology's name is up to 64 letters, digits, dots, _ and -.")
        if load.licence:
            self._licences.require_configured()
        if row := await self._ontologies.rows.find_one({"_id": name}):
            await self._editable(caller, name)
            if not await self.tidy(row):
                self._ontologies.check_room(row, load)
        elif not caller.admin:
            projects = await Documents(self._runtime.peer("documents")).projects(caller)
            if caller.projects is not None or all(each.role != "manager" for each in projects):
                raise Forbidden("Only an administrator or a project's manager may add an ontology.")

    async def change(self, caller: Caller, name: str, change: OntologyChange) -> Ontology:
        row = await self._editable(caller, name)
        fields = change.model_dump(exclude_none=True, exclude={"version"})
        if change.licence:
            self._licences.require_configured()
        elif "licence" in change.model_fields_set:
            fields["licence"] = None
        wanted = {"_id": name}
        if change.version is not None:
            version = require_version(row, change.version)
            if version["status"] != "ready":
                raise Conflict(f"Version {change.version} is still loading.")
            fields["serving"] = wanted["versions.id"] = version["id"]
        if fields:
            await self._ontologies.rows.update_one(wanted, {"$set": fields})
        return await self.get(caller, name)

    async def delete(self, caller: Caller, name: str) -> None:
        await self._editable(caller, name)
        row = await self._ontologies.rows.find_one_and_delete({"_id": name})
        for version in row["versions"] if row else ():
            await self._drop(version)

    async def delete_version(self, caller: Caller, name: str, label: str) -> None:
        version = require_version(await self._editable(caller, name), label)
        id = version["id"]
        result = await self._ontologies.rows.update_one(
            {"_id": name, "serving": {"$ne": id}}, {"$pull": {"versions": {"id": id}}}
        )
        if not result.matched_count:
            raise Conflict(f"Version {label} is serving. Serve another first, or delete {name}.")
        await self._ontologies.rows.delete_one({"_id": name, "versions": []})
        await self._drop(version)

    async def tidy(self, row: Row) -> bool:
        """Drop a load whose job ended without doing so: cancelled in the queue, or crashed."""
        if not (version := unfinished(row)):
            return False
        alive = {"_id": version["job"], "status": {"$in": ["queued", "running"]}}
        if version["job"] is None and now() - version["created"] < _SUBMITTING:
            return False
        if await self._runtime.jobs.rows.count_documents(alive):
            return False
        await self._ontologies.discard(row["_id"], version["id"])
        return True

    async def _drop(self, version: Row) -> None:
        await self._runtime.jobs.cancel(version["job"])
        await self._runtime.blobs.delete_tagged(version=version["id"])

    async def _editable(self, caller: Caller, name: str) -> Row:
        row = await self._ontologies.get(name)
        if not _may_edit(caller, row):
            raise Forbidden(f"Only an administrator or {row['owner']} may change {name}.")
        return row
