"""One version of an ontology, in columns. A concept is its row number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from goldnote.errors import NotFound
from goldnote_ontology.index.columns import Columns, Ints, Mask, links, row


@dataclass(eq=False)
class Terminology(Columns):
    codes: Sequence[str]
    # Concept c has terms[starts[c] : starts[c + 1]], the preferred one first.
    terms: Sequence[str]
    starts: Ints
    obsolete: Mask
    parent_pairs: Ints
    type_pairs: Ints
    type_names: Sequence[str]
    type_codes: dict[str, str]
    aliases: dict[str, int]
    definitions: dict[str, str]
    replacements: dict[str, list[str]]

    def __post_init__(self) -> None:
        size = len(self.codes)
        self.parents = links(self.parent_pairs, (size, size))
        self.children = self.parents.T.tocsr()
        self.types = links(self.type_pairs, (size, len(self.type_names)))
        self.below = lru_cache(64)(self._below)
        self._rows = self.aliases | {code: number for number, code in enumerate(self.codes)}

    def find(self, code: str) -> int | None:
        """Files write one code in several ways: `MESH:D003424`, `D003424`, `d003424`."""
        code = code.strip()
        bare = code.partition(":")[2]
        found = (self._rows.get(form) for form in (code, code.upper(), bare))
        return next((number for number in found if number is not None), None)

    def find_all(self, code: str) -> list[int]:
        """The concepts of a code, or of each code in a cell such as `D001943|D010051`."""
        if (whole := self.find(code)) is not None:
            return [whole]
        parts = map(self.find, code.replace("+", "|").split("|"))
        return list(dict.fromkeys(part for part in parts if part is not None))

    def require(self, code: str) -> int:
        if (number := self.find(code)) is None:
            raise NotFound(f"This version of the ontology has no code {code}.")
        return number

    def name(self, concept: int) -> str:
        return self.terms[int(self.starts[concept])]

    def synonyms(self, concept: int) -> list[str]:
        return list(self.terms[self.starts[concept] + 1 : self.starts[concept + 1]])

    def semantic_types(self, concept: int) -> list[str]:
        return [self.type_names[number] for number in row(self.types, concept)]

    def _below(self, root: int) -> Mask:
        reached = np.zeros(len(self.codes), bool)
        level = np.array([root])
        while len(level):
            reached[level] = True
            level = np.unique(self.children[level].indices)
            level = level[~reached[level]]
        return reached

    def scope(
        self, root: str | None = None, types: Sequence[str] = (), codes: Iterable[str] = ()
    ) -> Mask | None:
        """The concepts that meet every condition given; None if none is given."""
        masks = []
        if root:
            masks.append(self.below(self.require(root)))
        if types:
            masks.append(self.types[:, [self._type(name) for name in types]].sum(axis=1) > 0)
        if listed := [self.require(code) for code in codes]:
            masks.append(np.bincount(listed, minlength=len(self.codes)) > 0)
        return np.logical_and.reduce(masks) if masks else None

    def _type(self, name: str) -> int:
        wanted = self.type_codes.get(name.upper(), name).casefold()
        for number, known in enumerate(self.type_names):
            if known.casefold() == wanted:
                return number
        raise NotFound(f"This version of the ontology has no semantic type {name}.")
