"""A mention as it is searched for: abbreviations spelt out, and its known concepts noted."""

import re
from dataclasses import dataclass
from functools import lru_cache

from goldnote.tagging import is_abbreviation, term_key
from goldnote_ontology.index.whole import Index
from goldnote_ontology.index.words import Stemmer, initials, stem
from goldnote_ontology.mapping.abbreviations import expand, spells

_WORDS = 32
_SEARCHED = 20_000
_TERMS = 30
_SHORTEST = 6
_HYPHENATED = re.compile(r"\b([a-z]+)-([a-z]+)")
_JOINED = re.compile(r"\s*(?:,\s*)?(?:\band/or\b|\band\b|\bor\b|/|,)\s*")


@dataclass(frozen=True, slots=True)
class Query:
    written: str
    text: str
    key: str
    bag: tuple[str, ...]

    @property
    def expanded(self) -> bool:
        return self.text != self.written


class Reader:
    """Reads one batch of mentions, working on each document only once."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self.stemmer = Stemmer()
        self._tags = lru_cache(None)(self._tag)
        self._query = lru_cache(None)(self._make)
        self._lower = lru_cache(None)(lambda text: text[:_SEARCHED].lower())
        self._terms = lru_cache(None)(self._searched_terms)
        self.read = lru_cache(None)(self._read)

    def _read(self, mention: str, context: str | None) -> Query:
        mention = " ".join(mention.split())
        text = None
        if context:
            text = expand(mention, context, self._last_term) or self._implied(mention, context)
        return self._query(mention, text or mention)

    def names(self, context: str, code: str) -> bool:
        """Whether a document has one of a concept's terms. Tagging it would take far longer."""
        text = self._lower(context)
        return any(term in text for term in self._terms(code))

    def _searched_terms(self, code: str) -> list[str]:
        terminology = self._index.terminology
        concept = terminology.require(code)
        terms = [terminology.name(concept), *terminology.synonyms(concept)][:_TERMS]
        return [term.lower() for term in terms if len(term) >= _SHORTEST]

    def _make(self, written: str, text: str) -> Query:
        key = term_key(text)
        if " " in key and not self._index.lexicon.exact(key):
            key = key.replace(" ", "") if is_abbreviation(text) else self._joined(key, text)
        return Query(written, text, key, self.stemmer.bag(key)[:_WORDS])

    def _joined(self, key: str, text: str) -> str:
        """`Sacro-iliitis` is one word, if the terminology has that and lacks a half of it."""
        known = self._index.lexicon.word_number
        for halves in _HYPHENATED.findall(text.lower()):
            whole = "".join(halves)
            if known(stem(whole)) >= 0 and min(known(stem(half)) for half in halves) < 0:
                key = key.replace(" ".join(halves), whole)
        return key

    def _tag(self, text: str) -> list[tuple[int, int, int]]:
        return list(self._index.lexicon.tag(text, self._index.terminology, None))

    def _last_term(self, phrase: str) -> str | None:
        tags = self._tags(phrase)
        return phrase[tags[-1][0] :] if tags and tags[-1][1] == len(phrase) else None

    def _implied(self, mention: str, context: str) -> str | None:
        """With no definition, a term elsewhere in the document may be what an acronym means."""
        if not is_abbreviation(mention):
            return None
        lexicon, key = self._index.lexicon, term_key(mention)
        listed = {lexicon.concept_of(term) for term in lexicon.exact(key)}
        if len(listed) == 1:
            return None
        letters = mention.removesuffix("s").lower().replace(".", "").replace("-", "")
        loose = None
        for start, end, concept in self._tags(context[:_SEARCHED]):
            found = " ".join(context[start:end].split())
            if is_abbreviation(found):
                continue
            if concept in listed or initials(term_key(found)) == letters:
                return found
            if not listed and len(letters) > 2 and " " in found and spells(letters, found):
                loose = loose or found
        return loose


def conjuncts(text: str) -> list[str]:
    """`Breast and ovarian cancer` may name `breast cancer` and `ovarian cancer`."""
    *firsts, last = parts = [part.split() for part in _JOINED.split(text) if part] or [[]]
    if not firsts or len(parts) > 6:
        return []
    shared_end = [[*first, *last[at:]] for first in firsts for at in range(1, min(len(last), 5))]
    shared_start = [[*parts[0][:-1], *part] for part in parts[1:]]
    return [" ".join(words) for words in (*shared_end, *shared_start, *parts)]
