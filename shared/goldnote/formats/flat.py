"""Flat CSV: a row for each document, entity, relation, section and label, for a spreadsheet."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import orjson

from goldnote import tables
from goldnote.formats import writing
from goldnote.formats.building import read_value, spell_value
from goldnote.formats.jsonl import annotated
from goldnote.formats.model import Document, Item, Options
from goldnote.formats.records import loads
from goldnote.formats.source import Source, Unreadable, problem
from goldnote.graph import Entity, Graph, Relation
from goldnote.schema import EntityType, RelationType

_COLUMNS = (
    *("document", "row", "id", "type", "start", "end", "text", "source", "target"),
    *("ontology", "code", "term", "note", "confidence"),
)
_CONCEPT = ("ontology", "code", "term")
_ATTRIBUTE = "attribute:"


def recognises(table: tables.Table) -> bool:
    return all(table.column(name) for name in ("document", "row", "type", "start", "end", "text"))


def _records(source: Source, options: Options) -> Iterator[tables.Record]:
    with source.open() as stream:
        table = tables.read(
            stream, source.file, expect=["row"], encoding=options.encoding, strip=False
        )
        if not recognises(table):
            raise Unreadable(
                "it needs the columns document, row, type, start, end and text.", table.line
            )
        names = {table.column(name): name for name in (*_COLUMNS, "more")}
        for line, values, fault in table:
            cells = {names.get(column, column): cell for column, cell in values.items()}
            cells = {
                k: tables.unguard(v if k in ("text", "note") else v.strip())
                for k, v in cells.items()
            }
            yield tables.Record(line, {key: cell for key, cell in cells.items() if cell}, fault)


def read(source: Source, options: Options) -> Iterator[Item]:
    # Counting first lets each document go as soon as it is whole, even from a sorted sheet.
    expected = Counter(record.values.get("document", "") for record in _records(source, options))
    waiting: dict[str, list[tables.Record]] = defaultdict(list)
    for record in _records(source, options):
        name = record.values.get("document", "")
        waiting[name].append(record)
        if len(waiting[name]) == expected[name]:
            rows = waiting.pop(name)
            try:
                yield _document(name, rows)
            except Exception as error:
                yield problem(error, source.file, rows[0].line, "row")


def _document(name: str, rows: list[tables.Record]) -> Document:
    record: dict[str, Any] = {"name": name}
    for line, cells, fault in rows:
        kind, more = cells.get("row", "").lower(), loads(cells.get("more", "{}"), line)
        if fault:
            raise Unreadable(fault, line)
        if kind == "document":
            record |= {"text": cells.get("text", ""), **more}
        elif kind == "label":
            value = more["value"] if "value" in more else read_value([cells.get("text", "")])
            record.setdefault("labels", {})[cells["type"]] = value
        elif kind in ("entity", "relation", "section"):
            plural = "entities" if kind == "entity" else f"{kind}s"
            record.setdefault(plural, []).append(_annotation(cells, more, line))
        else:
            raise Unreadable("row must be document, entity, relation, section or label.", line)
    if "text" not in record:
        raise Unreadable("these rows name a document that has no row of its own, with its text.")
    document = annotated(record, name)
    document.line = rows[0].line
    return document


def _annotation(cells: dict[str, str], more: dict[str, Any], line: int) -> dict[str, Any]:
    item: dict[str, Any] = {"id": f"line{line}", **cells, **more}
    item["span"] = cells.get("start"), cells.get("end")
    item.setdefault("spans", [item["span"]])
    item["attributes"] = more.get("attributes", {}) | {
        column[len(_ATTRIBUTE) :]: read_value([cell])
        for column, cell in cells.items()
        if column.lower().startswith(_ATTRIBUTE)
    }
    if concept := {key: cells[key] for key in _CONCEPT if key in cells}:
        first, *others = more.get("concepts", [{}])
        item["concepts"] = [first | concept, *others]
    return item


class Writer(writing.Writer):
    file = "annotations.csv"

    def start(self) -> None:
        types: list[EntityType | RelationType] = [*self.schema.entities, *self.schema.relations]
        declared = {a.name.casefold(): a.name for type in types for a in type.attributes}
        self._columns = [*_COLUMNS, *(_ATTRIBUTE + name for name in declared.values()), "more"]
        self._attributes = set(declared.values())
        self.emit(b"".join(tables.write_csv([self._columns])))

    def add(self, document: Document) -> None:
        graph = document.graph or Graph()
        more: dict[str, Any] = {"metadata": document.metadata} if document.metadata else {}
        if document.graph is not None and not graph.size():
            more["entities"] = []
        rows: list[dict[str, Any]] = [{"row": "document", "text": document.text, "more": more}]
        for item in graph.annotations():
            rest = item.model_dump(exclude_defaults=True)
            row = {key: rest.pop(key) for key in _COLUMNS if key in rest}
            if isinstance(item, Entity):
                row |= {"row": "entity", "start": item.start, "end": item.end}
                self._spread_entity(item, row, rest)
            elif isinstance(item, Relation):
                row["row"] = "relation"
            else:
                row |= {"row": "section", "start": item.span[0], "end": rest.pop("span")[1]}
            self._spread_attributes(row, rest)
            rows.append(row | {"more": {key: value for key, value in rest.items() if value}})
        for name, value in graph.labels.items():
            plain = isinstance(value, str | bool) and read_value(spell_value(value)) == value
            text = "" if value is None else "; ".join(spell_value(value))
            rows.append(
                {
                    "row": "label",
                    "type": name,
                    "text": text,
                    "more": {} if plain else {"value": value},
                }
            )
        for row in rows:
            row |= {
                "document": document.name,
                "more": orjson.dumps(row["more"]).decode() if row["more"] else "",
            }
        self.emit("".join([tables.csv_line(map(row.get, self._columns)) for row in rows]).encode())
        self.count += 1

    def _spread_entity(self, entity: Entity, row: dict[str, Any], rest: dict[str, Any]) -> None:
        if len(entity.spans) == 1:
            del rest["spans"]
        if concepts := rest.get("concepts"):
            row |= {key: concepts[0].pop(key, None) for key in _CONCEPT}
            if concepts == [{}]:
                del rest["concepts"]

    def _spread_attributes(self, row: dict[str, Any], rest: dict[str, Any]) -> None:
        for name, value in [*rest.get("attributes", {}).items()]:
            cell = "" if isinstance(value, list) else spell_value(value)[0]
            if name in self._attributes and cell and cell == cell.strip():
                row[_ATTRIBUTE + name] = cell
                del rest["attributes"][name]
