"""The job that loads a version: read it, index its spelling, and then its meaning."""

from pathlib import Path
from tempfile import TemporaryDirectory

from goldnote.api.ontology import LoadOptions, OntologyVersion
from goldnote.kit.running import Cancelled, Running
from goldnote.kit.store import Row, is_passing
from goldnote_ontology import loaders
from goldnote_ontology.index.columns import Progress
from goldnote_ontology.index.meaning import Meaning
from goldnote_ontology.index.whole import Index
from goldnote_ontology.ontologies import files
from goldnote_ontology.ontologies.repository import Ontologies, serving, version_with


async def load(job: Running) -> OntologyVersion:
    loading = _Loading(job)
    try:
        return await loading.run()
    except (Exception, Cancelled) as error:
        # A run that will be repeated, or that another has taken over, leaves the work alone.
        if not is_passing(error) and await job.runtime.jobs.rows.count_documents(job.claim):
            await loading.ontologies.discard(loading.name, loading.id)
        raise


class _Loading:
    def __init__(self, job: Running) -> None:
        self._job, self._runtime = job, job.runtime
        self._options = LoadOptions.model_validate(job.params["options"])
        self.ontologies = job.runtime.part(Ontologies)
        self.name, self.id = job.params["name"], job.params["id"]

    async def run(self) -> OntologyVersion:
        version = (await self._rows())[1]
        if version["status"] == "loading":
            await self._add_meaning(await self._add_spelling())
        elif version["status"] == "spelling":
            await self._add_meaning(await files.fetch(self._runtime, version["files"], Index.open))
        await self._runtime.blobs.delete(self._job.params["upload"])
        return OntologyVersion.model_validate((await self._rows())[1])

    async def _add_spelling(self) -> Index:
        with TemporaryDirectory() as folder:
            path, name = Path(folder, "upload"), self._job.params["file"]
            await self._runtime.blobs.download(self._job.params["upload"], path)
            kind, draft = loaders.read(path, name, self._options, self._stage("reading"))
        terminology = draft.finish()
        fields: Row = {
            "status": "spelling",
            "format": kind,
            "release": draft.release and draft.release[:200],
            "url": draft.url and draft.url[:500],
            "warnings": draft.warnings,
            "concepts": len(terminology.codes),
            "terms": len(terminology.terms),
            "obsolete": int(terminology.obsolete.sum()),
            "hierarchy": bool(terminology.parents.nnz),
            "semantic_types": [name[:100] for name in terminology.type_names[:200]],
        }
        del draft
        index = Index.build(terminology, self._stage("indexing spelling"))
        fields["files"] = await files.store(self._runtime, self.id, index.save)
        # A whole older version serves better than half of the new one.
        await self._save(fields, switch=serving((await self._rows())[0]) is None)
        return index

    async def _add_meaning(self, index: Index) -> None:
        progress = self._stage("indexing meaning")
        encoder = self._runtime.part(files.open_encoder)
        earlier, known = serving((await self._rows())[0]), None
        if earlier and earlier.get("encoder") == encoder.digest:
            known = await files.fetch(self._runtime, earlier["meaning"], Meaning.open)
        meaning = Meaning.build(
            index.phrases(), index.lexicon.entry_concept, encoder.pooled, progress, known
        )
        stored = await files.store(self._runtime, self.id, meaning.save)
        fields = {"status": "ready", "meaning": stored, "encoder": encoder.digest}
        await self._save(fields, switch=True)

    async def _save(self, fields: Row, switch: bool) -> None:
        self._job.progress()
        row, version = await self._rows()
        outer: Row = {}
        if switch:
            outer["serving"] = self.id
            outer["url"] = row.get("url") or (version | fields)["url"] or ""
        if self._options.licence:
            outer["licence"] = self._options.licence
        if fields["status"] == "ready":
            outer["loads"] = row["loads"] + 1
        if not await self.ontologies.update(self.name, self.id, fields, **outer):
            raise Cancelled

    async def _rows(self) -> tuple[Row, Row]:
        row = await self.ontologies.rows.find_one({"_id": self.name})
        if not row or not (version := version_with(row, "id", self.id)):
            raise Cancelled
        return row, version

    def _stage(self, stage: str) -> Progress:
        self._job.progress(0, 1, stage)
        return self._job.progress
