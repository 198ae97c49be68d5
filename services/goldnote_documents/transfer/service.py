"""Starting imports and exports. What can be refused at once is, before a job is queued."""

import codecs
from collections.abc import AsyncIterator

from goldnote.api.common import Job
from goldnote.api.documents_transfer import Export, Import, MetadataTable
from goldnote.errors import Invalid, NotFound
from goldnote.formats.registry import READABLE, WRITABLE, named
from goldnote.kit.runtime import Runtime
from goldnote_documents.access import Access
from goldnote_documents.audit.events import event
from goldnote_documents.documents import filters
from goldnote_documents.projects.service import ProjectService, check_owner
from goldnote_documents.study.snapshots import SnapshotService
from goldnote_documents.transfer.files import Files


def _check_encoding(name: str) -> None:
    try:
        codecs.lookup(name)
    except (LookupError, ValueError):
        raise Invalid("encoding: there is none of that name. Try utf-8 or cp1252.") from None


class TransferService:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db
        self._files = runtime.part(Files)

    async def start_import(self, access: Access, request: Import) -> Job:
        if request.options.format:
            named(request.options.format, READABLE)
        _check_encoding(request.options.encoding)
        tables = [request.metadata.upload] if request.metadata else []
        await self._files.find(access, "upload", request.uploads + tables)
        request.owner = access.owner(request.owner)
        if "kind" not in request.model_fields_set:
            request.kind = access.kind(request.owner)
        if not request.preview:
            await self._runtime.part(ProjectService).admit(access, request.owner, request.kind)
        elif access.kind(request.owner) == "person":
            check_owner(request.owner)
        return await self._runtime.jobs.submit("import", access.caller, request, project=access.id)

    async def start_metadata(self, access: Access, table: MetadataTable) -> Job:
        _check_encoding(table.encoding)
        await self._files.find(access, "upload", [table.upload])
        return await self._runtime.jobs.submit("metadata", access.caller, table, project=access.id)

    async def start_export(self, access: Access, request: Export) -> Job:
        named(request.format, WRITABLE)
        if request.documents.state == "withdrawn":
            raise Invalid("Withdrawn documents cannot be exported. Reinstate them first.")
        request.owner = owner = access.owner(request.owner)
        documents, wanted = self._db["documents"], filters.query(access, request.documents)
        theirs = {"project": access.id, "tags": f"person:{owner}"}
        known = access.kind(owner) != "person" or access.is_member(owner)
        if not (known or owner == access.caller.user or await documents.find_one(theirs, {})):
            raise NotFound(f"{owner} is neither a member nor a system in this project.")
        if request.snapshot:
            await self._runtime.part(SnapshotService).find(access, request.snapshot)
        elif blind := await documents.find_one({"$and": [{"tags": "blind"}, wanted, theirs]}):
            access.check_read(blind, owner)
        return await self._runtime.jobs.submit("export", access.caller, request, project=access.id)

    async def download(self, access: Access, file: str) -> tuple[int, AsyncIterator[bytes]]:
        [row] = await self._files.find(access, "export", [file])
        await self._db["events"].insert_one(event(access, "export.download"))
        return row["length"], self._files.blobs.chunks(file)

    async def discard(self, access: Access, file: str) -> None:
        await self._files.find(access, "export", [file])
        await self._files.blobs.delete(file)
