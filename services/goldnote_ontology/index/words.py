"""A term as a bag of words, in which order, plurals and British spelling do not count."""

import json
import re
from functools import lru_cache
from pathlib import Path

_ENGLISH = json.loads(Path(__file__).with_name("english.json").read_bytes())
IGNORED = frozenset(_ENGLISH["ignored"])
# Everyday words, which in lower case are never the abbreviation that is spelt like them.
ORDINARY = frozenset(Path(__file__).with_name("ordinary.txt").read_text().split())
_CAPITALS = re.compile(r"\b[A-Z]{2,5}(?=s?\b)")
# `Non-syndromic` is one word, and must not match `syndromic`.
_PREFIX = re.compile(rf"\b({'|'.join(_ENGLISH['prefixes'])}) ")
_SAME = {form: word for word, forms in _ENGLISH["same"].items() for form in forms}
_SPELLINGS = [(re.compile(pattern), written) for pattern, written in _ENGLISH["spellings"]]
_ANY_SPELLING = re.compile("|".join(pattern for pattern, _ in _ENGLISH["spellings"]))


def stem(word: str) -> str:
    if word in _SAME:
        return str(_SAME[word])
    if _ANY_SPELLING.search(word):
        for pattern, written in _SPELLINGS:
            word = pattern.sub(written, word)
    return word


class Stemmer:
    """Remembers words only while it lives, since those of a mention may be a patient's."""

    def __init__(self) -> None:
        self._stem = lru_cache(None)(stem)

    def bag(self, key: str) -> tuple[str, ...]:
        words = _PREFIX.sub(r"\1", key).split()
        return tuple(sorted({self._stem(w) for w in words if w not in IGNORED} or set(words)))


def capitals(text: str) -> set[str]:
    """The everyday words that a text writes in capitals."""
    return {word.lower() for word in _CAPITALS.findall(text)} & ORDINARY


def initials(key: str) -> str:
    """What an acronym of the term would be; empty where none is likely."""
    letters = "".join([word[0] for word in key.split() if word not in IGNORED])
    return letters if 2 <= len(letters) <= 8 and letters.isascii() else ""
