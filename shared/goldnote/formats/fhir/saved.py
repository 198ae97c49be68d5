"""A saved resource or Bundle, or the NDJSON of a Bulk Data export."""

from collections.abc import Iterator

from goldnote.errors import GoldnoteError
from goldnote.formats import ehr_files, records
from goldnote.formats.fhir.index import as_resource
from goldnote.formats.fhir.notes import read_notes
from goldnote.formats.model import Item, Options, Problem, Skipped
from goldnote.formats.source import Source


def read(source: Source, options: Options) -> Iterator[Item]:
    # An export's file of Patients says the same of every line.
    said: set[Skipped] = set()
    for line, record in records.read(source, options):
        try:
            if isinstance(record, GoldnoteError):
                raise record
            notes = read_notes(as_resource(record))
        except GoldnoteError as error:
            yield Problem(source.file, line, getattr(error, "cause", error.message))
            continue
        for item in ehr_files.documents(source.file, ((line, note) for note in notes)):
            if not isinstance(item, Skipped):
                yield item
            elif item not in said:
                said.add(item)
                yield item
