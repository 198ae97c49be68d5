"""A report's sections: headers decide where they can, and a sentence classifier elsewhere."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from goldnote.clinical.files import RULE_CONFIDENCE, Items, Written, packaged
from goldnote.clinical.phrases import Phrases
from goldnote.clinical.reading import Reading
from goldnote.clinical.sentences import Classifier
from goldnote.graph import Section

# A table's first cell is a header too.
_COLONS = frozenset(":|")


class SectionRule(Written):
    headers: Items = Field(default=[], description="Followed by a colon, or alone on a line.")
    openings: Items = Field(default=[], description="Start the section with no colon.")
    then: Items = Field(default=[], description="Sections that may follow with no header.")
    signs: Items = Field(default=[], description="Start it, under a header that it may follow.")
    stays: Items = Field(default=[], description="Keep a sentence here, whatever signs it shows.")
    one_line: bool = Field(default=False, description="Any new line is a sign that it has ended.")
    absorbs: str = Field(default="", description="A section that it sometimes stands in for.")
    share: float = Field(default=0.5, gt=0, le=1, description="Of reports that have it.")
    sentences: int = Field(default=2, ge=1, le=50, description="Its usual greatest length.")
    examples: list[str] = Field(default=[], description="Sentences that start the classifier.")


class Piece(NamedTuple):
    """A sentence, or the part of one between headers. `body` leaves the header out."""

    words: range
    body: range
    header: str | None


class Sections(Written):
    types: dict[str, SectionRule] = {}
    classifier: Classifier | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        for name, rule in self.types.items():
            if unknown := {*rule.then, rule.absorbs or name} - set(self.types):
                raise ValueError(f"{name} names {min(unknown)}, which is not a section")
        _ = self._phrases, self._signs
        return self

    @cached_property
    def _phrases(self) -> Phrases[tuple[str, bool]]:
        return Phrases(
            (phrase, (name, opening))
            for name, rule in self.types.items()
            for opening, phrases in ((False, rule.headers), (True, rule.openings))
            for phrase in phrases
        )

    @cached_property
    def _signs(self) -> Phrases[tuple[str, bool]]:
        return Phrases(
            (phrase, (name, staying))
            for name, rule in self.types.items()
            for staying, phrases in ((False, rule.signs), (True, rule.stays))
            for phrase in phrases
        )

    @cached_property
    def _openers(self) -> list[str]:
        """What stands above the first header is none of the sections that come last."""
        return [n for n, rule in self.types.items() if len(rule.then) > 1] or list(self.types)

    def pieces(self, reading: Reading) -> list[Piece]:
        pieces = []
        for sentence in reading.sentences:
            first, body, header = sentence.start, sentence.start, None
            for start, stop, name in self._headers(reading, sentence):
                if start > first:
                    pieces.append(Piece(range(first, start), range(body, start), header))
                first, body, header = start, stop, name
            pieces.append(Piece(range(first, sentence.stop), range(body, sentence.stop), header))
        return pieces

    def _headers(self, reading: Reading, sentence: range) -> list[tuple[int, int, str]]:
        words, text = reading.words, reading.text
        found: list[tuple[int, int, str]] = []
        # With no colon, a header can only stand at the start.
        colon = not _COLONS.isdisjoint(words[sentence.start : sentence.stop])
        matches = self._phrases.find(words, sentence, sentence if colon else sentence[:5])
        for start, stop, _, _, (name, opening) in sorted(matches, key=lambda m: (m[0], -m[1])):
            if found and start < found[-1][1]:
                continue
            lead = words[sentence.start : start] if start - sentence.start < 5 else ["", ":"]
            leading = not any(word.isalpha() or word == ":" for word in lead)
            written = text[slice(*reading.span(range(start, stop)))]
            stop += 3 * (words[stop : stop + 3] == ["(", "s", ")"])
            while stop < sentence.stop and words[stop] in "*#_],":
                stop += 1
            if stop < sentence.stop and words[stop] in _COLONS:
                before = (
                    text[reading.starts[sentence.start] : reading.starts[start]] if lead else ""
                )
                if leading or (
                    {":", ","}.isdisjoint(lead) and (before.isupper() or before.istitle())
                ):
                    start = sentence.start
                elif not (written.isupper() or written[0].isupper()):
                    continue
                stop += 1
                while stop < sentence.stop and words[stop] == ",":
                    stop += 1
            # A letter may open with the thanks that a report closes with.
            elif leading and opening and start > len(words) // 5:
                start = stop = sentence.start
            elif leading and _set_apart(reading, stop, written):
                start = sentence.start
            else:
                continue
            if not found or start > found[-1][0]:
                found.append((start, stop, name))
        return found

    def find(self, reading: Reading, pieces: list[Piece] | None = None) -> list[Section]:
        pieces = pieces or self.pieces(reading)
        names = self._name(reading, pieces)
        sections = []
        for name, group in groupby(zip(names, pieces, strict=True), key=lambda pair: pair[0]):
            run = [piece.words for _, piece in group]
            if name is not None:
                span = reading.span(range(run[0].start, run[-1].stop))
                sections.append(Section(type=name, span=span, confidence=RULE_CONFIDENCE))
        return sections

    def _name(self, reading: Reading, pieces: list[Piece]) -> Sequence[str | None]:
        headed = {piece.header for piece in pieces}
        under: list[str | None] = []
        options: list[list[str]] = []
        interrupted, opened = None, False
        for index, piece in enumerate(pieces):
            if piece.header:
                # A header that is alone on its line may have many lines under it.
                opened = bool(piece.body) and not _new_line(reading, piece.body)
            if piece.header and under:
                # After a comparison in the midst of the findings, those go on.
                interrupted = under[-1] if self.types[piece.header].sentences == 1 else None
            header = piece.header or (under[-1] if under else None)
            if header and not piece.header and pieces[index - 1].body:
                header = self._signed(reading, piece, header, opened)
            under.append(header)
            if header is None:
                options.append(list(self.types) if len(headed) == 1 else self._openers)
            elif piece.header or not pieces[index - 1].body:
                options.append([header])
            else:
                then = self.types[header].then
                free = [n for n in then if n not in headed or n == interrupted]
                options.append([header, *(n for n in free if not self.types[n].signs)])
        if self.classifier is None or all(len(names) == 1 for names in options):
            return under
        return self.classifier.decode(reading, [piece.body for piece in pieces], options, under)

    def _signed(self, reading: Reading, piece: Piece, header: str, opened: bool) -> str:
        """The section that a sentence shows itself to begin, or else the one that it is under."""
        following = [name for name in self.types[header].then if self.types[name].signs]
        if not following:
            return header
        shown = {match.value for match in self._signs.find(reading.words, piece.words)}
        if (header, True) in shown:
            return header
        ended = self.types[header].one_line and opened and _new_line(reading, piece.words)
        return next((name for name in following if ended or (name, False) in shown), header)


def _new_line(reading: Reading, words: range) -> bool:
    """Whether a sentence opens a line, and is no item of a list."""
    gap = reading.text[reading.ends[words.start - 1] : reading.starts[words.start]]
    return "\n" in gap and not gap.strip() and reading.words[words.start].isalpha()


def _set_apart(reading: Reading, stop: int, written: str) -> bool:
    """Whether a header with no colon is alone on its line, or stands out from what follows."""
    if stop == len(reading.words):
        return False
    gap = reading.text[reading.ends[stop - 1] : reading.starts[stop]]
    if "\n" in gap or gap.strip():
        return gap != "-"
    following = reading.text[reading.starts[stop] : reading.ends[stop]]
    return written.isupper() and len(written) > 5 and following.istitle() and len(following) > 1


@cache
def radiology() -> Sections:
    """The eight sections of a radiology report, with no classifier yet."""
    return Sections(types=packaged("radiology-sections.yaml"))
