"""Carrying annotations from a document over to its correction."""

import re
from bisect import bisect_right
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from goldnote.kit.store import Row

_TOKENS = re.compile(r"\w+|\W")


class Alignment:
    """Where the unchanged stretches of an old text lie in a new one."""

    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = old, new
        before, after = _TOKENS.findall(old), _TOKENS.findall(new)
        ours, theirs = ([0, *accumulate(map(len, tokens))] for tokens in (before, after))
        self._blocks = [
            (ours[step.src_start], ours[step.src_end], theirs[step.dest_start])
            for step in Levenshtein.opcodes(before, after, score_hint=64)
            if step.tag == "equal"
        ]

    def move(self, start: int, end: int) -> list[int] | None:
        at = bisect_right(self._blocks, start, key=lambda block: block[0]) - 1
        if at >= 0 and end <= self._blocks[at][1]:
            shift = self._blocks[at][2] - self._blocks[at][0]
            return [start + shift, end + shift]
        # A moved sentence is no match in a diff, but words that occur once cannot be mistaken.
        words = re.compile(rf"(?<!\w){re.escape(self._old[start:end])}(?!\w)")
        places = [found.span() for found in words.finditer(self._new)]
        unique = len(places) == 1 and self._old.count(self._old[start:end]) == 1
        return list(places[0]) if unique else None

    def carry(self, graph: Row) -> Row:
        entities = []
        for entity in graph["entities"]:
            spans = [self.move(*span) for span in entity["spans"]]
            if None not in spans:
                entities.append({**entity, "spans": spans})
        kept = {entity["id"] for entity in entities}
        relations = [r for r in graph["relations"] if {r["source"], r["target"]} <= kept]
        sections = [
            {**section, "span": span}
            for section in graph["sections"]
            if (span := self.move(*section["span"]))
        ]
        return {**graph, "entities": entities, "relations": relations, "sections": sections}
