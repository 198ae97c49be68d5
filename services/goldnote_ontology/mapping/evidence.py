"""Gather each query's candidate entries, and what speaks for each of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from goldnote.encoder import Encoder
from goldnote.tagging import is_abbreviation, term_key
from goldnote_ontology.index.columns import Floats, Ints, Mask
from goldnote_ontology.index.meaning import phrase, quantise
from goldnote_ontology.index.spelling import Words
from goldnote_ontology.index.whole import Index
from goldnote_ontology.index.words import Stemmer
from goldnote_ontology.mapping.memory import Memory, phrase_key
from goldnote_ontology.mapping.query import Query, conjuncts

_BY_SPELLING = 20
_TWIN = 0.8
_BY_MEANING = 16
_BY_INITIALS = 50
_CONCEPT_ENTRIES = 8
_NOTES = ("exact", "initials", "short", "part", "confirmed", "near")


@dataclass
class Evidence:
    """One row for each pair of a query and an entry, sorted by both."""

    queries: Ints
    entries: Ints
    concepts: Ints
    signs: dict[str, Floats]


def gather(
    queries: Sequence[Query],
    index: Index,
    encoder: Encoder | None,
    memory: Memory | None,
    scope: Mask | None,
    limit: int,
) -> Evidence:
    lexicon, meaning = index.lexicon, index.meaning if encoder else None
    size = len(lexicon.entry_term)
    allowed = None if scope is None else scope[lexicon.entry_concept]
    words = Words([query.bag for query in queries], lexicon, index.spelling)
    noted: defaultdict[str, dict[int, float]] = defaultdict(dict)
    stemmer = Stemmer()
    for number, query in enumerate(queries):
        for note, entry, value in _notes(query, index, memory, stemmer):
            if allowed is None or allowed[entry]:
                pair = number * size + entry
                noted[note][pair] = max(value, noted[note].get(pair, 0))
    rows, entries, likeness = words.search(max(_BY_SPELLING, 3 * limit), allowed)
    found = [rows.astype(np.int64) * size + entries]
    found += [np.fromiter(pairs, np.int64) for pairs in noted.values()]

    if meaning and encoder:
        vectors = np.zeros((len(queries), meaning.vectors.shape[1]), np.int8)
        # An entry with all but the same words lends its vector. That spares most of the encoder's
        # work, and a misspelt word would only mislead it.
        close = np.flatnonzero(likeness >= _TWIN)
        close = close[np.lexsort((-entries[close], likeness[close]))]
        vectors[rows[close]] = meaning.vectors[entries[close]]
        if new := sorted(set(range(len(queries))) - set(rows[close].tolist())):
            vectors[new] = quantise(
                encoder.pooled([phrase(queries[number].text) for number in new])
            )
        rows, entries = meaning.search(vectors, max(_BY_MEANING, 2 * limit), allowed)
        found.append(rows * size + entries)

    pairs = np.unique(np.concatenate(found))
    rows, entries = np.divmod(pairs, size)
    concepts = lexicon.entry_concept[entries]
    if not len(pairs):
        return Evidence(rows, entries, concepts, {})
    fresh = np.diff(rows * len(index.terminology.codes) + concepts, prepend=-1) != 0
    firsts, groups = np.flatnonzero(fresh), np.cumsum(fresh) - 1
    signs = words.compare(rows, entries, firsts[groups])
    signs["both"] = signs["said"] * signs["meant"]
    if meaning:
        signs["cosine"], fitted = meaning.compare(vectors, rows, entries)
    else:
        signs["cosine"] = fitted = 0.2 + 0.4 * (signs["said"] + signs["meant"])
    for name, each in {
        "cosine": signs["cosine"],
        "fitted": fitted,
        "meant": signs["meant"],
    }.items():
        signs[f"best_{name}"] = np.maximum.reduceat(each, firsts)[groups]
    signs["covered"] = signs["anywhere"] * signs["best_meant"]

    def real(word: str) -> bool:
        return lexicon.word_number(word) >= 0 or bool(encoder and encoder.knows(word))

    signs["real"] = np.array([all(map(real, query.bag)) for query in queries])[rows]
    signs["preferred"] = lexicon.term_entry[index.terminology.starts[concepts]] == entries
    signs["forms"] = np.log(index.entry_forms[entries])
    signs["used"] = memory.used[concepts] if memory else np.zeros(len(pairs))
    for note in _NOTES:
        signs[note] = np.zeros(len(pairs), np.float32)
        signs[note][np.searchsorted(pairs, list(noted[note]))] = list(noted[note].values())
    for note in ("short", "confirmed", "near"):
        signs[note] = np.maximum.reduceat(signs[note], firsts)[groups]
    return Evidence(rows, entries, concepts, signs)


def _notes(
    query: Query, index: Index, memory: Memory | None, stemmer: Stemmer
) -> Iterator[tuple[str, int, float]]:
    """The entries that a direct look-up finds, and how."""
    lexicon, terms = index.lexicon, index.terminology.terms

    def of_concept(note: str, concept: int, value: float) -> Iterator[tuple[str, int, float]]:
        start, end = index.concept_entries[concept : concept + 2].tolist()
        return ((note, entry, value) for entry in range(start, min(end, start + _CONCEPT_ENTRIES)))

    short, exact = is_abbreviation(query.text), lexicon.exact(query.key)
    acronym = short and len(lexicon.with_initials(query.key))
    for term in exact:
        # `MAP` is `Map` only where it can be nothing else.
        if not acronym or terms[term].isupper() or is_abbreviation(terms[term]):
            yield "exact", int(lexicon.term_entry[term]), 1 + (short and terms[term] == query.text)
    if short:
        letters = query.key[:-1] if query.text.endswith("s") else query.key
        entries = lexicon.with_initials(letters.replace(" ", ""))
        richest = np.argsort(-index.concept_terms[lexicon.entry_concept[entries]], kind="stable")
        yield from (("initials", entry, 1) for entry in entries[richest[:_BY_INITIALS]].tolist())
    elif not exact:
        for part in conjuncts(query.text):
            for term in lexicon.exact(term_key(part)):
                yield "part", int(lexicon.term_entry[term]), 1
    if query.expanded:
        written = term_key(query.written)
        for term in lexicon.exact(written):
            yield from of_concept("short", lexicon.concept_of(term), 1)
        if memory:
            for concept in memory.votes.get(phrase_key(query.written, stemmer.bag(written)), ()):
                yield from of_concept("short", concept, 2)
    if memory:
        key = phrase_key(query.text, query.bag)
        if votes := memory.votes.get(key):
            for concept, count in votes.items():
                yield from of_concept("confirmed", concept, count / votes.total())
        if not short:
            for concept, likeness in memory.near(key):
                yield from of_concept("near", concept, likeness)
