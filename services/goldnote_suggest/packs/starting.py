"""What a pack adds to a project's training."""

from collections.abc import Iterable
from dataclasses import dataclass

from goldnote.api.documents_layers import Coverage
from goldnote.clinical.renaming import Changes, Renaming
from goldnote.clinical.rules import Rules
from goldnote.graph import Graph
from goldnote.packs import Pack
from goldnote.schema import Schema
from goldnote.templates import Templates, WordList
from goldnote_suggest.sections.learning import learn
from goldnote_suggest.training.examples import Example, Settings, generate

# A network that knows only a pack's sentences is sure of too much. Real documents cure that.
_ENOUGH = 5
_EARNED_TRUST = 0.5


@dataclass
class Start:
    examples: list[Example]
    templates: Templates
    rules: Rules
    # The pack's sentences are among `examples`, so the project's own templates set their count.
    generated: int | None = None


def start(
    pack: Pack, schema: Schema, own: Templates, reports: Iterable[tuple[str, Graph | None]]
) -> Start:
    """`schema` and `own` are the project's. Its `reports` teach the section classifier."""
    rules = pack.rules.fitted(schema)
    names = rules.names
    whole = Coverage(sections=[], labels=[])
    examples = [Example(text, graph, whole, generated=True) for text, graph in pack.examples()]
    if pack.manifest.generated:
        settings = Settings(generated=pack.manifest.generated)
        examples += generate(pack.templates, pack.schema, settings)
    back = names.reverse(pack.schema)
    reports = [(text, graph and back.apply(graph)) for text, graph in reports]
    annotated = sum(bool(graph and graph.entities) for _, graph in reports)
    if annotated >= _ENOUGH or own.templates or own.terms:
        rules.trust = min(rules.trust, _EARNED_TRUST)
    rules = learn(rules, reports, [each.text for each in examples if each.graph.entities])
    # The pack's sentences say nothing of the types that the project has added.
    coverage = Coverage(
        entities=_now(pack.schema.entity_types, names.entities),
        relations=_now(pack.schema.relation_types, names.relations),
        sections=[],
        labels=[],
    )
    examples = [Example(e.text, names.apply(e.graph), coverage, generated=True) for e in examples]
    return Start(examples, _merged(pack.templates, own, names), rules)


def _now(types: Iterable[str], changes: Changes) -> list[str]:
    return sorted({name for each in types if (name := changes.get(each, each))})


def _merged(packed: Templates, own: Templates, names: Renaming) -> Templates:
    """The project's templates, with the pack's terms and plain words, which become features."""
    lists = {
        f"pack {name}": WordList(items=[*plain])
        for name, each in packed.lists.items()
        if (plain := [item for item in each.entries() if not {"{", "["} & set(item.text)])
    }
    terms = dict(own.terms)
    for kind, each in packed.terms.items():
        if name := names.entities.get(kind, kind):
            known = terms.get(name, WordList())
            terms[name] = known.model_copy(update={"items": [*known.items, *each.items]})
    return own.model_copy(update={"lists": lists | own.lists, "terms": terms})
