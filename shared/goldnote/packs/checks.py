"""A name that a pack misspells would match nothing, silently. These checks refuse it instead."""

from collections.abc import Collection, Iterable
from typing import get_args

from goldnote.clinical.context import Experiencer, Polarity, Temporality
from goldnote.clinical.labels import Condition
from goldnote.clinical.rules import Rules
from goldnote.errors import Invalid
from goldnote.graph import Graph
from goldnote.schema import Schema


def _known(place: str, what: str, used: Iterable[str | None], declared: Collection[str]) -> None:
    for name in used:
        if name and name not in declared:
            raise Invalid(f"{place}: there is no {what} {name}. Declare it, or fix the name.")


def check_rules(rules: Rules) -> None:
    schema = rules.definition
    types, relations = schema.entity_types, schema.relation_types
    for term in rules.terms:
        place = f"lexicon.yaml > {term.group} > {term.name}"
        _known(place, "entity type", [term.type], types)
        _known(place, "attribute", term.attributes, schema.attributes_of(term.type or ""))
    _known("pack.yaml", "section", rules.annotate, rules.sections.types)
    _known("pack.yaml", "entity type", [*rules.certainty.values(), *rules.context], types)
    _known("pack.yaml", "entity type", rules.ending, types)
    _known("pack.yaml", "relation", [rules.certainty_follows], relations)
    if sites := rules.sites:
        _known("pack.yaml", "relation", [sites.relation], relations)
        _known("pack.yaml", "entity type", sites.findings + sites.stand_ins + sites.places, types)
    if summary := rules.summary:
        groups = {term.group for term in rules.terms}
        _known("pack.yaml", "lexicon group", summary.where + summary.what, groups)
    _known("labels.yaml", "label", rules.labels, {label.name for label in schema.labels})
    for name, rule in rules.labels.items():
        _known(f"labels.yaml > {name}", "entity type", rule.names, types)
        for number, case in enumerate(rule.cases, 1):
            place = f"labels.yaml > {name} > case {number}"
            if (case.value is None) == (case.take is None):
                raise Invalid(f"{place}: give either value or take.")
            for condition in (case, *case.also, *case.unless):
                _check_condition(place, condition, rules)


def _check_condition(place: str, condition: Condition, rules: Rules) -> None:
    types = condition.type + condition.at + condition.not_at
    _known(place, "entity type", types, rules.definition.entity_types)
    _known(place, "term", condition.term, {term.name for term in rules.terms})
    _known(place, "section", condition.section + condition.not_section, rules.sections.types)
    _known(place, "polarity", condition.polarity, ("any", *get_args(Polarity)))
    _known(place, "temporality", condition.temporality, ("any", *get_args(Temporality)))
    _known(place, "experiencer", condition.experiencer, ("any", *get_args(Experiencer)))


def check_example(graph: Graph, schema: Schema, place: str) -> None:
    types = {entity.id: entity.type for entity in graph.entities}
    _known(place, "entity type", types.values(), schema.entity_types)
    for entity in graph.entities:
        _known(place, "attribute", entity.attributes, schema.attributes_of(entity.type))
    for relation in graph.relations:
        source, target = types[relation.source], types[relation.target]
        if not schema.allows(relation.type, source, target):
            raise Invalid(f"{place}: the schema has no {relation.type} from {source} to {target}.")
