"""Checking a text against words, and a graph against a pattern."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from goldnote.api.documents_search import EntityPattern, Pattern
from goldnote.graph import Value, fold
from goldnote.kit.store import Row
from goldnote.schema import Schema
from goldnote_documents.search.terms import WORD, plain, values, words
from goldnote_documents.versions.names import Names


def occurrences(text: str, phrase: list[str], most: int) -> list[tuple[int, int]]:
    if text.isascii():
        lowered, joined = text.lower(), "[^a-z0-9]+".join(map(re.escape, phrase))
        if phrase[0] not in lowered:
            return []
        found = re.finditer(f"(?<![a-z0-9]){joined}(?![a-z0-9])", lowered)
        return [match.span() for match in islice(found, most)]
    tokens, size = list(WORD.finditer(text)), len(phrase)
    read = [plain(token[0]) for token in tokens]
    return [
        (tokens[at].start(), tokens[at + size - 1].end())
        for at, word in enumerate(read)
        if word == phrase[0] and read[at : at + size] == phrase
    ][:most]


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

    def needs(self) -> Iterator[set[str]]:
        if self._keys:
            yield {f"type {key}" for key in self._keys}
        yield from ({f"text {word}"} for word in self._words)
        for name, value in self._pattern.attributes.items():
            yield from ({f"attribute {fold(name)} {each}"} for each in values(value))
        if self._pattern.concept:
            yield {f"concept {self._pattern.concept.casefold()}"}
        if self._pattern.flagged:
            yield {"flag "}

    def __call__(self, entity: Row) -> bool:
        pattern = self._pattern
        codes = (concept["code"].casefold() for concept in entity["concepts"])
        return (
            (not self._keys or entity["type"] in self._keys)
            and (entity["flagged"] or not pattern.flagged)
            and (not pattern.concept or pattern.concept.casefold() in codes)
            and (not self._words or bool(occurrences(entity["text"], self._words, 1)))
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

    def needs(self) -> Iterator[set[str]]:
        yield from self._head.needs()
        for keys, target in self._links:
            if keys:
                yield {f"relation {key}" for key in keys}
            yield from target.needs()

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
