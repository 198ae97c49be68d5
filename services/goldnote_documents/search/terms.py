"""The terms by which texts and layers are found, and the words of a query."""

import re
import unicodedata

from goldnote.graph import Value, fold
from goldnote.kit.store import Row

# Combining accents belong to their word, and an underscore parts two words.
_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
WORD = re.compile(f"{_LETTER}+")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_ACCENTS = re.compile(r"[\u0300-\u036f]")


def plain(word: str) -> str:
    """Without case or accents."""
    if word.isascii():
        return word.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFD", word.casefold()))


def words(text: str) -> list[str]:
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return [plain(word) for word in WORD.findall(text)]


def phrases(query: str) -> list[list[str]]:
    """`X-ray "left base"` asks for two phrases of two words."""
    found = (words(a or b) for a, b in re.findall(r'["“]([^"”]*)["”]|(\S+)', query))
    return [phrase for phrase in found if phrase]


def values(value: Value | None) -> set[str]:
    return {fold(each) for each in value} if isinstance(value, list) else {fold(value)}


def layer_terms(layer: Row, graph: Row) -> set[str]:
    """No word has a space, so these never stand for one."""
    terms = {f"owner {layer['owner']}", "layer "} | ({"flag "} if layer["flagged"] else set())
    for entity in graph["entities"]:
        terms.add(f"type {entity['type']}")
        terms.update(f"text {word}" for word in words(entity["text"]))
        terms.update(f"concept {concept['code'].casefold()}" for concept in entity["concepts"])
        for name, value in entity["attributes"].items():
            terms.update(f"attribute {fold(name)} {each}" for each in values(value))
        if entity["flagged"]:
            terms.add("flag ")
    for relation in graph["relations"]:
        terms.add(f"relation {relation['type']}")
        if relation["flagged"]:
            terms.add("flag ")
    for name, value in graph["labels"].items():
        terms.update(f"label {fold(name)} {each}" for each in values(value))
    return terms
