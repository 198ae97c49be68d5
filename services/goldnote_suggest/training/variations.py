"""More examples from the same annotations, with other names and numbers in their sentences.

A few letters tie each drug to one dose and one frequency. Exchanging them teaches the network to
read each value from the text, and shows it the values that only the schema lists.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from goldnote import text as splitter
from goldnote.graph import Entity, Graph, Span, Value, fold
from goldnote.model.layout import segment
from goldnote.schema import Schema
from goldnote_suggest.training.examples import Example

_VALUE_WORDS = 3


class _Use(NamedTuple):
    entity: str
    attribute: str
    span: Span


def vary(examples: Sequence[Example], schema: Schema, seed: int) -> list[Example]:
    sentences = [
        sentence
        for example in examples
        if not (example.generated or example.open)
        for sentence in _sentences(example)
    ]
    uses = [list(_uses(sentence)) for sentence in sentences]
    pools: dict[tuple[str, str], list[tuple[str, Value]]] = defaultdict(list)
    for sentence, found in zip(sentences, uses, strict=True):
        entities = {entity.id: entity for entity in sentence.graph.entities}
        for id, name, span in found:
            written = sentence.text[slice(*span)]
            pools[entities[id].type, name].append((written, entities[id].attributes[name]))
    for (kind, name), pool in pools.items():
        if declared := schema.attributes_of(kind).get(name):
            listed = declared.values if len(declared.values) < 2 * len(pool) else []
            pool += [(spelt(value), value) for value in listed if not value[:1].isdecimal()]
    usable = [each for each in zip(sentences, uses, strict=True) if each[1]]
    chance = random.Random(seed)
    return [_varied(*each, pools, chance) for each in usable * 3]


def spelt(value: str) -> str:
    """`SodiumValproate` as a letter would write it."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", value).lower()


def _sentences(example: Example) -> Iterator[Example]:
    """Each annotated sentence as an example of its own, with the heading that it was under."""
    coverage = example.coverage.model_copy(update={"regions": None, "sections": [], "labels": []})
    for start, (text, heading) in segment(example.text, example.coverage.regions):
        end = start + len(text)
        inside = [e for e in example.graph.entities if e.start < end and start < e.end]
        if any(entity.attributes for entity in inside):
            ids = {entity.id for entity in inside}
            entities = [
                e.model_copy(update={"spans": [(max(0, a - start), b - start) for a, b in e.spans]})
                for e in inside
            ]
            relations = [r for r in example.graph.relations if {r.source, r.target} <= ids]
            graph = Graph(entities=entities, relations=relations)
            yield Example(text, graph, coverage, example.weight, source=example, heading=heading)


def _uses(sentence: Example) -> Iterator[_Use]:
    """Values that are written exactly once in the sentence, so that there is no doubt where."""
    tokens, places = splitter.tokens(sentence.text), defaultdict[str, list[Span]](list)
    for at, (start, _) in enumerate(tokens):
        for _, end in tokens[at : at + _VALUE_WORDS]:
            if sentence.text[start].isalnum() and sentence.text[end - 1].isalnum():
                places[fold(sentence.text[start:end])].append((start, end))
    for entity in sentence.graph.entities:
        for name, value in entity.attributes.items():
            if len(found := places.get(fold(value), [])) == 1 and fold(value) != "1":
                yield _Use(entity.id, name, found[0])


def _varied(
    sentence: Example,
    uses: list[_Use],
    pools: dict[tuple[str, str], list[tuple[str, Value]]],
    chance: random.Random,
) -> Example:
    text, graph = sentence.text, sentence.graph.model_copy(deep=True)
    entities = {entity.id: entity for entity in graph.entities}
    reached = len(text)
    for start, end in sorted({use.span for use in uses}, reverse=True):
        sharing = [use for use in uses if use.span == (start, end)]
        if end > reached or len({use.attribute for use in sharing}) > 1:
            continue
        written, value = chance.choice(
            pools[entities[sharing[0].entity].type, sharing[0].attribute]
        )
        text, reached = text[:start] + written + text[end:], start
        for use in sharing:
            entities[use.entity].attributes[use.attribute] = value
        for entity in graph.entities:
            _move(entity, start, end, len(written))
    return replace(sentence, text=text, graph=graph)


def _move(entity: Entity, start: int, end: int, length: int) -> None:
    def moved(at: int, inside: int) -> int:
        return at if at <= start else at + length - (end - start) if at >= end else inside

    entity.spans = [(moved(a, start), moved(b, start + length)) for a, b in entity.spans]
