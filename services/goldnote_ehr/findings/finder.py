"""A graph as clinical findings: each thing said, with its site, its qualifiers and its changes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from goldnote.clinical.context import Context
from goldnote.clinical.files import Items, Written
from goldnote.clinical.mentions import Mention
from goldnote.graph import Graph, fold, quote
from goldnote.matching.polarity import polarity
from goldnote_ehr.reading import Vocabulary, knowledge

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_FINDINGS = ("condition", "observation", "medication", "device")
# A graph may join everything to everything.
_MOST_RELATED = 20


class Roles(Written):
    types: dict[str, Items]
    groups: dict[str, str]
    modifying: Items
    partial_denials: Items
    partial_changes: Items
    medication: dict[str, Items]
    units: dict[str, str]
    systems: dict[str, str]
    polarities: dict[str, tuple[int, str]]


@cache
def roles() -> Roles:
    return Roles.model_validate(knowledge(__package__, "roles.yaml"))


@dataclass
class Finding:
    mention: Mention
    role: str
    context: Context
    sites: list[Mention]
    qualifiers: list[Mention]
    changes: list[tuple[Mention, Context]]
    sentence: tuple[int, int]

    def denies_only_some(self, text: str) -> bool:
        known, words = roles(), written(text, [self.mention, *self.qualifiers]).lower().split()
        return self.context.polarity == "absent" and (
            not set(words).isdisjoint(known.partial_denials)
            or any(change.is_any(known.partial_changes) for change, _ in self.changes)
        )


def written(text: str, mentions: Iterable[Mention]) -> str:
    """Their words, in the order of the text, each once."""
    spans = [span for mention in mentions for span in mention.entity.spans]
    outer: list[tuple[int, int]] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not outer or end > outer[-1][1]:
            outer.append((start, end))
    return " ".join(quote(text, outer).split())


def find(text: str, graph: Graph, vocabulary: Vocabulary) -> list[Finding]:
    passage = vocabulary.rules.read(text, graph, vocabulary.schema)
    by_id = {mention.entity.id: mention for mention in passage.mentions}
    role = {mention: _role(mention, vocabulary) for mention in passage.mentions}
    related: dict[Mention, list[Mention]] = defaultdict(list)
    modifiers: dict[Mention, list[Mention]] = defaultdict(list)
    dependent = set()
    for relation in graph.relations:
        source, target = by_id.get(relation.source), by_id.get(relation.target)
        if not (source and target):
            continue
        if relation.type.lower() not in roles().modifying:
            related[source].append(target)
            related[target].append(source)
        elif _named(source) and not _named(target):
            # In "the tube tip", the tube is still what is there.
            modifiers[source].append(target)
            dependent.add(target)
        else:
            modifiers[target].append(source)
            dependent.add(source)

    def around(mentions: list[Mention], fits: Callable[[str], bool]) -> list[Mention]:
        found = dict.fromkeys(each for each in mentions[:_MOST_RELATED] if fits(role[each]))
        for depth in range(3):
            more = [m for each in found for m in modifiers[each][:_MOST_RELATED] if fits(role[m])]
            found |= dict.fromkeys(more[: _MOST_RELATED >> depth])
        return list(found)

    findings = []
    for mention in passage.mentions:
        if role[mention] not in _FINDINGS or mention in dependent:
            continue
        qualifiers = around(modifiers[mention], lambda it: it not in ("site", "change"))
        qualifiers += around(related[mention], lambda it: it == "detail")
        near = [n for each in (mention, *qualifiers) for n in related[each] + modifiers[each]]
        changes = [(each, passage.context(each)) for each in around(near, "change".__eq__)]
        context = passage.context(mention)
        if (stated := polarity(mention.entity)) != "present":
            context = Context._make((stated, *context[1:]))
        sites = around(near, "site".__eq__)
        sentence = passage.quote(mention)
        findings.append(
            Finding(mention, role[mention], context, sites, qualifiers, changes, sentence)
        )
    return findings


def _named(mention: Mention) -> bool:
    return bool(mention.term and mention.term.group in roles().groups)


def _role(mention: Mention, vocabulary: Vocabulary) -> str:
    schema = vocabulary.schema
    for name in schema.lineage(mention.entity.type):
        if name in schema.entity_types and (own := schema.entity_types[name].extras.get("fhir")):
            return str(own).lower()
    if role := next(filter(None, map(_role_of_type, mention.kinds)), None):
        return role
    role = roles().groups.get(mention.term.group) if mention.term else None
    return role if role and (role != "condition" or mention.entity.concepts) else "observation"


@cache
def _roles_by_word() -> dict[str, str]:
    return {word: role for role, words in roles().types.items() for word in words}


def _role_of_type(name: str) -> str | None:
    words = _WORD.findall(name)
    tried = (_roles_by_word().get(fold(word)) for word in (name, *words[-1:], *words[:1]))
    return next(filter(None, tried), None)
