"""The current concepts' terms, laid out for exact look-up, tagging and ranking."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from scipy import sparse

from goldnote.errors import Invalid
from goldnote.tagging import find_terms, is_abbreviation, term_key
from goldnote_ontology.index.columns import Columns, Ints, Mask, Progress, links, row
from goldnote_ontology.index.terminology import Terminology
from goldnote_ontology.index.words import Stemmer, initials

_CAPITALISED_LIST = 0.95


@dataclass(eq=False)
class Lexicon(Columns):
    """An entry stands for all of one concept's terms that have the same bag of words.

    Terminologies repeat a term in many word orders, so this leaves far less to embed and rank.
    """

    keys: Sequence[str]
    key_terms: sparse.csr_array
    term_entry: Ints
    words: Sequence[str]
    entry_words: sparse.csr_array
    entry_term: Ints
    entry_concept: Ints
    entry_abbreviation: Mask
    entry_initials: Ints
    initials_order: Ints
    capitalised: bool

    @classmethod
    def build(cls, terminology: Terminology, progress: Progress) -> "Lexicon":
        terms, stemmer = terminology.terms, Stemmer()
        term_keys = [""] * len(terms)
        term_entry = np.full(len(terms), -1, np.int32)
        bags: list[tuple[str, ...]] = []
        chosen: list[int] = []
        concepts: list[int] = []
        obsolete = terminology.obsolete.tolist()
        for concept, (start, end) in enumerate(pairwise(terminology.starts.tolist())):
            if concept % 1000 == 0:
                progress(start, len(terms))
            entries: dict[tuple[str, ...], int] = {}
            for term in () if obsolete[concept] else range(start, end):
                if not (key := term_key(terms[term])):
                    continue
                bag = stemmer.bag(key)
                entry = entries.setdefault(bag, len(bags))
                if entry == len(bags):
                    bags.append(bag)
                    chosen.append(term)
                    concepts.append(concept)
                elif _plainness(terms[term]) > _plainness(terms[chosen[entry]]):
                    chosen[entry] = term
                term_keys[term], term_entry[term] = key, entry

        if not bags:
            raise Invalid("The file has no current term with a letter or digit in it.")
        keys = sorted(set(term_keys) - {""})
        numbers = {key: number for number, key in enumerate(keys)}
        keyed = [(numbers[key], term) for term, key in enumerate(term_keys) if key]
        words = sorted(set(chain.from_iterable(bags)))
        numbers = {word: number for number, word in enumerate(words)}
        columns = np.fromiter(map(numbers.__getitem__, chain.from_iterable(bags)), np.int32)
        starts = np.cumsum([0, *map(len, bags)], dtype=np.int32)
        packed = np.array([initials(term_keys[term]) for term in chosen], "S8").view(np.int64)
        capitalised = sum(map(str.isupper, terms)) > _CAPITALISED_LIST * len(terms) and any(
            " " in term for term in terms
        )
        return cls(
            keys=keys,
            key_terms=links(keyed, (len(keys), len(terms))),
            term_entry=term_entry,
            words=words,
            entry_words=sparse.csr_array(
                (np.ones(len(columns), np.float32), columns, starts), (len(bags), len(words))
            ),
            entry_term=np.array(chosen, np.int32),
            entry_concept=np.array(concepts, np.int32),
            entry_abbreviation=np.array(
                [is_abbreviation(_cased(terms[term], capitalised)) for term in chosen], bool
            ),
            entry_initials=packed,
            initials_order=np.argsort(packed, kind="stable"),
            capitalised=capitalised,
        )

    def exact(self, key: str) -> list[int]:
        """The terms that have this key."""
        at = bisect_left(self.keys, key)
        return row(self.key_terms, at) if key in self.keys[at : at + 1] else []

    def concept_of(self, term: int) -> int:
        return int(self.entry_concept[self.term_entry[term]])

    def word_number(self, word: str) -> int:
        """-1 for a word that no term has."""
        at = bisect_left(self.words, word)
        return at if word in self.words[at : at + 1] else -1

    def with_initials(self, letters: str) -> Ints:
        if not (letters.isascii() and 2 <= len(letters) <= 8):
            return self.initials_order[:0]
        packed = np.array([letters], "S8").view(np.int64)[0]
        ends = np.searchsorted(
            self.entry_initials, [packed, packed + 1], sorter=self.initials_order
        )
        return self.initials_order[ends[0] : ends[1]]

    def tag(
        self, text: str, terminology: Terminology, scope: Mask | None
    ) -> Iterator[tuple[int, int, int]]:
        """Start, end and concept. A term of several concepts goes to one that prefers it."""

        def entries(key: int) -> Iterator[tuple[str, tuple[bool, int]]]:
            for term in row(self.key_terms, key):
                concept = self.concept_of(term)
                if scope is None or scope[concept]:
                    written = _cased(terminology.terms[term], self.capitalised)
                    yield written, (term != terminology.starts[concept], concept)

        for start, end, values in find_terms(text, self.keys, entries):
            yield start, end, min(values)[1]


def _plainness(term: str) -> tuple[bool, bool]:
    return "," not in term, not term.isupper()


def _cased(term: str, capitalised: bool) -> str:
    """In a list that is all capitals, only the shortest terms are taken for abbreviations."""
    return term.lower() if capitalised and len(term) > 3 else term
