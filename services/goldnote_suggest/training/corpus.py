"""Examples as tokens: where each annotation lies in one layout of all their sentences."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from goldnote import text as splitter
from goldnote.graph import Entity, Span, Value, fold
from goldnote.model.card import JOINED, TWINS
from goldnote.model.layout import Layout, Sentence, segment
from goldnote.model.values import number
from goldnote.schema import Schema
from goldnote_suggest.training.examples import Example


@dataclass(eq=False)
class Gold:
    """An entity, or a later part of a discontinuous one. `rank` orders twins on one span."""

    row: int
    first: int
    last: int
    type: str
    attributes: dict[str, Value] | None
    rank: int = 0
    twinned: bool = False
    links: list[tuple[str, "Gold", dict[str, Value]]] = field(default_factory=list)


class Corpus:
    def __init__(self, examples: Sequence[Example], schema: Schema) -> None:
        self.examples, self.schema = examples, schema
        sentences: list[Sentence] = []
        self.starts: list[int] = []
        self.rows: list[range] = []
        for example in examples:
            known = len(sentences)
            for start, sentence in segment(example.text, example.coverage.regions):
                self.starts.append(start)
                sentences.append(Sentence(sentence.text, example.heading or sentence.heading))
            self.rows.append(range(known, len(sentences)))
        self.layout = Layout(sentences)
        self.example = np.repeat(np.arange(len(examples)), [len(rows) for rows in self.rows])
        keys = [example.key for example in examples]
        self.document = np.unique(keys, return_inverse=True)[1][self.example]
        self.generated = np.array([each.generated for each in examples], bool)[self.example]
        self.varied = np.array([bool(each.source) for each in examples], bool)[self.example]
        self.open = np.array([each.open for each in examples], bool)[self.example]
        self.rejected: list[Gold] = []
        self.weight = np.array([each.weight for each in examples], np.float32)[self.example]
        self.gold = [gold for index in range(len(examples)) for gold in self._place(index)]
        self.gold.sort(key=lambda gold: (gold.first, -gold.last, gold.type, gold.rank))

    def _place(self, index: int) -> list[Gold]:
        example = self.examples[index]
        tokens = sorted(
            (self.starts[row] + start, self.starts[row] + end, row, at)
            for row in self.rows[index]
            for at, (start, end) in enumerate(splitter.tokens(self.layout.sentences[row].text))
        )
        starts, ends = [token[0] for token in tokens], [token[1] for token in tokens]

        def locate(span: Span, entity: Entity, head: bool) -> Gold | None:
            inside = tokens[bisect_right(ends, span[0]) : bisect_left(starts, span[1])]
            if not inside:
                return None
            # An entity that runs over a sentence's end is learned in the sentence with most of it.
            rows = [token[2] for token in inside]
            row = max(dict.fromkeys(rows), key=rows.count)
            at = [int(self.layout.offsets[row]) + token[3] for token in inside if token[2] == row]
            return Gold(row, at[0], at[-1], entity.type, entity.attributes if head else None)

        refused = (locate((each.start, each.end), each, False) for each in example.rejected)
        self.rejected += filter(None, refused)
        placed: list[Gold] = []
        heads: dict[str, Gold] = {}
        covered = example.coverage.entities
        for entity in example.graph.entities:
            declared = self.schema.entity_types.get(entity.type)
            if not declared or declared.abstract or not (covered is None or entity.type in covered):
                continue
            spans = enumerate(_fragments(entity, example.text))
            parts = [part for at, span in spans if (part := locate(span, entity, not at))]
            if parts:
                heads[entity.id] = parts[0]
                parts[0].links.extend((JOINED, part, {}) for part in parts[1:])
                placed.extend(parts)
        for relation in example.graph.relations:
            if relation.source in heads and relation.target in heads:
                link = (relation.type, heads[relation.target], relation.attributes)
                heads[relation.source].links.append(link)
        alike = defaultdict(list)
        for gold in placed:
            alike[gold.row, gold.type].append(gold)
        for group in alike.values():
            self._pair_twins(group)
        return placed

    def _pair_twins(self, group: list[Gold]) -> None:
        """Put a morning and an evening dose on one span, in the order that they are read."""
        group = sorted((g for g in group if g.attributes), key=lambda g: (g.first, -g.last))
        while group:
            lead, *rest = group
            twins = [lead, *(other for other in rest if _are_twins(lead, other))][:TWINS]
            group = [other for other in rest if other not in twins]
            if len(twins) > 1:
                span, start = (lead.first, lead.last), self.layout.offsets[lead.row]
                words = self.layout.words[lead.row][lead.first - start :]
                read = [fold(number(words, at)) for at in range(len(words))]
                shared = set.intersection(*(_numbers(twin) for twin in twins))
                places = {
                    twin: max(
                        (read.index(v) for _, v in _numbers(twin) - shared if v in read), default=0
                    )
                    for twin in twins
                }
                for rank, twin in enumerate(sorted(twins, key=places.__getitem__)):
                    twin.first, twin.last = span
                    twin.rank, twin.twinned = rank, rank + 1 < len(twins)


def _numbers(gold: Gold) -> set[tuple[str, str]]:
    folded = ((name, fold(value)) for name, value in (gold.attributes or {}).items())
    return {(name, value) for name, value in folded if value[:1].isdecimal()}


def _are_twins(one: Gold, other: Gold) -> bool:
    if (one.first, one.last) == (other.first, other.last):
        return one.attributes != other.attributes
    ours, theirs = dict(_numbers(one)), dict(_numbers(other))
    return one.first <= other.first <= one.last and any(
        theirs.get(name, value) != value and len(value) > 1 for name, value in ours.items()
    )


def _fragments(entity: Entity, text: str) -> list[Span]:
    """Parts with only space between them, as around a line break, are one."""
    merged: list[Span] = []
    for start, end in sorted(entity.spans):
        if merged and not text[merged[-1][1] : start].strip():
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
