"""What the indicators need of one report. It holds offsets, and no text."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Self

from goldnote.api.documents import CorpusDocument
from goldnote.api.ehr_indicators import Reported
from goldnote.formats.ehr_notes import digest, timestamp
from goldnote.graph import Graph, Value
from goldnote.kit.store import Row
from goldnote_ehr.reading import Vocabulary

_FLAGS = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(slots=True, eq=False)
class Facts:
    id: str
    project: str
    name: str
    patient: str
    accession: str
    endoscopist: str
    date: str
    age: float | None
    addendum: bool
    digest: str
    owner: str | None
    labels: dict[str, Value | None]

    @classmethod
    def of(cls, row: Row) -> Self:
        return cls(row.pop("_id"), **row)

    @property
    def day(self) -> int | None:
        return date.fromisoformat(self.date).toordinal() if self.date else None

    @property
    def key(self) -> str:
        """The same for a corrected report, which takes over the name."""
        return digest(self.project, self.name)

    def shown(self, projects: dict[str, str]) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in Reported.model_fields if name != "document"}
        return {**own, "document": self.id, "project": projects[self.project]}


def read_facts(
    project: str, document: CorpusDocument, owner: str | None, graph: Graph, known: Vocabulary
) -> Row:
    derived = known.rules.derive(document.text, graph, known.schema)
    labels = {name: each.value for name, each in derived.items()}
    # A label with a confidence was only suggested, so it follows the entities. A person's stands.
    for name, value in graph.labels.items():
        if name not in graph.label_confidence or name not in derived:
            labels[name] = _FLAGS.get(value.lower(), value) if isinstance(value, str) else value

    def field(name: str) -> str:
        value = document.metadata.get(name)
        return "" if value is None else " ".join(str(value).split())

    dated = timestamp(field("date")) is not None
    return {
        "_id": document.id,
        "project": project,
        "name": document.name,
        "patient": field("patient"),
        "accession": field("accession"),
        "endoscopist": field("endoscopist") or field("author"),
        "date": datetime.fromisoformat(field("date")).date().isoformat() if dated else "",
        "age": number(document.metadata.get("age")),
        "addendum": bool(field("addendum_to")),
        "digest": document.digest[:16],
        "owner": owner,
        "labels": labels,
        "evidence": {name: each.evidence[:20] for name, each in derived.items() if each.evidence},
    }


def number(value: object) -> float | None:
    try:
        found = float(str(value))
    except ValueError:
        return None
    return found if 0 <= found < 1000 else None
