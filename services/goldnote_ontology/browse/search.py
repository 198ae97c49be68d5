"""Type-ahead search: a code, then terms whose words start as typed, then near misses."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from goldnote.encoder import Encoder
from goldnote.tagging import term_key
from goldnote_ontology.index.columns import Ints, Mask
from goldnote_ontology.index.whole import Index
from goldnote_ontology.index.words import IGNORED, stem
from goldnote_ontology.mapping.mapper import Hit, map_mentions

_WORDS = 8


def search(
    text: str, index: Index, encoder: Encoder | None, limit: int, scope: Mask | None
) -> list[Hit]:
    def near_misses() -> Iterator[Hit]:
        yield from map_mentions([(text, None)], index, encoder, limit, scope=scope)[0]

    hits: dict[str, Hit] = {}
    for hit in chain(
        _by_code(text, index, scope), _by_prefix(text, index, limit, scope), near_misses()
    ):
        hits.setdefault(hit.code, hit)
        if len(hits) == limit:
            break
    return list(hits.values())


def starting(text: str, index: Index) -> Mask:
    """The entries that have, for each word of the text, a word that starts with it."""
    words, postings = index.lexicon.words, index.spelling.word_entries
    *whole, last = term_key(text).split()[:_WORDS] or [""]
    typed = [word for word in whole if word not in IGNORED]
    if last not in IGNORED or not typed:
        typed.append(last)
    found = np.ones(postings.shape[1], bool)
    for word in typed:
        has = np.zeros_like(found)
        for form in {word, stem(word)}:
            first, end = _range(words, form)
            has[postings.indices[postings.indptr[first] : postings.indptr[end]]] = True
        found &= has
    return found


def _range(ordered: Sequence[str], prefix: str) -> tuple[int, int]:
    return bisect_left(ordered, prefix), bisect_left(ordered, prefix + "\U0010ffff")


def _by_code(text: str, index: Index, scope: Mask | None) -> Iterator[Hit]:
    terminology = index.terminology
    concept = terminology.find(text)
    if (
        concept is not None
        and not terminology.obsolete[concept]
        and (scope is None or scope[concept])
    ):
        name = terminology.name(concept)
        yield Hit(terminology.codes[concept], name, 1, name, "code")


def _by_prefix(text: str, index: Index, limit: int, scope: Mask | None) -> Iterator[Hit]:
    """Shortest first, and a term that starts as typed before one that has the words further in."""
    lexicon, terminology = index.lexicon, index.terminology
    if not (key := term_key(text)):
        return
    first, end = _range(lexicon.keys, key)
    rows = lexicon.key_terms
    leading = rows.indices[rows.indptr[first] : rows.indptr[end]]

    def hits(terms: Ints, entries: Ints) -> Iterator[Hit]:
        chosen = np.arange(len(entries))
        if scope is not None:
            chosen = chosen[scope[lexicon.entry_concept[entries]]]
        sizes = index.entry_sizes[entries[chosen]]
        if len(chosen) > 8 * limit:
            shortest = np.argpartition(sizes, 8 * limit)[: 8 * limit]
            chosen, sizes = chosen[shortest], sizes[shortest]
        for term in terms[chosen[np.lexsort((chosen, sizes))]].tolist():
            concept, matched = lexicon.concept_of(term), terminology.terms[term]
            share = round(0.5 + 0.45 * min(1, len(key) / len(term_key(matched))), 4)
            yield Hit(
                terminology.codes[concept], terminology.name(concept), share, matched, "prefix"
            )

    exact = np.array(lexicon.exact(key), np.int32)
    for terms in (exact, leading):
        yield from hits(terms, lexicon.term_entry[terms])
    entries = np.flatnonzero(starting(text, index))
    yield from hits(lexicon.entry_term[entries], entries)
