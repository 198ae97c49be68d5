"""Finding the documents that the cells of a table name."""

from collections import defaultdict
from collections.abc import Iterable

from goldnote.formats.source import split_suffix
from goldnote.kit.store import Database
from goldnote_documents.documents.rows import metadata_tag
from goldnote_documents.storage import batches


def _spellings(cell: str) -> list[str]:
    """People list files, with their extension, where documents have none."""
    path = cell.replace("\\", "/").removeprefix("./")
    name, suffix = split_suffix(path)
    return [cell, path, name] if suffix[1:2].isalpha() else [cell, path]


class Finder:
    def __init__(self, db: Database, project: str) -> None:
        self._documents = db["documents"]
        self._current = {"project": project, "superseded_by": None}
        self._loose: dict[str, list[str]] | None = None

    async def by_field(self, field: str, cells: Iterable[str]) -> dict[str, list[str]]:
        tags = {cell: metadata_tag(field, cell) for cell in cells}
        found, wanted = defaultdict(list), set(tags.values())
        for batch in batches(list(wanted), 2000):
            query = self._current | {"tags": {"$in": batch}}
            for row in await self._documents.find(query, ["tags"]).to_list(None):
                for tag in wanted.intersection(row["tags"]):
                    found[tag].append(row["_id"])
        return {cell: found[tag] for cell, tag in tags.items() if tag in found}

    async def by_name(self, cells: Iterable[str]) -> dict[str, list[str]]:
        """Exactly, or else ignoring case and folders. Several ids mean that a cell is ambiguous."""
        found = {}
        for batch in batches(list(set(cells)), 2000):
            spelled = {cell: _spellings(cell) for cell in batch}
            query = self._current | {"name": {"$in": [n for ns in spelled.values() for n in ns]}}
            held = await self._documents.find(query, ["name"]).to_list(None)
            exact = {row["name"]: [row["_id"]] for row in held}
            for cell, names in spelled.items():
                ids = next(filter(None, map(exact.get, names)), None)
                if ids is None:
                    loose = await self._loosely()
                    ids = next(filter(None, (loose.get(n.casefold()) for n in names)), None)
                if ids:
                    found[cell] = ids
        return found

    async def _loosely(self) -> dict[str, list[str]]:
        if self._loose is None:
            self._loose = {}
            cursor = self._documents.find(self._current, ["name"])
            while held := await cursor.to_list(10_000):
                for row in held:
                    name = row["name"].casefold()
                    last = name.rpartition("/")[2]
                    # A spreadsheet drops the zeros before a number.
                    for key in {name, last, last.lstrip("0") if last.isdigit() else last}:
                        self._loose.setdefault(key, []).append(row["_id"])
        return self._loose
