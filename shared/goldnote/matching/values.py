"""What an annotation says besides its type and place, in the form in which it is compared."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

from goldnote.graph import Entity, Value, fold

Values: TypeAlias = Mapping[str, Value | None]


@lru_cache(maxsize=2**14, typed=True)
def _choice(value: str | float | None) -> tuple[str, ...]:
    folded = "" if value is False else fold(value)
    return (folded,) if folded else ()


def choices(value: Value | None) -> tuple[str, ...]:
    """A value's folded items. An unset flag and an empty value say nothing."""
    if isinstance(value, list):
        return tuple(sorted({folded for item in value for folded in _choice(item)}))
    return _choice(value)


def statements(values: Values) -> set[tuple[str, str]]:
    return {(name, choice) for name, value in values.items() for choice in choices(value)}


def codes(entity: Entity) -> set[str]:
    """Files and models name one ontology differently, so the code alone identifies a concept."""
    found = set()
    for concept in entity.concepts:
        if key := concept.code.strip().casefold() or fold(concept.term):
            found.add(key)
    return found
