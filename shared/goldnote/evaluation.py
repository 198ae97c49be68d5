"""Scoring one brat folder against another, with no server."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import get_args

from goldnote import formats
from goldnote.api.agreement import FolderEvaluation, Instance
from goldnote.errors import Invalid
from goldnote.excerpts import instance
from goldnote.formats.scanning import STANDOFF
from goldnote.formats.source import split_suffix
from goldnote.graph import Graph
from goldnote.matching import MatchRule, RadGraphVariant, compare, radgraph_f1
from goldnote.matching.crowding import Crowded
from goldnote.matching.discrepancies import discrepancies
from goldnote.matching.report import with_intervals
from goldnote.schema import RelationType, Schema

_BRAT = formats.Options(format="brat")


@dataclass
class Folders:
    """Walk it for `(name, gold, predicted, text)`; `warnings` and `refused` fill meanwhile.

    An empty `.ann` is an answer. Predictions may come without their `.txt`.
    """

    gold: Path
    predicted: Path
    warnings: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[tuple[str, Graph, Graph, str]]:
        golds, predictions = _sources(self.gold), _sources(self.predicted)
        if not any(standoff for _, standoff in golds.values()):
            raise Invalid(f"{self.gold}: there is no .ann file below it.")
        if not any(standoff and name in golds for name, (_, standoff) in predictions.items()):
            raise Invalid(f"{self.predicted}: no .ann file has the name of one in {self.gold}.")
        for name in sorted(golds.keys() | predictions.keys()):
            text, wanted = golds.get(name, (None, []))
            their_text, found = predictions.get(name, (None, []))
            if not wanted:
                self.warnings += [f"{name}: it has no gold, and is not scored."] * bool(found)
            elif text is None:
                self.refused.append(f"{wanted[0].file}: there is no .txt file of the same name.")
            else:
                gold = self._read(replace(text, companions=wanted))
                predicted = self._read(replace(their_text or text, companions=found))
                if gold and predicted and gold.text != predicted.text:
                    self.refused.append(f"{name}: the two texts differ, so offsets cannot match.")
                elif gold and predicted:
                    if not found:
                        self.warnings.append(f"{name}: it has no prediction; all of it is missed.")
                    yield name, gold.graph or Graph(), predicted.graph or Graph(), gold.text

    def score(self, rule: MatchRule = "exact", *, radgraph: bool = False) -> FolderEvaluation:
        tallies = []
        kept: list[tuple[Graph, Graph]] = []
        for name, gold, predicted, text in self:
            with self._unless_crowded(name):
                tallies.append(compare(gold, predicted, rule, _equivalences(gold, predicted), text))
                kept += [(gold, predicted)] if radgraph else []
        variants = get_args(RadGraphVariant)
        return FolderEvaluation(
            **dict(with_intervals(tallies)),
            match=rule,
            documents=len(tallies),
            radgraph={name: radgraph_f1(kept, name) for name in variants} if radgraph else None,
            warnings=self.warnings,
            refused=self.refused,
        )

    def errors(self, rule: MatchRule = "exact") -> Iterator[Instance]:
        for name, gold, predicted, text in self:
            with self._unless_crowded(name):
                for error in discrepancies(gold, predicted, rule, _equivalences(gold, predicted)):
                    yield instance(name, name, text, ("gold", "predicted"), error)

    @contextmanager
    def _unless_crowded(self, name: str) -> Iterator[None]:
        try:
            yield
        except Crowded as error:
            self.refused.append(f"{name}: {error.message}")

    def _read(self, source: formats.Source) -> formats.Document | None:
        for item in formats.read_source(source, _BRAT):
            if isinstance(item, formats.Document):
                return item
            self.refused.append(
                f"{item.file}: {item.cause}" if isinstance(item, formats.Skipped) else str(item)
            )
        return None


def _equivalences(*graphs: Graph) -> Schema | None:
    """With no schema to say so, relations that brat wrote as equivalences are symmetric."""
    names = {
        relation.type
        for graph in graphs
        for relation in graph.relations
        if isinstance(kept := relation.extras.get("brat"), dict) and "equivalence" in kept
    }
    symmetric = [RelationType(name=name, symmetric=True) for name in names]
    return Schema(relations=symmetric) if symmetric else None


def _sources(folder: Path) -> dict[str, tuple[formats.Source | None, list[formats.Source]]]:
    found: dict[str, tuple[formats.Source | None, list[formats.Source]]] = {}
    for below, file in formats.files_below(folder):
        name, suffix = split_suffix(below)
        if suffix == ".txt" or suffix in STANDOFF:
            source = _source(name, suffix, file)
            text, standoff = found.get(name, (None, []))
            found[name] = (source, standoff) if suffix == ".txt" else (text, [*standoff, source])
    return found


def _source(name: str, suffix: str, file: Path) -> formats.Source:
    return formats.Source(name, suffix, str(file), file.stat().st_size, lambda: file.open("rb"))
