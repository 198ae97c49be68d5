"""Checking a text against words, and a graph against a pattern."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import islice

from goldnote.api.documents_search import EntityPattern, Pattern
from goldnote.graph import Value, fold
from goldnote.kit.store import Row
from goldnote.schema import Schema
from goldnote_documents.search.terms import ACCENTS, LETTER, features, plain, values, words
from goldnote_documents.versions.names import Names

_ASKED = 8
_TOKEN = re.compile(rf"(?:{LETTER}|{ACCENTS.pattern})+")


def occurrences(text: str, phrases: list[list[str]], most: int) -> list[list[tuple[int, int]]]:
    """The first places of each phrase."""
    folded = plain(text) if phrases else text
    composed = text.isascii() or (
        unicodedata.is_normalized("NFC", text) and not ACCENTS.search(text)
    )
    if not phrases or (composed and len(folded) == len(text)):
        return [[m.span() for m in islice(_finder(p).finditer(folded), most)] for p in phrases]
    # Folding moved the offsets, so each word is folded in its place.
    tokens = list(_TOKEN.finditer(text))
    read = [plain(token[0]) for token in tokens]
    return [
        [
            (tokens[at].start(), tokens[at + len(phrase) - 1].end())
            for at, word in enumerate(read)
            if word == phrase[0] and read[at : at + len(phrase)] == phrase
        ][:most]
        for phrase in phrases
    ]


def _finder(phrase: list[str]) -> re.Pattern[str]:
    # A pattern that starts with plain letters is found far sooner than one that looks behind first.
    first, *others = map(re.escape, phrase)
    rest = "".join(rf"[\W_]+{word}" for word in others)
    return re.compile(f"{first}(?<!{LETTER}{first}){rest}(?!{LETTER})")


def has_values(held: Mapping[str, Value | None], wanted: dict[str, Value]) -> bool:
    folded = {fold(name): values(value) for name, value in held.items()} if wanted else {}
    return all(values(value) <= folded.get(fold(name), set()) for name, value in wanted.items())


class EntityTest:
    def __init__(self, pattern: EntityPattern, schema: Schema, names: Names) -> None:
        self._pattern = pattern
        self._words = words(pattern.text or "")
        self._keys: set[str] = set()
        if pattern.type:
            keys = names.groups["entities"]
            name = keys.current(pattern.type)
            if name not in schema.entity_types:
                name = next((n for n in schema.entity_types if fold(n) == fold(name)), name)
            below = [each.name for each in schema.entities if name in schema.lineage(each.name)]
            self._keys = {key for each in (name, *below) for key in keys.keys(each)}

    def needs(self) -> list[set[str]]:
        pattern = self._pattern
        codes = [pattern.concept] if pattern.concept else []
        found = features(pattern.text or "", pattern.attributes, codes, pattern.flagged)
        # The index only proposes, so a long pattern loses nothing by asking it for less.
        del found[_ASKED:]
        types = {f"entities:{key}" for key in self._keys}
        if not found:
            return [types or {"entity"}]
        return [{f"{each} {feature}" for each in types} or {feature} for feature in found]

    def __call__(self, entity: Row) -> bool:
        pattern = self._pattern
        codes = (concept["code"].casefold() for concept in entity["concepts"])
        return (
            (not self._keys or entity["type"] in self._keys)
            and (entity["flagged"] or not pattern.flagged)
            and (not pattern.concept or pattern.concept.casefold() in codes)
            and (not self._words or all(occurrences(entity["text"], [self._words], 1)))
            and has_values(entity["attributes"], pattern.attributes)
        )


class GraphTest:
    def __init__(self, pattern: Pattern, schema: Schema, names: Names) -> None:
        keys = names.groups["relations"]
        self._head = EntityTest(pattern, schema, names)
        self._links = [
            (keys.keys(link.type) if link.type else set(), EntityTest(link.target, schema, names))
            for link in pattern.relations
        ]
        self._symmetric = {k for r in schema.relations if r.symmetric for k in keys.keys(r.name)}

    def needs(self) -> list[set[str]]:
        sets = [] if any(keys for keys, _ in self._links) else self._head.needs()
        for keys, target in self._links:
            if not keys:
                sets += [{"relation"}, *target.needs()]
                continue
            for end, test in (("source", self._head), ("target", target)):
                ends = ("source", "target") if keys & self._symmetric else (end,)
                sets += [
                    {f"{side} {key} {term}" for side in ends for key in keys for term in terms}
                    for terms in test.needs()
                ]
        return sets

    def find(self, graph: Row) -> list[Row]:
        found = [entity for entity in graph["entities"] if self._head(entity)]
        for keys, test in self._links if found else ():
            targets = {entity["id"] for entity in graph["entities"] if test(entity)}
            sources = set()
            for relation in graph["relations"]:
                if not keys or relation["type"] in keys:
                    if relation["target"] in targets:
                        sources.add(relation["source"])
                    if relation["type"] in self._symmetric and relation["source"] in targets:
                        sources.add(relation["target"])
            found = [entity for entity in found if entity["id"] in sources]
        return found
