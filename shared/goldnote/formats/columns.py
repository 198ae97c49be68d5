"""Which columns of a table of notes, or fields of a record, are its text, name and metadata."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from goldnote.dates import DateOrder, parse_date
from goldnote.formats.model import Document, Options
from goldnote.formats.source import NoDocument, Unreadable

TEXT = (
    *("text", "note text", "report text", "document text", "letter text", "full text", "note"),
    *("report", "letter", "narrative", "body", "content", "transcription", "notes"),
)
NAME = ("name", "document", "document id", "note id", "report id", "letter id", "doc id", "id")
FIELDS = {
    # Beside an id, a column called patient usually holds the name.
    "patient": ("patient id", "subject id", "person id", "mrn", "nhs number", "patient"),
    "date": ("date", "note date", "report date", "letter date", "study date", "chart date"),
    "kind": ("kind", "note type", "report type", "document type"),
    "accession": ("accession", "accession number"),
    "author": ("author",),
    "age": ("age",),
    "sex": ("sex", "gender"),
    "split": ("split",),
}


def key(column: str) -> str:
    return re.sub(r"[\W_]+", "", column.casefold())


def field_names(columns: list[str], **chosen: str) -> dict[str, str]:
    """Each column's metadata field, no two the same. `chosen` gives a usual field its column."""
    known = {key(column): column for column in reversed(columns)}
    usual = {
        field: known[key(name)]
        for field, names in FIELDS.items()
        for name in reversed(names)
        if key(name) in known
    } | chosen
    own = {column: f"{column} (column)" if column in usual else column for column in columns}
    return own | {column: field for field, column in usual.items()}


class Columns:
    def __init__(self, columns: Iterable[str], options: Options) -> None:
        self._all = [*columns]
        self._known = {key(column): column for column in reversed(self._all)}
        self.text = [self._chosen(column) for column in options.text_columns] or self._any(TEXT)
        if not self.text:
            raise NoDocument("it has no column named text. Name the column that holds the notes.")
        # Beside an id, a column called name is usually the patient's.
        usual = NAME[1:] + NAME[:1]
        self.name = [self._chosen(options.name_column)] if options.name_column else self._any(usual)
        if options.metadata_columns is not None:
            self.fields = {f: self._chosen(c) for f, c in options.metadata_columns.items()}
            return
        taken = {*self.text, *self.name}
        others = [column for column in self._all if column not in taken]
        self.fields = {field: column for column, field in field_names(others).items()}

    def _any(self, names: Iterable[str]) -> list[str]:
        return [self._known[key(name)] for name in names if key(name) in self._known][:1]

    def _chosen(self, column: str) -> str:
        if column in self._all:
            return column
        if key(column) not in self._known:
            raise Unreadable(f"there is no column {column}. Check its spelling in the header.")
        return self._known[key(column)]

    def document(self, values: Mapping[str, Any], name: str, order: DateOrder | None) -> Document:
        parts = [values[column] or "" for column in self.text]
        if not all(isinstance(part, str) for part in parts):
            raise Unreadable("the text must be a string.")
        text = parts[0]
        if len(parts) > 1:
            titled = zip(self.text, parts, strict=True)
            text = "\n\n".join(f"{title}: {part.strip()}" for title, part in titled if part.strip())
        metadata = {}
        for field, column in self.fields.items():
            value = values[column].strip() if isinstance(values[column], str) else values[column]
            if value is not None and value != "":
                metadata[field] = _field(field, value, order)
        own = [str(values[column]).strip() for column in self.name if values[column] is not None]
        return Document(own[0] if own and own[0] else name, text, None, metadata)


def _field(field: str, value: Any, order: DateOrder | None) -> Any:
    if field == "date":
        return parse_date(str(value), order)
    if field == "age" and re.fullmatch(r"\d+([.,]\d+)?", str(value)):
        age = float(str(value).replace(",", "."))
        return int(age) if age.is_integer() else age
    return str(value) if field in ("patient", "accession") else value
