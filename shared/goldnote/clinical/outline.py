"""What the rules work out from a text alone. Each part is worked out once, when first needed."""

from functools import cached_property

from goldnote.clinical.context import Scopes
from goldnote.clinical.lexicon import Lexicon, Term
from goldnote.clinical.phrases import Match
from goldnote.clinical.reading import Reading
from goldnote.clinical.sections import Piece, Sections
from goldnote.graph import Section


class Outline:
    def __init__(self, reading: Reading, sections: Sections, lexicon: Lexicon) -> None:
        self.reading = reading
        self.scopes = Scopes(self.reading)
        self._rules, self._lexicon = sections, lexicon
        self._matches: dict[int, list[Match[Term]]] = {}
        self._terms: dict[tuple[int, int], Term | None] = {}

    @cached_property
    def pieces(self) -> list[Piece]:
        return self._rules.pieces(self.reading)

    @cached_property
    def sections(self) -> list[Section]:
        return self._rules.find(self.reading, self.pieces) if self._rules.types else []

    def regions(self, sections: list[Section], types: list[str]) -> list[tuple[int, int]]:
        """The sections of some types, less their headers; with none, the whole text."""
        reading = self.reading
        spans = [section.span for section in sections if section.type in types]
        if not spans:
            return [(0, len(reading.text))]
        bodies = {
            reading.starts[piece.words.start]: reading.ends[piece.body.start - 1]
            for piece in self.pieces
            if piece.body.start > piece.words.start
        }
        return [(min(bodies.get(start, start), end), end) for start, end in spans]

    def matches(self, sentence: int) -> list[Match[Term]]:
        """The lexicon's terms in a sentence."""
        if sentence not in self._matches:
            found = self._lexicon.find(self.reading, self.reading.sentences[sentence])
            self._matches[sentence] = found
            self._terms.update(((m.start, m.stop), m.value) for m in found if m.value.type)
        return self._matches[sentence]

    def term(self, sentence: int, words: range) -> Term | None:
        """The term that some words are in their sentence, or else the one that they name alone."""
        self.matches(sentence)
        key = (words.start, words.stop)
        if key not in self._terms:
            self._terms[key] = self._lexicon.named(self.reading.words, words)
        return self._terms[key]
