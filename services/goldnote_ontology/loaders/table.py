"""Term lists: tab-separated, CSV and xlsx. A code's first term is its preferred one."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from goldnote import tables
from goldnote.errors import Invalid
from goldnote.tables import Row
from goldnote_ontology.loaders.columns import Layout, cell, find_layout, is_code
from goldnote_ontology.loaders.draft import PREFERRED, Draft
from goldnote_ontology.loaders.source import Member

_HEAD_ROWS = 500
_AS_NUMBER = re.compile(r"\d[.,]\d+[Ee]\+\d+|\d{1,3}(?:[,.\s]\d{3}){2,}")
_SEVERAL = re.compile(r"\s*[|;]\s*")
_YES = {"1", "true", "yes", "y", "obsolete", "deprecated", "retired", "inactive"}
_ENDED = {"0", "false", "no", "n", "obsolete", "deprecated", "retired", "inactive"}


def read(files: list[Member], draft: Draft) -> None:
    for member in files:
        rows = _rows(member, draft.options.encoding)
        if not (head := list(islice(rows, _HEAD_ROWS))):
            raise Invalid(f"{member.name} is empty.")
        layout = find_layout(head, member.name, draft.options)
        if layout.skip and not layout.others:
            draft.warnings.append(
                f"{member.name}: what stands above line {head[layout.skip].line} was read as a "
                "title or header."
            )
        body = head[layout.skip :]
        width = min((len(row.cells) for row in body if cell(row, layout.code)), default=0)
        shapes = {_shape(cell(row, layout.code)) for row in body if len(row.cells) == width}
        header = layout.header.cells if layout.header else None
        for row in chain(body, rows):
            term, code = cell(row, layout.term), tables.unguard(cell(row, layout.code))
            if row.cells == header or (row.cells[0].startswith("#") and not is_code(code)):
                continue
            if not term or not code:
                cause = f"the {'code' if term else 'term'} is missing."
                if len(row.cells) == 1:
                    cause = "expected a term and a code, and found one cell."
            elif len(row.cells) > width and _spilt(row, layout.code, shapes):
                cause = "the code is not in its column. Put quotes around a term with a separator."
            elif _AS_NUMBER.fullmatch(code):
                cause = f"a spreadsheet made a number of the code, {code}. Format it as text."
            else:
                _add(tables.unguard(term), code, row, layout, draft)
                continue
            draft.fault(f"{member.name} line {row.line}", cause)
    if unknown := draft.unknown_parents():
        draft.warnings.append(
            f"Parents with no row: {len(unknown):,}, such as {min(unknown)[:60]}."
        )


def _rows(member: Member, encoding: str) -> Iterator[Row]:
    with member.opener() as stream:
        counted = 0
        for number, row in enumerate(tables.rows(stream, member.name, encoding=encoding)):
            if number % 2000 == 0:
                reached = max(counted, stream.tell())
                member.count(reached - counted)
                counted = reached
            yield row


def _shape(code: str) -> str:
    return re.sub(r"\d+", "0", code)


def _spilt(row: Row, column: int, shapes: set[str]) -> bool:
    """Whether what looks like the other rows' codes stands to the right of their column."""
    usual = [is_code(each) and _shape(each) in shapes for each in row.cells[column:]]
    return not usual[0] and any(usual)


def _add(term: str, code: str, row: Row, layout: Layout, draft: Draft) -> None:
    draft.term(code, term, PREFERRED)
    if "|" in code:
        for alias in code.split("|"):
            draft.aliases.setdefault(alias.strip(), code)
    for role, columns in layout.others.items():
        for value in filter(None, (cell(row, column) for column in columns)):
            if role == "definition":
                draft.definitions.setdefault(code, value)
            elif role in ("obsolete", "status"):
                if value.lower() in (_YES if role == "obsolete" else _ENDED):
                    draft.obsolete.add(code)
            else:
                add: dict[str, Callable[[str, str], None]] = {
                    "synonyms": draft.term,
                    "parents": draft.parent,
                    "types": draft.semantic_type,
                }
                for each in filter(None, _SEVERAL.split(value)):
                    add[role](code, each)
