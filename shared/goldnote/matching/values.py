"""What an annotation says besides its type and place, in the form in which it is compared."""

from collections.abc import Mapping
from functools import lru_cache

from goldnote.graph import Concept, Entity, Value, fold

_folded = lru_cache(maxsize=2**14, typed=True)(fold)


def choices(value: Value | None) -> list[str]:
    """A value's folded items. An unset flag and an empty value say nothing."""
    if value is None or value is False:
        return []
    if isinstance(value, list):
        return sorted({folded for item in value if (folded := _folded(item))})
    folded = _folded(value)
    return [folded] if folded else []


def statements(values: Mapping[str, Value | None]) -> set[tuple[str, str]]:
    return {(name, choice) for name, value in values.items() for choice in choices(value)}


def concept_key(concept: Concept) -> str:
    """Files and models name one ontology differently, so the code alone identifies a concept."""
    return concept.code.strip().casefold() or _folded(concept.term)


def codes(entity: Entity) -> set[str]:
    return {key for concept in entity.concepts if (key := concept_key(concept))}
