"""The import job. Run again after a crash, it finds what it had stored and goes on."""

from collections import Counter
from contextlib import aclosing
from difflib import get_close_matches

from goldnote import formats
from goldnote.api.documents_transfer import Import, ImportReport, MetadataReport, TypeUse
from goldnote.errors import Conflict, Invalid, TooLarge
from goldnote.graph import fold
from goldnote.kit.running import Running
from goldnote_documents.access import Access, enter_job
from goldnote_documents.documents.intake import Incoming, Intake
from goldnote_documents.projects.service import ProjectService
from goldnote_documents.transfer import tables
from goldnote_documents.transfer.ahead import read_ahead
from goldnote_documents.transfer.files import Files
from goldnote_documents.transfer.reading import Batch, Reader
from goldnote_documents.transfer.reports import note, printable
from goldnote_documents.versions.names import GROUPS, Names
from goldnote_documents.versions.service import VersionService

_KINDS = 500


async def run(job: Running) -> ImportReport:
    runtime, request = job.runtime, Import.model_validate(job.params)
    access, files = await enter_job(job, "manager"), job.runtime.part(Files)
    reader = Reader(request, await runtime.part(VersionService).schema(access), access.names)
    importer = _Importer(job, access, request)
    for upload in request.uploads:
        async with files.opened(access, upload) as (stream, name):
            with formats.scan(stream, name) as sources:
                importer.expect(len(sources))
                async with aclosing(read_ahead(reader.batches(sources))) as batches:
                    async for batch in batches:
                        await importer.store(batch)
    report = importer.finished()
    if request.preview:
        return report
    if table := request.metadata:
        try:
            report.metadata = await tables.apply(job, access, table)
        except (Invalid, TooLarge) as error:
            report.metadata = MetadataReport()
            note(report.metadata.problems, "Metadata", None, error.message)
    for upload in [*request.uploads, *([table.upload] if table else [])]:
        await files.blobs.delete(upload)
    return report


class _Importer:
    def __init__(self, job: Running, access: Access, request: Import) -> None:
        self._job, self._access, self._request = job, access, request
        self._report = ImportReport()
        self._done = self._total = 0
        self._used: Counter[str] = Counter()
        self._departures: Counter[str] = Counter()
        self._seen: dict[tuple[str, str], int] = {}

    def expect(self, sources: int) -> None:
        self._total += sources
        self._job.progress(self._done, self._total, "reading files")

    def _refuse(self, file: str, line: int | None, cause: str) -> None:
        self._report.failed += 1
        note(self._report.problems, file, line, cause)

    async def store(self, batch: Batch) -> None:
        report, runtime = self._report, self._job.runtime
        for problem in batch.problems:
            self._refuse(problem.file, problem.line, problem.cause)
        for warning in batch.warnings:
            note(report.warnings, warning.file, warning.line, warning.cause)
        for skipped in batch.skipped:
            note(report.skipped, skipped.file, None, skipped.cause)
        self._departures += batch.departures
        barred, good = await self._admit(batch), []
        for item, file, line in batch.documents:
            if cause := self._fault(item, barred):
                self._refuse(file, line, cause)
            else:
                good.append((item, file, line))
        items, preview = [item for item, _, _ in good], self._request.preview
        outcomes = await runtime.part(Intake).add(self._access, items, preview=preview)
        for (item, file, line), added in zip(good, outcomes, strict=True):
            if added.error:
                self._refuse(file, line, added.error.detail)
                continue
            setattr(report, added.outcome, getattr(report, added.outcome) + 1)
            report.documents += 1
            report.layers += item.layers_written
            report.unannotated += not item.layers
            for layer in item.layers.values():
                self._used.update(layer.used)
        self._done += batch.sources
        self._job.progress(self._done, stage=f"{report.documents:,} documents, from files")

    async def _admit(self, batch: Batch) -> dict[str, str]:
        """Why each owner that the files name cannot have a layer, for those that cannot."""
        projects, barred = self._job.runtime.part(ProjectService), {}
        for owner, kind in {} if self._request.preview else batch.owners.items():
            try:
                await projects.admit(self._access, owner, kind)
            except (Invalid, Conflict) as error:
                barred[owner] = error.message
        return barred

    def _fault(self, item: Incoming, barred: dict[str, str]) -> str | None:
        for owner, layer in item.layers.items():
            if owner in barred:
                return barred[owner]
            mark = hash(layer.digest)
            if self._seen.setdefault((item.name, owner), mark) != mark and not item.supersede:
                return (
                    "an earlier file in this import has the same document name and other "
                    "annotations. Rename one, or import each to a layer of its own."
                )
        return None

    def finished(self) -> ImportReport:
        common = self._departures.most_common(_KINDS)
        self._report.departures = {printable(cause, 600): count for cause, count in common}
        self._report.types = _types(self._used, self._access.names)
        return self._report


def _types(used: Counter[str], names: Names) -> list[TypeUse]:
    uses = []
    for group in GROUPS:
        keys = names.groups[group]
        folded = {fold(name): name for name in keys.since}
        counts: Counter[str] = Counter()
        for key, count in used.items():
            if key.startswith(f"{group}:"):
                counts[keys.name(key.partition(":")[2])] += count
        for name, count in counts.most_common(_KINDS):
            use = TypeUse(group=group, name=name, count=count, declared=name in keys.since)
            if not use.declared and (close := get_close_matches(fold(name), folded, 1)):
                use.suggestion = folded[close[0]]
            uses.append(use)
    return uses
