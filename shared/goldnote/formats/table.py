"""A table of notes, in CSV, TSV or xlsx: a document on each row."""

from collections.abc import Iterator

from goldnote import tables
from goldnote.dates import date_order
from goldnote.errors import Invalid
from goldnote.formats import flat
from goldnote.formats.columns import TEXT, Columns
from goldnote.formats.model import Item, Options, Problem, Skipped
from goldnote.formats.source import Source


def read(source: Source, options: Options) -> Iterator[Item]:
    def opened() -> Iterator[tables.Table]:
        with source.open() as stream:
            expect = options.text_columns or TEXT
            yield tables.read(
                stream, source.file, expect=expect, encoding=options.encoding, strip=False
            )

    order = options.date_order
    for table in opened():
        if options.format is None and flat.recognises(table):
            yield from flat.read(source, options)
            return
        columns = Columns(table.columns, options)
        if order is None and (date := columns.fields.get("date")):
            order = date_order(((row.line, row.values[date]) for row in table), source.file)
    for table in opened():
        for index, (line, values, fault) in enumerate(table, 1):
            try:
                if fault:
                    raise Invalid(fault)
                document = columns.document(values, f"{source.name}-{index}", order)
            except Invalid as error:
                yield Problem(source.file, line, error.message)
                continue
            document.line = line
            empty = not document.text.strip()
            yield Skipped(source.file, f"line {line} has no text.") if empty else document
