"""Setting and correcting metadata from a table. An empty cell leaves its field as it is."""

from pydantic import ValidationError

from goldnote import tables
from goldnote.api.documents import Metadata, MetadataUpdate
from goldnote.api.documents_transfer import MetadataReport, MetadataTable
from goldnote.dates import date_order
from goldnote.errors import Invalid
from goldnote.formats.columns import FIELDS, NAME, field_names
from goldnote.formats.source import explain
from goldnote.kit.running import Running
from goldnote_documents.access import Access, enter_job
from goldnote_documents.documents import metadata
from goldnote_documents.documents.service import DocumentService
from goldnote_documents.storage import batches
from goldnote_documents.transfer.files import Files
from goldnote_documents.transfer.matching import Finder
from goldnote_documents.transfer.reports import note

_NAMES = ("document name", "file name", "file", *NAME)


async def run(job: Running) -> MetadataReport:
    request = MetadataTable.model_validate(job.params)
    report = await apply(job, await enter_job(job, "manager"), request)
    await job.runtime.blobs.delete(request.upload)
    return report


async def apply(job: Running, access: Access, request: MetadataTable) -> MetadataReport:
    field, finder = request.field.strip(), Finder(job.runtime.db, access.id)
    usual = _NAMES if field == "name" else FIELDS.get(field.casefold(), (field,))
    expected = [request.column] if request.column else usual
    async with job.runtime.part(Files).opened(access, request.upload) as (stream, file):
        table = tables.read(stream, file, expect=expected, encoding=request.encoding)
        records = list(table)
    keys = list(dict.fromkeys(filter(None, map(table.column, expected))))
    if not keys and (request.column or field != "name"):
        raise Invalid(f"{file} line {table.line}: there is no column {request.column or field}.")
    # A table may have both a name and an id, and only one of them names documents.
    key, found = "", None
    for column in keys or table.columns[:1]:
        cells = [record.values[column] for record in records if record.values[column]]
        named = await (finder.by_name(cells) if field == "name" else finder.by_field(field, cells))
        if found is None or len(named) > len(found):
            key, found = column, named
        if len(named) == len(set(cells)) > 0:
            break
    fields = field_names(table.columns, **({field: key} if field in FIELDS else {}))
    del fields[key]
    if not fields:
        raise Invalid(f"{file}: the table has one column. Add one for each field to set.")
    order = request.date_order
    if order is None and (date := next((c for c in fields if fields[c] == "date"), None)):
        order = date_order(((row.line, row.values[date]) for row in records), file)

    report = MetadataReport(rows=len(records))
    changes: dict[str, Metadata] = {}
    first: dict[str, int] = {}
    for line, values, fault in records:
        ids = (found or {}).get(values[key], [])
        if not (ids or fault):
            report.missed += 1
            note(report.unmatched, file, line, f"no document has this {field}.")
            continue
        try:
            if fault or (field == "name" and len(ids) > 1):
                raise Invalid(fault or "several documents have this name. Give its folder too.")
            given = {name: values[column] for column, name in fields.items() if values[column]}
            cleaned = metadata.clean(
                MetadataUpdate.model_validate({"metadata": given}).metadata, order
            )
            earlier = changes.get(ids[0], {})
            if any(earlier.get(name, value) != value for name, value in cleaned.items()):
                raise Invalid(f"line {first[ids[0]]} gives the same document other values.")
        except (Invalid, ValidationError) as error:
            note(report.problems, file, line, explain(error, "row"))
            continue
        if isinstance(cleaned.get("age"), str):
            note(report.warnings, file, line, "the age is not a number, and is kept as written.")
        for id in ids:
            changes[id] = changes.get(id, {}) | cleaned
            first.setdefault(id, line)
    documents = job.runtime.part(DocumentService)
    for done, batch in enumerate(batches(list(changes), 2000)):
        job.progress(done * 2000, len(changes), "setting metadata")
        report.updated += len(await documents.set_metadata(access, {i: changes[i] for i in batch}))
    return report
