"""What training learns from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files

from goldnote.api.documents_layers import Coverage
from goldnote.graph import Entity, Graph
from goldnote.model.layout import digest
from goldnote.schema import Schema, current_names
from goldnote.templates import Generator, Templates

NOTHING_TO_LEARN = (
    "The project has nothing to learn from. Finish or import a document with annotations of the "
    "schema's types, or add templates or a term list. Blind and test documents do not count."
)
_HELD_OUT_SHARE = 6


@dataclass
class Example:
    """One layer on one text. The layers of a text share a `weight` of 1.

    An `open` layer says nothing of the text outside its entities and its `rejected` suggestions.
    """

    text: str
    graph: Graph
    coverage: Coverage = field(default_factory=Coverage)
    weight: float = 1
    id: str = ""
    generated: bool = False
    open: bool = False
    rejected: Sequence[Entity] = ()
    # A variation of one sentence: the example that it is from, and the heading that it was under.
    source: "Example | None" = None
    heading: str = ""

    @cached_property
    def key(self) -> str:
        return self.source.key if self.source else digest(" ".join(self.text.split())).hex()

    @property
    def held_out(self) -> bool:
        """Decided by the text, so that copies stay together and all versions agree."""
        return not (self.open or self.generated or int(self.key, 16) % _HELD_OUT_SHARE)


@dataclass
class Settings:
    """`None` is chosen from the amount of data."""

    generated: int | None = None
    epochs: float | None = None
    width: int | None = None
    depth: int | None = None
    hold_out: bool = True
    entities_only: bool = False
    tuning_epochs: float = 4
    hierarchical: bool = True
    threads: int = 1
    seed: int = 0


def generate(templates: Templates, schema: Schema, settings: Settings) -> list[Example]:
    """Distinct sentences from the templates, among everyday ones that hold no entity."""
    count = settings.generated or min(4_000, 200 + 40 * len(templates.templates))
    drawn = dict(Generator(templates, schema).sample(count, settings.seed))
    names = current_names([*schema.entities, *schema.relations])
    for annotation in (each for graph in drawn.values() for each in graph.annotations()):
        annotation.type = names[annotation.type]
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
