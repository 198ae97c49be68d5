"""The export job: documents, page by page, into one archive."""

import asyncio
import tempfile
import zipfile
from collections import Counter
from collections.abc import AsyncIterator
from typing import IO

from goldnote import formats
from goldnote.api.documents import CorpusQuery
from goldnote.api.documents_transfer import Export, ExportReport
from goldnote.errors import Conflict
from goldnote.graph import Graph
from goldnote.kit.running import Running
from goldnote_documents.access import Access, enter_job
from goldnote_documents.documents import rows, tallies
from goldnote_documents.documents.corpus import Corpus, CorpusPage
from goldnote_documents.layers.repository import named_graph
from goldnote_documents.study.snapshots import SnapshotService
from goldnote_documents.transfer.files import Files
from goldnote_documents.transfer.reports import printable
from goldnote_documents.versions.service import VersionService


async def run(job: Running) -> ExportReport:
    runtime, request = job.runtime, Export.model_validate(job.params)
    access, files = await enter_job(job, "viewer"), runtime.part(Files)
    erasures = await _erasures(job)
    version, total = None, (await tallies.read(runtime.db, access.id)).total()
    if request.snapshot:
        snapshot = await runtime.part(SnapshotService).find(access, request.snapshot)
        version = snapshot["version"] if snapshot["kind"] == "release" else None
        total = snapshot["documents"]
    filtered = request.documents.model_dump(exclude_defaults=True)
    job.progress(0, None if filtered else total, "writing files")
    schema = await runtime.part(VersionService).schema(access, version)
    owners = None if request.others else [request.owner]
    query = CorpusQuery(**filtered, owners=owners, snapshot=request.snapshot)
    statuses: Counter[str] = Counter()
    with tempfile.TemporaryFile() as file:
        with (
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
            formats.writer(request.format, archive, schema) as writer,
        ):
            corpus = runtime.part(Corpus)
            page = await corpus.read(access, query, "document.export")
            while True:
                writing = asyncio.to_thread(_write, writer, access, request.owner, page, statuses)
                if not page.next:
                    await writing
                    break
                query.cursor = page.next
                reading = corpus.read(access, query, "document.export")
                page, _ = await asyncio.gather(reading, writing)
                job.progress(writer.count)
        blob = await files.put(access, "export", "export.zip", _chunks(file))
    if await _erasures(job) != erasures:
        await files.blobs.delete(blob)
        raise Conflict("Documents were erased during the export, so it was dropped. Run it again.")
    return ExportReport(
        file=blob,
        documents=statuses.total(),
        unannotated=statuses["untouched"],
        unfinished=statuses["open"],
        losses={printable(what, 600): count for what, count in writer.losses.most_common(500)},
    )


def _write(
    writer: formats.Writer, access: Access, owner: str, page: CorpusPage, statuses: Counter[str]
) -> None:
    for item in page.items:
        row, status = item.document, "untouched"
        if owner in item.hidden:
            access.check_read(row, owner)
        metadata = rows.metadata_of(row) | ({"split": row["split"]} if row["split"] else {})
        document = formats.Document(row["name"], item.text, None, metadata)
        for layer in item.layers:
            graph = Graph.model_validate_json(named_graph(layer, page.names))
            if layer["owner"] == owner:
                document.graph, status = graph, layer["status"]
            else:
                others = document.systems if layer["kind"] == "system" else document.layers
                others[layer["owner"]] = graph
            if layer["note"]:
                writer.losses["notes on a layer as a whole"] += 1
        if item.hidden:
            writer.losses["layers that are hidden from you"] += len(item.hidden)
        statuses[status] += 1
        writer.add(document)


async def _erasures(job: Running) -> int | None:
    counter = await job.runtime.db["counters"].find_one({"_id": job.project})
    return counter.get("erasures", 0) if counter else None


async def _chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    file.seek(0)
    while chunk := file.read(2**22):
        yield chunk
