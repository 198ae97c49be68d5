"""Which words stand in for one another, learnt from the terminology itself.

`Renal failure` and `Kidney failure` name one concept, which is evidence that `renal` can mean
`kidney`. `Ovary` and `ovarian` are kin by their common start.
"""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Prefix
from rapidfuzz.process import cpdist
from scipy import sparse

from goldnote_ontology.index.columns import Floats, Ints
from goldnote_ontology.index.lexicon import Lexicon

_REACH = 8
_WEAKEST = 0.35


def learn(lexicon: Lexicon) -> tuple[sparse.csr_array, Floats]:
    """How far each word may stand for another, and how often each can be left out."""
    bags, size = lexicon.entry_words, len(lexicon.words)
    words = bags.indices
    entries = np.repeat(np.arange(bags.shape[0]), np.diff(bags.indptr))
    concepts = lexicon.entry_concept[entries].astype(np.int64)
    # A bag's hash is the sum of its words' and its concept's, so a word can be taken out of it.
    random = np.random.default_rng(0)
    word_hashes = random.integers(2**63, size=size, dtype=np.uint64)
    concept_hashes = random.integers(2**63, size=concepts.max() + 1, dtype=np.uint64)
    whole = np.add.reduceat(word_hashes[words], bags.indptr[:-1])
    whole += concept_hashes[lexicon.entry_concept]
    rest = whole[entries] - word_hashes[words]

    def count(among: Ints) -> Ints:
        return np.bincount(np.unique(concepts[among] * size + words[among]) % size, minlength=size)

    # A concept with one name can show no variation, so it is no evidence against any.
    used = count(np.flatnonzero(np.bincount(lexicon.entry_concept)[concepts] > 1))
    optional = count(np.flatnonzero(np.isin(rest, whole))) / (used + 5)

    order = np.flatnonzero(np.diff(bags.indptr)[entries] > 1)
    order = order[np.argsort(rest[order], kind="stable")]
    seen = []
    for step in range(1, _REACH):
        same = rest[order[:-step]] == rest[order[step:]]
        a, b = order[:-step][same], order[step:][same]
        low, high = np.minimum(words[a], words[b]), np.maximum(words[a], words[b])
        seen.append(np.stack([low.astype(np.int64) * size + high, concepts[a]]))
    pairs, counts = np.unique(np.unique(np.hstack(seen), axis=1)[0], return_counts=True)
    a, b = np.divmod(pairs, size)
    # One concept alone is weak evidence; two common words need many.
    strength = ((counts - 0.8) / (np.sqrt(used[a] * used[b]) + 3)) ** 0.2
    plain = np.array([word.isalpha() and len(word) > 2 for word in lexicon.words])
    keep = (strength > _WEAKEST) & plain[a] & plain[b]
    swaps = sparse.csr_array((strength[keep], (a[keep], b[keep])), (size, size))
    kin = swaps.maximum(_same_start(lexicon.words, plain))
    kin = kin + kin.T + sparse.eye_array(size, format="csr")
    return kin.astype(np.float32), optional


def start_likeness(ours: Sequence[str], theirs: Sequence[str]) -> Floats:
    shared = cpdist(ours, theirs, scorer=Prefix.similarity).astype(np.float32)
    sizes = np.array([list(map(len, ours)), list(map(len, theirs))]).reshape(2, -1)
    close = (shared >= 4) & (sizes.min(axis=0) - shared <= 3) & (sizes.max(axis=0) - shared <= 5)
    likeness = 2 * shared / sizes.sum(axis=0)
    return np.where(close & (likeness > 0.6), 0.95 * likeness, 0)


def _same_start(words: Sequence[str], plain: Ints) -> sparse.csr_array:
    """Words are sorted, so those with a common start are neighbours."""
    found = sparse.csr_array((len(words), len(words)))
    for step in range(1, min(_REACH, len(words))):
        likeness = start_likeness(words[:-step], words[step:]) * plain[:-step] * plain[step:]
        found += sparse.diags_array(likeness, offsets=step, format="csr")
    found.eliminate_zeros()
    return found
