"""What the reader and the writer must agree on."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, Protocol

# brat reads its files with splitlines(), so every one of these ends a line for it.
BREAKS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
LINE = re.compile(f"[^{BREAKS}]+")

# Markup writes a concept as two attributes: ontology, then the names of its code and its term.
MARKUP_PAIRS = {"umls": ("CUI", "CUIPhrase"), "": ("ontologyCode", "ontologyName")}


class _HasExtras(Protocol):
    @property
    def extras(self) -> Mapping[str, Any]: ...


def kept(item: _HasExtras) -> dict[str, Any]:
    """What the reader kept so that this can be written back as it came."""
    found = item.extras.get("brat")
    return found if isinstance(found, dict) else {}


def join_lines(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """brat cannot quote a line break, so it splits a span there; it is one span to us."""
    joined = spans[:1]
    for (_, previous), (start, end) in pairwise(spans):
        if previous < start and not text[previous:start].strip(BREAKS):
            joined[-1] = joined[-1][0], end
        else:
            joined.append((start, end))
    return joined


def safe_name(name: str) -> str:
    return re.sub(r"[^\w.+/'$-]", "_", name)
