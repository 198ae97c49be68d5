"""Where, how and what: the anatomy, modality and findings that tag a study's images."""

from functools import cache
from typing import TYPE_CHECKING

from pydantic import Field

from goldnote.api.packs import Summary, Tag
from goldnote.clinical.files import Items, Written, packaged
from goldnote.clinical.lexicon import Group, Lexicon, Term
from goldnote.clinical.mentions import Mention, Passage
from goldnote.graph import Graph
from goldnote.schema import Schema

if TYPE_CHECKING:
    from goldnote.clinical.rules import Rules


class SummaryRule(Written):
    where: Items = Field(description="The lexicon groups of anatomy.")
    what: Items = Field(description="The lexicon groups of findings.")
    region: str | None = Field(default=None, description="The term that every study shows.")
    modality: str | None = Field(default=None, description="For a report that names none.")


@cache
def _modalities() -> tuple[Lexicon, dict[str, Term]]:
    group = Group.model_validate(packaged("modalities.yaml"))
    terms = [Term.model_validate(written) for written in group.listed("modality")]
    return Lexicon(terms), {term.name: term for term in terms}


def summarise(
    rules: "Rules", rule: SummaryRule, text: str, graph: Graph, schema: Schema
) -> Summary:
    """Findings that are present or uncertain, and the anatomy that they lie in."""
    passage = rules.read(text, graph, schema)
    by_id = {mention.entity.id: mention for mention in passage.mentions}
    targets: dict[str, list[Mention]] = {}
    for relation in graph.relations:
        if relation.target in by_id:
            targets.setdefault(relation.source, []).append(by_id[relation.target])
    what: dict[str, Tag] = {}
    where = {term.name: _tag(term) for term in rules.terms if term.name == rule.region}
    for mention in passage.mentions:
        polarity, temporality, _ = passage.context(mention)
        term = mention.term
        if not term or term.group not in rule.what or polarity == "absent":
            continue
        if temporality == "hypothetical":
            continue
        tag = what.setdefault(term.name, _tag(term))
        tag.uncertain = polarity == "uncertain" and (tag.uncertain or not tag.spans)
        _note(tag, mention)
        for site in targets.get(mention.entity.id, ()):
            if site.term and site.term.group in rule.where:
                _note(where.setdefault(site.term.name, _tag(site.term)), site)
    for tag in where.values():
        tag.spans = sorted(set(tag.spans))
    return Summary(where=list(where.values()), how=_how(passage, rule), what=list(what.values()))


def _tag(term: Term) -> Tag:
    concept = term.concept()
    return Tag(name=term.name.replace("_", " "), concepts=[concept] if concept else [])


def _note(tag: Tag, mention: Mention) -> None:
    tag.spans.append((mention.entity.start, mention.entity.end))
    codes = {(concept.ontology, concept.code) for concept in tag.concepts}
    tag.concepts += [c for c in mention.entity.concepts if (c.ontology, c.code) not in codes]


def _how(passage: Passage, rule: SummaryRule) -> list[Tag]:
    """The modality is the study's own only in its title or technique, not in a comparison."""
    lexicon, terms = _modalities()
    reading = passage.reading
    tags: dict[str, Tag] = {}
    for sentence in reading.sentences:
        for match in lexicon.find(reading, sentence):
            span = reading.span(range(match.start, match.stop))
            if passage.section_at(span[0]) in ("Technique", "Demographics") and match.value.type:
                tags.setdefault(match.value.name, _tag(match.value)).spans.append(span)
    if not tags and rule.modality in terms:
        return [_tag(terms[rule.modality])]
    return list(tags.values())
