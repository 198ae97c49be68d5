"""Rank an ontology's concepts for mentions. A mention's answer never depends on its batch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from goldnote.api.ontology import Reason
from goldnote.encoder import Encoder
from goldnote.tagging import term_key
from goldnote_ontology.index.columns import Mask
from goldnote_ontology.index.whole import Index
from goldnote_ontology.index.words import ORDINARY, capitals
from goldnote_ontology.mapping import fusion
from goldnote_ontology.mapping.evidence import Evidence, gather
from goldnote_ontology.mapping.memory import Memory
from goldnote_ontology.mapping.query import Query, Reader

# Bounds the tables that set a batch's words against the ontology's.
_BATCH_WORDS = 1_500
_RIVALS = 5
_TOPIC = 0.08
_REASONS: tuple[Reason, ...] = ("confirmed", "exact", "abbreviation", "part", "spelling", "meaning")


@dataclass
class Hit:
    """A `ConceptHit` that is quick to make. With slots, it would be slower to write as JSON."""

    code: str
    term: str
    score: float
    matched: str
    reason: Reason
    expansion: str | None = None


def map_mentions(
    mentions: Sequence[tuple[str, str | None]],
    index: Index,
    encoder: Encoder | None,
    limit: int = 5,
    memory: Memory | None = None,
    scope: Mask | None = None,
) -> list[list[Hit]]:
    """Takes each mention's text and context. With no `encoder`, only spelling is searched."""
    reader, asked = Reader(index), max(limit, _RIVALS)
    queries = [reader.read(text, context) for text, context in mentions]
    answers: dict[Query, list[Hit]] = {query: [] for query in queries}
    batches: list[list[Query]] = [[]]
    words = 0
    for query in filter(lambda query: query.bag, answers):
        if (words := words + len(query.bag) * max(1, limit // 10)) > _BATCH_WORDS:
            batches.append([])
            words = 0
        batches[-1].append(query)
    for batch in filter(None, batches):
        evidence = gather(batch, index, encoder, memory, scope, limit)
        if evidence.signs:
            answers.update(zip(batch, _rank(batch, evidence, index, asked), strict=True))
    return [
        _favour_topics(answers[query], context, reader)[:limit]
        for query, (_, context) in zip(queries, mentions, strict=True)
    ]


def _favour_topics(hits: list[Hit], context: str | None, reader: Reader) -> list[Hit]:
    """In a close call, a concept that the document names is the likelier one."""
    if (
        not context
        or len(hits) < 2
        or not hits[0].score < min(fusion.EXACT, hits[1].score + _TOPIC)
    ):
        return hits
    raised = [
        replace(hit, score=round(min(hit.score + _TOPIC, fusion.EXACT), 4))
        if hit.score + _TOPIC > hits[0].score and reader.names(context, hit.code)
        else hit
        for hit in hits
    ]
    return sorted(raised, key=lambda hit: -hit.score)


def _rank(
    queries: Sequence[Query], evidence: Evidence, index: Index, limit: int
) -> list[list[Hit]]:
    terminology, lexicon, signs = index.terminology, index.lexicon, evidence.signs
    scores = fusion.score(signs)
    # An abbreviation is matched whole or not at all: `ADH` is no near miss for `ADR`.
    chosen = signs["confirmed"] + signs["exact"] + signs["short"] > 0
    scores[lexicon.entry_abbreviation[evidence.entries] & (signs["meant"] < 0.999) & ~chosen] = 0
    reasons = np.argmax(
        [
            signs["confirmed"] > 0,
            signs["exact"] > 0,
            signs["initials"] > 0,
            signs["part"] > 0,
            (signs["both"] >= 0.5) | (index.meaning is None),
            np.full(len(scores), True),
        ],
        axis=0,
    )
    order = np.lexsort((-signs["cosine"], -scores, evidence.queries))
    order = order[scores[order] > 0]
    ends = np.searchsorted(evidence.queries[order], np.arange(len(queries) + 1)).tolist()
    concepts = evidence.concepts[order].tolist()
    terms = lexicon.entry_term[evidence.entries[order]].tolist()
    rounded, whys = scores[order].round(4).tolist(), reasons[order].tolist()

    results = []
    for number, query in enumerate(queries):
        hits: dict[int, Hit] = {}
        everyday = ORDINARY.intersection(query.key.split())
        everyday = everyday and everyday - capitals(query.text)
        expansion = query.text if query.expanded else None
        for at in range(ends[number], ends[number + 1]):
            if (concept := concepts[at]) in hits:
                continue
            matched, reason = terminology.terms[terms[at]], _REASONS[whys[at]]
            if everyday and reason != "confirmed" and _mistaken(query, everyday, matched, index):
                continue
            if expansion and reason == "exact":
                reason = "abbreviation"
            code = terminology.codes[concept]
            hits[concept] = Hit(
                code, terminology.name(concept), rounded[at], matched, reason, expansion
            )
            if len(hits) == limit:
                break
        results.append(list(hits.values()))
    return results


def _mistaken(query: Query, everyday: frozenset[str], term: str, index: Index) -> bool:
    """Whether the term has as an abbreviation what the mention has as an everyday word."""
    if everyday.isdisjoint(capitals(term)):
        return False
    if " " not in query.key:
        return not (index.lexicon.capitalised and " " in term)
    return " " not in term or (not term.isupper() and term_key(term) != query.key)
