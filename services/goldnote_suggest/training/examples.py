"""What training learns from."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files

from goldnote.api.documents_layers import Coverage
from goldnote.graph import Graph
from goldnote.model.layout import digest
from goldnote.schema import Schema
from goldnote.templates import Generator, Templates

_HELD_OUT_SHARE = 6


@dataclass
class Example:
    """One layer on one text. The layers of a text share a `weight` of 1."""

    text: str
    graph: Graph
    coverage: Coverage = field(default_factory=Coverage)
    weight: float = 1
    id: str = ""
    generated: bool = False

    @cached_property
    def key(self) -> str:
        return digest(" ".join(self.text.split())).hex()

    @property
    def held_out(self) -> bool:
        """Decided by the text, so that copies stay together and all versions agree."""
        return int(self.key, 16) % _HELD_OUT_SHARE == 0


@dataclass
class Settings:
    """`None` is chosen from the amount of data."""

    generated: int | None = None
    epochs: float | None = None
    width: int | None = None
    depth: int | None = None
    hold_out: bool = True
    tuning_epochs: float = 4
    hierarchical: bool = True
    threads: int = 1
    seed: int = 0


def generate(templates: Templates, schema: Schema, settings: Settings) -> list[Example]:
    """Distinct sentences from the templates, among everyday ones that hold no entity."""
    count = settings.generated or min(4_000, 200 + 40 * len(templates.templates))
    drawn = dict(Generator(templates, schema).sample(count, settings.seed))
    if not any(graph.entities for graph in drawn.values()):
        return []
    coverage = Coverage(
        entities=sorted({e.type for graph in drawn.values() for e in graph.entities}),
        relations=sorted({r.type for graph in drawn.values() for r in graph.relations}),
        sections=[],
        labels=[],
    )
    background = Templates.model_validate_json(
        files(__package__).joinpath("background.json").read_bytes()
    )
    drawn = dict(Generator(background).sample(max(60, len(drawn) // 5))) | drawn
    return [Example(text, graph, coverage, generated=True) for text, graph in drawn.items()]


def within(examples: Sequence[Example], characters: int) -> list[Example]:
    """A fixed sample of whole texts that bounds the time and memory of training."""
    sizes = {example.key: len(example.text) for example in examples}
    kept = set()
    for key in random.Random(0).sample(sorted(sizes), len(sizes)):
        if characters > 0:
            kept.add(key)
            characters -= sizes[key]
    return [example for example in examples if example.key in kept]
