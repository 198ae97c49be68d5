"""The terms by which texts and layers are found, and the words of a query."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import pairwise

from goldnote.graph import Value, fold
from goldnote.kit.store import Row

# An underscore parts two words.
LETTER = r"[^\W_]"
ACCENTS = re.compile(r"[\u0300-\u036f]")
FLAG = "flag"
_WORD = re.compile(f"{LETTER}+")


def plain(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    bare = ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold()))
    return unicodedata.normalize("NFC", bare)


def words(text: str) -> list[str]:
    return _WORD.findall(plain(text))


def phrases(query: str) -> list[list[str]]:
    """`X-ray "left base"` asks for two phrases of two words."""
    found = (words(a or b) for a, b in re.findall(r'["“]([^"”]*)["”]|(\S+)', query))
    return [phrase for phrase in found if phrase]


def pairs(phrase: list[str]) -> set[str]:
    """Neighbours are terms too, so that a rare phrase of common words is quick to find."""
    return set(map(" ".join, pairwise(phrase)))


def text_terms(text: str) -> set[str]:
    found = words(text)
    return pairs(found).union(found)


def values(value: Value | None) -> set[str]:
    return {fold(each) for each in value} if isinstance(value, list) else {fold(value)}


def value_terms(kind: str, held: Mapping[str, Value | None]) -> list[str]:
    return [f"{kind} {fold(name)} {each}" for name, value in held.items() for each in values(value)]


def features(
    text: str, attributes: Mapping[str, Value], codes: Iterable[str], flagged: bool
) -> list[str]:
    """What an entity has, or a pattern asks for, apart from its type."""
    return [
        *(f"text {word}" for word in words(text)),
        *value_terms("attribute", attributes),
        *(f"concept {code.casefold()}" for code in codes),
        *([FLAG] if flagged else []),
    ]


def layer_terms(layer: Row, graph: Row) -> set[str]:
    """Features come joined to their type and relation too, so that a pattern's parts must meet."""
    terms = {f"owner {layer['owner']}", *value_terms("label", graph["labels"])}
    if any(each["flagged"] for each in (layer, *graph["relations"], *graph["sections"])):
        terms.add(FLAG)
    own = {}
    for entity in graph["entities"]:
        codes = [concept["code"] for concept in entity["concepts"]]
        found = features(entity["text"], entity["attributes"], codes, entity["flagged"])
        typed = f"entities:{entity['type']}"
        own[entity["id"]] = ["entity", *found, typed, *(f"{typed} {each}" for each in found)]
        terms.update(own[entity["id"]])
    for relation in graph["relations"]:
        terms.update((f"relations:{relation['type']}", "relation"))
        for end in ("source", "target"):
            terms.update([f"{end} {relation['type']} {each}" for each in own[relation[end]]])
    terms.update(f"sections:{section['type']}" for section in graph["sections"])
    return terms
