"""Text laid out one way for every kind of file: a line per paragraph or row, a tab per cell."""

import re
from dataclasses import dataclass, field
from typing import Any

# The Symbol font draws these for ordinary letters, so "mg" set in it reads "µg".
SYMBOL_FONT = str.maketrans(
    "abgdeklmpstDW\xa3\xb3\xb1\xb0\xb4\xb8\xb9\xbb\xab\xac\xad\xae\xaf\xb7",
    "αβγδεκλµπστΔΩ≤≥±°×÷≠≈↔←↑→↓•",
)
_SUPERSCRIPT = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")


@dataclass
class Converted:
    text: str
    name: str | None = None
    metadata: dict[str, Any] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def from_symbol_font(text: str) -> str:
    # Word moves a symbol font's characters to the private use area.
    shifted = re.sub("[\uf020-\uf0ff]", lambda found: chr(ord(found[0]) - 0xF000), text)
    return shifted.translate(SYMBOL_FONT)


def raised(text: str) -> str:
    """Superscript digits stay so, or a count of 10⁹ would read as 109."""
    return text.translate(_SUPERSCRIPT)


class Flow:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._line: list[str] = []
        self.in_cell = False

    def add(self, text: str) -> None:
        self._line.append(text)

    def add_collapsed(self, text: str) -> None:
        """Add text in which any run of white space means one space."""
        text = re.sub(r"[ \t\r\n\f]+", " ", text)
        if not self._line or self._line[-1].endswith((" ", "\t")):
            text = text.lstrip(" ")
        if text:
            self.add(text)

    def end_line(self, even_if_empty: bool = False) -> None:
        if self.in_cell:
            self.add_collapsed(" ")
            return
        line = "".join(self._line).rstrip(" \t")
        if line or even_if_empty:
            self._lines.append(line)
        self._line.clear()

    def end_cell(self) -> None:
        if self._line:
            self._line[-1] = self._line[-1].rstrip(" ")
        self.add("\t")

    def gap(self) -> None:
        self.end_line()
        if self._lines and self._lines[-1]:
            self.end_line(even_if_empty=True)

    def text(self) -> str:
        self.in_cell = False
        self.end_line()
        return "\n".join(self._lines).strip("\n")
