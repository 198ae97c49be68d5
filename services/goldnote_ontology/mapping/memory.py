"""The mappings that a project has confirmed, as the ranking uses them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from rapidfuzz import fuzz, process

from goldnote.tagging import term_key
from goldnote_ontology.index.terminology import Terminology
from goldnote_ontology.index.words import Stemmer, capitals
from goldnote_ontology.mapping.abbreviations import expand

_LONGEST = 200
_NEAR = 70
_NEIGHBOURS = 8


def phrase_key(text: str, bag: Iterable[str]) -> str:
    """Word order and case do not count, except that `ALL` is not `all`."""
    loud = capitals(text)
    return " ".join([word.upper() if word in loud else word for word in bag])


def keys_of(mention: str, context: str, stemmer: Stemmer) -> set[str]:
    """What confirming a mention teaches: the phrase as written, and as its document spells it."""
    mention = " ".join(mention.split())
    forms = (mention, expand(mention, context, lambda _: None) or "")
    keys = {phrase_key(form, stemmer.bag(term_key(form))) for form in forms}
    return {key for key in keys if 0 < len(key) <= _LONGEST}


class Memory:
    def __init__(self, confirmed: Iterable[tuple[str, str, int]], terminology: Terminology) -> None:
        """Takes each phrase's key with a code that it was mapped to, and in how many documents."""
        self.votes: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self.used = np.zeros(len(terminology.codes), bool)
        for key, code, count in confirmed:
            for concept in terminology.find_all(code):
                if not terminology.obsolete[concept]:
                    self.votes[key][concept] += count
                    self.used[concept] = True
        self._keys = sorted(self.votes)

    def near(self, key: str) -> Iterator[tuple[int, float]]:
        """The concepts of similar phrases, each with a likeness from 0 to 1."""
        found = process.extract(
            key, self._keys, scorer=fuzz.ratio, score_cutoff=_NEAR, limit=_NEIGHBOURS
        )
        for other, ratio, _ in found:
            for concept in self.votes[other]:
                yield concept, (ratio - _NEAR) / (100 - _NEAR)
