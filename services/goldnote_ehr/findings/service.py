"""Findings of a note that is sent, or of a stored layer."""

import asyncio
import base64
import re

from pydantic import ValidationError

from goldnote.api.documents import Document
from goldnote.api.documents_layers import GOLD
from goldnote.api.ehr_patients import PlainNote
from goldnote.errors import Invalid, NotFound
from goldnote.formats import fhir
from goldnote.formats.ehr_notes import Note, timestamp
from goldnote.formats.fhir.index import NOTE_TYPES, Resource
from goldnote.formats.fhir.resources import DiagnosticReport, DocumentReference, Reference
from goldnote.formats.source import explain
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote_ehr.findings.bundle import Author, Source, bundle
from goldnote_ehr.reading import Reader

_FROM_FHIR = re.compile(f"(?:{'|'.join(NOTE_TYPES)})/[A-Za-z0-9.-]{{1,64}}")


class Findings:
    def __init__(self, runtime: Runtime) -> None:
        self._reader = runtime.part(Reader)

    async def extract(
        self, caller: Caller, model: str, version: str | None, body: bytes
    ) -> Resource:
        project, source = await asyncio.gather(
            self._reader.documents.project(caller, model), asyncio.to_thread(_sent, body)
        )
        suggested = await self._reader.suggest(caller, project.id, [source.text], version)
        author = Author(f"model {project.name}", suggested.model_version)
        vocabulary = await self._reader.vocabulary(project)
        return await asyncio.to_thread(bundle, source, suggested.results[0], vocabulary, author)

    async def of_layer(self, caller: Caller, name: str, id: str, owner: str) -> Resource:
        documents = self._reader.documents
        project = await documents.project(caller, name)
        layer = await documents.layer(caller, project.id, id, owner)
        document = await documents.document(caller, project.id, id)
        if layer.status == "untouched":
            raise NotFound(f"The document has no layer of {layer.owner}.")
        if document.state != "active":
            raise NotFound(f"The document was {document.state}, so it has no findings.")
        author = Author(
            f"project {project.name}, layer {layer.owner}",
            layer.model_version or f"revision {layer.revision}",
            confirmed=(layer.owner, layer.status) == (GOLD, "finished"),
        )
        vocabulary = await self._reader.vocabulary(project)
        return await asyncio.to_thread(bundle, _stored(document), layer, vocabulary, author)


def _sent(body: bytes) -> Source:
    if b'"resourceType"' not in body:
        return _plain(body)
    index = fhir.Index()
    reports = fhir.reports(fhir.load(body), index)
    if len(reports) != 1:
        raise Invalid(f"Send one DocumentReference or DiagnosticReport; this holds {len(reports)}.")
    [report] = reports
    note = fhir.read_note(report, index)
    if not isinstance(note, Note):
        raise Invalid(f"{note.name}: {note.reason}")
    if note.form == "DocumentReference":
        document = DocumentReference.model_validate(report)
        subject, visits = document.subject, document.context.encounter
    else:
        result = DiagnosticReport.model_validate(report)
        subject, visits = result.subject, [result.encounter]
    return Source(
        note.text,
        _reference(subject, "Patient", note.patient),
        _reference(visits[0], "Encounter", "") if visits else {},
        str(note.metadata.get("date", "")),
        note.name if report.get("id") else "",
        verbatim=base64.b64encode(note.text.encode()) in body,
    )


def _plain(body: bytes) -> Source:
    try:
        note = PlainNote.model_validate_json(body)
    except ValidationError as error:
        cause = explain(error, "note")
        raise Invalid(f'{cause} Send {{"text": …}}, or a FHIR resource as JSON.') from None
    if note.date and timestamp(note.date) is None:
        raise Invalid("date: write it as YYYY-MM-DD, with a time if you like.")
    subject, visit = {"reference": note.subject}, {"reference": note.encounter}
    return Source(note.text, subject, visit, note.date or "", note.source or "", verbatim=True)


def _reference(given: Reference, kind: str, id: str) -> Resource:
    """An address that meant something only inside the request gives way to the id."""
    if given.reference.startswith(("#", "urn:")):
        return _identified(kind, id)
    return given.model_dump(include={"reference": True, "identifier": {"system", "value"}})


def _identified(kind: str, id: object) -> Resource:
    return {"type": kind, "identifier": {"value": str(id)}} if id else {}


def _stored(document: Document) -> Source:
    known, from_fhir = document.metadata, bool(_FROM_FHIR.fullmatch(document.name))

    def refer(kind: str) -> Resource:
        id = known.get(kind.lower())
        return {"reference": f"{kind}/{id}"} if from_fhir and id else _identified(kind, id)

    date, reference = str(known.get("date") or ""), document.name if from_fhir else ""
    return Source(document.text, refer("Patient"), refer("Encounter"), date, reference)
