"""Adding, finding, importing, exporting and erasing documents."""

import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from goldnote import limits
from goldnote.api.common import Job, Page
from goldnote.api.documents import (
    BATCH_CHARACTERS,
    Added,
    Affected,
    CorpusDocument,
    CorpusQuery,
    Document,
    DocumentSummary,
    Metadata,
    NewDocument,
    Selection,
)
from goldnote.api.documents_layers import GOLD
from goldnote.api.documents_search import Hit, Search
from goldnote.api.documents_transfer import (
    PACKED,
    Erased,
    Export,
    ExportReport,
    FormatInfo,
    Import,
    ImportReport,
    MetadataReport,
    MetadataTable,
    Uploaded,
)
from goldnote.base import Data
from goldnote.batching import batches
from goldnote.client.core import Resource
from goldnote.errors import Invalid, NotFound, TooLarge
from goldnote.formats import files_below
from goldnote.http import inside

Report = TypeVar("Report", bound=Data)


class Documents(Resource):
    def add(
        self,
        project: str,
        name: str,
        text: str,
        metadata: Metadata | None = None,
        *,
        supersede: bool = False,
    ) -> Added:
        new = NewDocument(name=name, text=text, metadata=metadata or {}, supersede=supersede)
        address = inside(project, "documents")
        return self._api.call(Added, "POST", address, json=new, repeatable=True)

    def add_many(self, project: str, documents: Iterable[NewDocument]) -> list[Added]:
        """One answer each, in order. A refused document carries its error."""
        address, added = inside(project, "batch", "documents"), []
        for batch in batches(documents, BATCH_CHARACTERS, lambda new: len(new.text)):
            body = {"items": batch}
            added += self._api.call(list[Added], "POST", address, json=body, repeatable=True)
        return added

    def get(self, project: str, document: str) -> Document:
        return self._api.call(Document, "GET", inside(project, "documents", document))

    def named(self, project: str, name: str) -> Document:
        return self.get(project, self.id_of(project, name))

    def id_of(self, project: str, name_or_id: str) -> str:
        for search in (Search(names=[name_or_id]), Search(ids=[name_or_id])):
            for hit in self.search(project, search):
                return hit.id
        raise NotFound(f"{project} has no document of that name or id.")

    def search(self, project: str, search: Search | None = None) -> Iterator[Hit]:
        """With no search, every document."""
        return self._paged(Page[Hit], inside(project, "search"), search or Search(limit=500))

    def corpus(self, project: str, query: CorpusQuery | None = None) -> Iterator[CorpusDocument]:
        """Documents with their text, and the layers that you may see."""
        return self._paged(Page[CorpusDocument], inside(project, "corpus"), query or CorpusQuery())

    def set_metadata(self, project: str, document: str, metadata: Metadata) -> DocumentSummary:
        address = inside(project, "documents", document)
        return self._api.call(DocumentSummary, "PATCH", address, json={"metadata": metadata})

    def set_metadata_from(self, project: str, table: Path, **options: Any) -> MetadataReport:
        """`options` are the fields of `MetadataTable`."""
        body = MetadataTable(upload=self.upload(project, table), **options)
        return self._run(MetadataReport, inside(project, "metadata"), body)

    def withdraw(self, project: str, which: Selection) -> list[str]:
        address = inside(project, "withdrawals")
        return self._api.call(Affected, "POST", address, json=which).documents

    def reinstate(self, project: str, which: Selection) -> list[str]:
        address = inside(project, "reinstatements")
        return self._api.call(Affected, "POST", address, json=which).documents

    def erase(self, project: str, which: Selection) -> Erased:
        """Delete documents for good, with their earlier versions, history and frozen copies."""
        return self._run(Erased, inside(project, "erasures"), which)

    def erase_patient(self, patient: str) -> Erased:
        """In every project. For administrators."""
        return self._run(Erased, "/v1/erasures", {"patient": patient})

    def formats(self) -> list[FormatInfo]:
        return list(self._api.pages(FormatInfo, "GET", "/v1/formats"))

    def upload(self, project: str, path: Path) -> str:
        """Send a file, or a folder as one archive."""
        files = files_below(path)
        if path.is_file() and len(files) == 1:
            return self._send(project, path, path.name)
        if not files:
            raise Invalid(f"{path}: the folder holds no files.")
        with tempfile.TemporaryDirectory() as folder:
            packed = Path(folder) / "files.zip"
            with zipfile.ZipFile(packed, "w", strict_timestamps=False) as archive:
                for below, file in files:
                    # A file's name need not be Unicode, but an archive member's must.
                    name = below.encode(errors="backslashreplace").decode().replace("\\udc", "%")
                    if file.stat().st_size < 2**24:
                        archive.writestr(zipfile.ZipInfo(name), file.read_bytes())
                    else:
                        archive.write(file, name)
            return self._send(project, packed, packed.name)

    def import_files(
        self,
        project: str,
        paths: Sequence[Path | str] | Path,
        *,
        annotator: str | None = None,
        system: str | None = None,
        metadata: Path | None = None,
        **options: Any,
    ) -> ImportReport:
        """Annotations become gold by default. `options` are the fields of `Import`.

        Bad files raise nothing: they are in the report's `problems`.
        """
        if annotator and system:
            raise Invalid("Annotations go to one layer. Give an annotator or a system, not both.")
        paths = [paths] if isinstance(paths, Path | str) else paths
        body = Import(
            uploads=[self.upload(project, Path(path)) for path in paths],
            owner=annotator or system or GOLD,
            kind="person" if annotator else "system" if system else "gold",
            **options,
        )
        if metadata:
            reading = body.options.model_dump(include={"date_order", "encoding"})
            body.metadata = MetadataTable(upload=self.upload(project, metadata), **reading)
        return self._run(ImportReport, inside(project, "imports"), body)

    def export(
        self, project: str, format: str, out: Path, owner: str = GOLD, **options: Any
    ) -> ExportReport:
        """Into the folder `out`, or an archive if it ends in .zip. `options` are `Export`'s."""
        body = Export(format=format, owner=owner, **options)
        report = self._run(ExportReport, inside(project, "exports"), body)
        address = inside(project, "exports", report.file)
        if out.suffix == ".zip":
            out.parent.mkdir(parents=True, exist_ok=True)
            self._api.download(address, out)
        else:
            with tempfile.TemporaryDirectory() as folder:
                self._api.download(address, packed := Path(folder) / "export.zip")
                with zipfile.ZipFile(packed) as archive:
                    out.mkdir(parents=True, exist_ok=True)
                    archive.extractall(out)
        self._api.send("DELETE", address)
        return report

    def _send(self, project: str, file: Path, name: str) -> str:
        import zstandard

        if (size := file.stat().st_size) > limits.UPLOAD_BYTES:
            raise TooLarge(f"{name} is over {limits.UPLOAD_BYTES >> 30} GiB. Import it in parts.")
        headers = {"x-filename": quote(name, errors="replace"), "content-type": PACKED}
        address = inside(project, "uploads")
        with tempfile.TemporaryDirectory() as folder:
            with file.open("rb") as plain, (packed := Path(folder, "packed")).open("wb") as out:
                zstandard.ZstdCompressor(level=1).copy_stream(plain, out, size)
            return self._api.call(Uploaded, "POST", address, file=packed, headers=headers).id

    def _run(self, report: type[Report], address: str, body: Any) -> Report:
        job = self._api.wait(self._api.call(Job, "POST", address, json=body))
        return report.model_validate(job.result)

    def _paged(self, page: Any, address: str, query: Search | CorpusQuery) -> Iterator[Any]:
        while True:
            found = self._api.call(page, "POST", address, json=query, repeatable=True)
            yield from found.items
            if not found.next:
                return
            query = query.model_copy(update={"cursor": found.next})
