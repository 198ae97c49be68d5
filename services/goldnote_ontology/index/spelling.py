"""Search by spelling: character n-grams find a word's likes, and words find the entries."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from goldnote_ontology.index import kin
from goldnote_ontology.index.columns import Columns, Floats, Ints, Mask, spread
from goldnote_ontology.index.lexicon import Lexicon

_LIKES = 12
_RARE = 2
_ANAGRAM = 0.9


def _grams(word: str) -> set[str]:
    """Its letters in order count as one more gram, since `chron` and `crohn` share no other."""
    if len(word) < 4 or not word.isalpha():
        return set()
    padded = f" {word} "
    return {padded[at : at + 3] for at in range(len(word))} | {padded[:3] + "*", _letters(word)}


def _letters(word: str) -> str:
    return f"{word[0]}={''.join(sorted(word))}"


def _gram_rows(words: Sequence[str], numbers: dict[str, int]) -> sparse.csr_array:
    rows = [sorted(numbers[gram] for gram in _grams(word) if gram in numbers) for word in words]
    sizes = np.array([len(each) for each in rows], np.int32)
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    weights = np.repeat(np.maximum(sizes, 1) ** -0.5, sizes).astype(np.float32)
    starts = np.concatenate([[0], sizes.cumsum()]).astype(np.int32)
    return sparse.csr_array((weights, columns, starts), (len(words), len(numbers)))


def _best(
    left: sparse.csr_array,
    right: sparse.csr_array,
    count: int,
    floor: float,
    scope: Mask | None = None,
) -> sparse.coo_matrix:
    """The largest products of each row, without ever holding the whole product."""
    # The library copies all that it is given, so it is given only the rows that count.
    used, columns = np.unique(left.indices, return_inverse=True)
    right = right[used]
    if scope is not None:
        right.data *= scope[right.indices]
    parts = (left.data.astype(np.float32), columns, left.indptr)
    narrow = sparse.csr_matrix(parts, (left.shape[0], len(used)))
    return sp_matmul_topn(narrow, sparse.csr_matrix(right), count, threshold=floor).tocoo()


@dataclass(eq=False)
class Spelling(Columns):
    grams: dict[str, int]
    gram_words: sparse.csr_array
    kin: sparse.csr_array
    weights: Floats
    numeric: Mask
    entry_weights: Floats
    word_entries: sparse.csr_array

    @classmethod
    def build(cls, lexicon: Lexicon) -> "Spelling":
        bags = lexicon.entry_words
        names = sorted(set(chain.from_iterable(map(_grams, lexicon.words))))
        grams = {gram: number for number, gram in enumerate(names)}
        gram_words = _gram_rows(lexicon.words, grams).T.tocsr()
        whole = np.array(["=" in name for name in names], bool)
        gram_words.data[np.repeat(whole, np.diff(gram_words.indptr))] *= 8
        related, optional = kin.learn(lexicon)
        counts = np.bincount(bags.indices, minlength=len(lexicon.words))
        weights = np.log1p(bags.shape[0] / counts) * (1 - 0.8 * optional)
        weights = weights.astype(np.float32)
        entry_weights = bags @ weights
        scaled = sparse.diags_array(entry_weights**-0.5) @ bags
        numeric = np.array([len(word) == 1 or not word.isalpha() for word in lexicon.words])
        return cls(grams, gram_words, related, weights, numeric, entry_weights, scaled.T.tocsr())


class Words:
    """A batch of bags, set against the words of one lexicon."""

    def __init__(self, bags: Sequence[Sequence[str]], lexicon: Lexicon, spelling: Spelling) -> None:
        self._lexicon, self._spelling = lexicon, spelling
        distinct = {word: None for bag in bags for word in bag}
        places = {word: place for place, word in enumerate(distinct)}
        self._words = np.array([places[word] for bag in bags for word in bag], np.int32)
        self._starts = np.cumsum([0, *map(len, bags)], dtype=np.int32)
        self._numbers = np.array([lexicon.word_number(word) for word in distinct])
        self._likes = self._find_likes(list(distinct))
        # A word weighs what its closest like does, and one with no like is as rare as can be.
        likes = self._likes
        self._weights = np.full(len(places), np.log1p(len(spelling.entry_weights)), np.float32)
        owners = np.repeat(np.arange(len(places)), np.diff(likes.indptr))
        order = np.argsort(likes.data, kind="stable")
        self._weights[owners[order]] = spelling.weights[likes.indices[order]]

    def _find_likes(self, words: list[str]) -> sparse.csr_array:
        vocabulary, spelling, numbers = self._lexicon.words, self._spelling, self._numbers
        known = np.flatnonzero(numbers >= 0)
        items, owners, _ = spread(spelling.kin.indptr, numbers[known])
        shape = (len(words), len(vocabulary))
        likes = sparse.csr_array(
            (spelling.kin.data[items], (known[owners], spelling.kin.indices[items])), shape
        )
        uses = np.diff(spelling.word_entries.indptr[[numbers, numbers + 1]], axis=0)[0]
        odd = np.flatnonzero((numbers < 0) | (uses <= _RARE))
        if not len(odd) or not spelling.grams:
            return likes
        grams = _gram_rows([words[place] for place in odd], spelling.grams)
        near = _best(grams, spelling.gram_words, _LIKES, 0.15)
        rows = odd[near.row]
        ours, theirs = [words[r] for r in rows], [vocabulary[c] for c in near.col.tolist()]
        likeness = cpdist(ours, theirs, scorer=OSA.normalized_similarity, score_cutoff=0.7)
        anagram = [_letters(a) == _letters(b) for a, b in zip(ours, theirs, strict=True)]
        likeness = np.maximum(likeness, _ANAGRAM * np.array(anagram))
        # `Abduction` is no slip for `adduction` where the terminology has both.
        likeness *= np.where(numbers[rows] < 0, 1, 0.6)
        likeness = np.maximum(likeness, kin.start_likeness(ours, theirs)).astype(np.float32)
        return likes.maximum(sparse.csr_array((likeness, (rows, near.col)), shape))

    def search(self, count: int, scope: Mask | None) -> tuple[Ints, Ints, Floats]:
        """Each bag's best entries, as pairs of bag and entry, with the cosine of their words."""
        shape = (len(self._starts) - 1, len(self._weights))
        bags = sparse.csr_array((self._weights[self._words], self._words, self._starts), shape)
        found = _best(bags @ self._likes.power(2), self._spelling.word_entries, count, 0.0, scope)
        return found.row, found.col, found.data / np.sqrt(bags.sum(axis=1))[found.row]

    def compare(self, bags: Ints, entries: Ints, groups: Ints) -> dict[str, Floats]:
        """Shares of weight for each pair; `groups` gives the first pair of its bag and concept.

        `said` is how much of the bag the entry has, and `anywhere` how much any entry of the group
        has. `meant` is how much of the entry the bag has. `stray` marks an entry with a number or
        letter that the bag lacks.
        """
        rows = self._lexicon.entry_words
        used, columns = np.unique(self._likes.indices, return_inverse=True)
        table = np.zeros((len(self._weights), len(used) + 1), np.float32)
        table[np.repeat(np.arange(len(table)), np.diff(self._likes.indptr)), columns] = (
            self._likes.data
        )
        column = np.full(rows.shape[1], len(used), np.int32)
        column[used] = np.arange(len(used))

        theirs, _, their_firsts = spread(rows.indptr, entries)
        their_words = rows.indices[theirs]
        ours, our_pair, our_firsts = spread(self._starts, bags)
        our_words = self._words[ours]
        cells, our_cell, _ = spread(np.append(their_firsts, len(theirs)), our_pair)
        likeness = table[our_words[our_cell], column[their_words][cells]]
        met = np.flatnonzero(likeness)
        our_best = np.zeros(len(ours), np.float32)
        their_best = np.zeros(len(theirs), np.float32)
        np.maximum.at(our_best, our_cell[met], likeness[met])
        np.maximum.at(their_best, cells[met], likeness[met])

        weights = self._weights[our_words]
        total = np.add.reduceat(weights, our_firsts)
        covered = np.add.reduceat(self._spelling.weights[their_words] * their_best, their_firsts)
        slots = our_firsts[groups][our_pair] + np.arange(len(ours)) - our_firsts[our_pair]
        pooled = np.zeros(len(ours), np.float32)
        np.maximum.at(pooled, slots, our_best)
        stray = (their_best == 0) & self._spelling.numeric[their_words]
        return {
            "said": np.add.reduceat(weights * our_best, our_firsts) / total,
            "meant": covered / self._spelling.entry_weights[entries],
            "anywhere": np.add.reduceat(weights * pooled[slots], our_firsts) / total,
            "stray": np.maximum.reduceat(stray, their_firsts),
        }
