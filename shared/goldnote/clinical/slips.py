"""Typing slips in the words that a pack's labels hang on."""

from collections.abc import Collection, Iterator
from string import ascii_lowercase

from goldnote.clinical.reading import fold_words

# In a shorter word, another letter too often makes another word.
_SAFE_TO_CHANGE = 9


def corrections(words: Collection[str], known: Collection[str]) -> dict[str, str]:
    """The word that each slip stands for. A `known` word is never a slip."""
    right = fold_words(" ".join(words))
    found = {slip: word for word in right if len(word) < 40 for slip in _slips(word)}
    return {slip: word for slip, word in found.items() if slip not in known and slip not in right}


def _slips(word: str) -> Iterator[str]:
    """One letter lost, added, changed or out of turn. The first and last letters stay."""
    for at in range(1, len(word) - 1):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        yield before + after
        yield before + after[0] + letter + after[1:]
        for other in ascii_lowercase:
            yield before + other + letter + after
            if len(word) >= _SAFE_TO_CHANGE:
                yield before + other + after
