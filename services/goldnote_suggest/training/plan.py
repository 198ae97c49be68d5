"""Decide a model's outputs from the schema and from what the examples hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product

from goldnote.graph import Value, fold
from goldnote.model.card import JOINED, Card, Label, Link
from goldnote.schema import Attribute, Schema
from goldnote.templates import Templates
from goldnote_suggest.training.corpus import Corpus
from goldnote_suggest.training.slots import commonest, members, plan_slots

_LONGEST = 64


def plan(corpus: Corpus, templates: Templates, entities_only: bool) -> Card:
    schema = corpus.schema
    seen = {gold.type for gold in corpus.gold}
    types = [
        each.name
        for each in schema.entities
        if each.name in seen or (each.name in templates.terms and not each.abstract)
    ]
    index = {name: at for at, name in enumerate(types)}
    sections = {
        s.type for e in corpus.examples if e.coverage.sections != [] for s in e.graph.sections
    }
    longest = max((gold.last - gold.first + 4 for gold in corpus.gold), default=0)
    overlaps = sorted({(index[a], index[b]) for a, b in _overlaps(corpus)})
    card = Card(types=types, longest=min(_LONGEST, longest), overlaps=overlaps)
    if not entities_only:
        card.slots = plan_slots(corpus, types, templates)
        card.links = list(_links(corpus, index))
        card.sections = [each.name for each in schema.sections if each.name in sections]
        card.labels = [label for declared in schema.labels for label in _labels(corpus, declared)]
    return card


def _overlaps(corpus: Corpus) -> Iterator[tuple[str, str]]:
    gold = [each for each in corpus.gold if not each.rank]
    for at, one in enumerate(gold):
        for other in gold[at + 1 : at + 30]:
            if other.first > one.last:
                break
            if (one.first, one.last, one.type) != (other.first, other.last, other.type):
                yield from ((one.type, other.type), (other.type, one.type))


def _links(corpus: Corpus, index: dict[str, int]) -> Iterator[Link]:
    """A relation is offered between types whose families it has joined, if the schema allows."""
    schema: Schema = corpus.schema
    family = {name: schema.lineage(name)[-1] for name in index}
    joined = defaultdict(set)
    values: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    written: dict[str, Value] = {}
    for gold in corpus.gold:
        for kind, target, attributes in gold.links:
            if target.row == gold.row:
                joined[kind].add((family[gold.type], family[target.type]))
                for name, value in attributes.items():
                    values[kind, name][fold(value)] += 1
                    written[fold(value)] = value
    if JOINED in joined:
        ends = [(at, at) for name, at in index.items() if (family[name],) * 2 in joined[JOINED]]
        yield Link(type=JOINED, ends=ends, symmetric=True)
    for declared in schema.relations:
        seen = joined[declared.name]
        seen |= {(b, a) for a, b in seen if declared.symmetric}
        ends = [
            (index[a], index[b])
            for a, b in product(index, repeat=2)
            if (family[a], family[b]) in seen and schema.allows(declared.name, a, b)
        ]
        if ends:
            yield Link(type=declared.name, ends=ends, symmetric=declared.symmetric)
            for attribute in declared.attributes:
                for key, _ in values[declared.name, attribute.name].most_common(20):
                    yield Link(
                        type=declared.name, ends=ends, attribute=(attribute.name, written[key])
                    )


def _labels(corpus: Corpus, declared: Attribute) -> Iterator[Label]:
    values = [
        value
        for example in corpus.examples
        if example.coverage.labels is None or declared.name in example.coverage.labels
        if (value := example.graph.labels.get(declared.name)) is not None
    ]
    if declared.multiple:
        for member in commonest([each for value in values for each in members(value)], [declared]):
            yield Label(name=declared.name, classes=[None, [str(member)]], multiple=True)
    elif values:
        yield Label(name=declared.name, classes=[None, *commonest(values, [declared])])
