"""Concepts as the API shows them."""

from collections.abc import Iterable

import numpy as np

from goldnote.api.common import Page
from goldnote.api.ontology import (
    ConceptDetail,
    ConceptSummary,
    ConceptTerms,
    SubsetRequest,
    Tag,
    TagRequest,
)
from goldnote.errors import Invalid
from goldnote_ontology.index.columns import Ints, row
from goldnote_ontology.index.terminology import Terminology
from goldnote_ontology.index.whole import Index


def summaries(terminology: Terminology, concepts: Iterable[int]) -> list[ConceptSummary]:
    starts = terminology.children.indptr
    return [
        ConceptSummary(
            code=terminology.codes[concept],
            term=terminology.name(concept),
            obsolete=bool(terminology.obsolete[concept]),
            children=int(starts[concept + 1] - starts[concept]),
        )
        for concept in concepts
    ]


def detail(terminology: Terminology, code: str, version: str) -> ConceptDetail:
    concept = terminology.require(code)
    [summary] = summaries(terminology, [concept])
    return ConceptDetail(
        **summary.model_dump(),
        version=version,
        synonyms=terminology.synonyms(concept),
        definition=terminology.definitions.get(summary.code, ""),
        semantic_types=terminology.semantic_types(concept),
        replaced_by=terminology.replacements.get(summary.code, []),
        parents=summaries(terminology, row(terminology.parents, concept)),
    )


def children(
    terminology: Terminology, code: str | None, cursor: str | None, limit: int
) -> Page[ConceptSummary]:
    if code is None:
        found = np.flatnonzero((np.diff(terminology.parents.indptr) == 0) & ~terminology.obsolete)
        # The roots of a hierarchy come before concepts that stand alone.
        found = found[np.argsort(np.diff(terminology.children.indptr)[found] == 0, kind="stable")]
    else:
        found = np.array(
            sorted(row(terminology.children, terminology.require(code)), key=terminology.name)
        )
    shown, following = _page(found, cursor, limit)
    return Page(items=summaries(terminology, shown), next=following)


def subset(terminology: Terminology, request: SubsetRequest) -> Page[ConceptTerms]:
    scope = terminology.scope(request.root, request.semantic_types, request.codes)
    current = ~terminology.obsolete
    found = np.flatnonzero(current if scope is None else current & scope)
    shown, following = _page(found, request.cursor, request.limit)
    items = [
        ConceptTerms(
            code=terminology.codes[concept],
            term=terminology.name(concept),
            synonyms=terminology.synonyms(concept),
        )
        for concept in shown
    ]
    return Page(items=items, next=following)


def tags(index: Index, request: TagRequest) -> list[list[Tag]]:
    terminology = index.terminology
    scope = terminology.scope(request.root, request.semantic_types)
    return [
        [
            Tag(
                span=(start, end),
                code=terminology.codes[concept],
                term=terminology.name(concept),
                semantic_types=terminology.semantic_types(concept),
            )
            for start, end, concept in index.lexicon.tag(text, terminology, scope)
        ]
        for text in request.texts
    ]


def _page(concepts: Ints, cursor: str | None, limit: int) -> tuple[list[int], str | None]:
    if cursor and not (cursor.isdecimal() and len(cursor) < 12):
        raise Invalid("cursor: pass the `next` of an earlier page.")
    end = int(cursor or 0) + limit
    return concepts[end - limit : end].tolist(), str(end) if end < len(concepts) else None
