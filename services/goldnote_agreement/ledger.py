"""Counts per document, from which any report is summed.

A ledger holds no text, and is the same for all callers: `Entry.shown_to` applies blindness when it
is read.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec
import numpy as np
from pydantic import ConfigDict

from goldnote.api.documents import DocumentSummary
from goldnote.base import Data
from goldnote.matching import MatchRule
from goldnote.matching.sheet import Cells, Columns, Key, Sheet
from goldnote_agreement.study import Study


class View(Data):
    """`of` names the package whose `counting.count` reads and counts the documents."""

    model_config = ConfigDict(frozen=True)

    of: Literal["scoring", "evaluation", "adjudication"]
    match: MatchRule = "exact"
    round: str | None = None
    system: str | None = None
    release: str | None = None


@dataclass(slots=True)
class Counted:
    document: DocumentSummary
    counts: dict[Key, list[int]] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)
    crowded: bool = False


@dataclass(slots=True)
class Entry:
    id: str
    name: str
    kind: str | None
    split: str | None
    blind_to: list[str]
    facts: dict[str, Any]
    crowded: bool
    cells: Cells

    def shown_to(self, study: Study) -> bool:
        return not self.blind_to or (
            study.project.role == "manager" and study.caller.user not in self.blind_to
        )


def scorable(entries: Sequence[Entry]) -> tuple[list[Entry], list[str]]:
    """The entries that have counts, and the names of the others."""
    return [e for e in entries if not e.crowded], [e.name for e in entries if e.crowded]


@dataclass
class Ledger:
    stamp: str
    cursor: str
    columns: Columns = field(default_factory=Columns)
    entries: dict[str, Entry] = field(default_factory=dict)

    def add(self, counted: Counted) -> None:
        document = counted.document
        kind = document.metadata.get("kind")
        self.entries[document.id] = Entry(
            document.id,
            document.name,
            None if kind is None else str(kind),
            document.split,
            [assigned.user for assigned in document.assignments] if document.blind else [],
            counted.facts,
            counted.crowded,
            self.columns.encode(counted.counts),
        )

    def shown_to(self, study: Study) -> list[Entry]:
        entries = (entry for entry in self.entries.values() if entry.shown_to(study))
        return sorted(entries, key=lambda entry: entry.name)

    def sheet(self, entries: Sequence[Entry]) -> Sheet:
        return Sheet(self.columns, [entry.cells for entry in entries])

    def having(self, entries: Sequence[Entry], wanted: Callable[[Key], bool]) -> list[Entry]:
        sheet = self.sheet(entries)
        counts = sheet.by_document(filter(wanted, sheet.totals))
        return [entries[n] for n in np.flatnonzero(counts.sum(axis=1)).tolist()]

    def dump(self) -> bytes:
        parts = [self.stamp, self.cursor, list(self.columns.index), list(self.entries.values())]
        return msgspec.msgpack.encode(parts, enc_hook=np.ndarray.tobytes)

    @classmethod
    def load(cls, content: bytes) -> "Ledger":
        stamp, cursor, keys, rows = msgspec.msgpack.decode(content)
        for row in rows:
            row["cells"] = np.frombuffer(row["cells"], np.int32).reshape(-1, 4)
        entries = {row["id"]: Entry(**row) for row in rows}
        return cls(stamp, cursor, Columns(map(tuple, keys)), entries)
