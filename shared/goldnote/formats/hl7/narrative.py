"""The text that a run of OBX segments holds."""

import base64
import re
from itertools import groupby

from goldnote.errors import GoldnoteError, Invalid
from goldnote.formats.ehr_notes import checked, left_out
from goldnote.formats.files import attached
from goldnote.formats.hl7.message import Segment

# By ED-3, the data subtype (table 0291), or else ED-2.
MEDIA_TYPES = {
    "pdf": "application/pdf",
    "rtf": "application/rtf",
    "html": "text/html",
    "xml": "application/xml",
    "x-hl7-cda-level-one": "application/xml",
    "plain": "text/plain",
    "text": "text/plain",
    "txt": "text/plain",
}
# How a PDF and an RTF file begin, in each encoding of table 0299.
_OPENINGS = {
    "application/pdf": ("JVBER", "25504446", "%PDF"),
    "application/rtf": ("e1xydG", "7B5C7274", "7b5c7274", "{\\rtf"),
}
# Fewer words than this in an ST result are a value ("not detected"), not prose.
_PROSE_WORDS = 5


def narrative(results: list[Segment]) -> tuple[str, str | None]:
    """The note, empty if there is none, and a warning if part of it could not be read."""
    written = _written(results)
    texts, problems, lacking = [], [], []
    for media_type, encoding, data in _embedded(results):
        try:
            found = attached(*_decode(data, encoding, media_type))
            texts.append(checked(found.text))
            lacking += found.warnings
        except GoldnoteError as error:
            problems.append(f"The embedded {media_type} file: {error.message}")
    if problems and not written and not texts:
        raise Invalid(problems[0])
    for text in texts:
        written = _combine(written, text)
    return written and checked(written), problems[0] if problems else left_out(lacking)


def _combine(written: str, embedded: str) -> str:
    """A file that renders the same report is not repeated; any other is kept."""
    ours, theirs = (set(re.findall(r"\w+", text.casefold())) for text in (written, embedded))
    if len(ours & theirs) < 0.9 * len(ours):
        return f"{written}\n\n{embedded}"
    return written if 2 * len(ours) >= len(theirs) > 0 else embedded


def _written(results: list[Segment]) -> str:
    lines = [result for result in results if result.get(2).upper() in ("TX", "FT", "ST")]
    if not lines:
        return ""
    syntax = lines[0].syntax
    if lines[0].raw(5).startswith("{\\rtf"):
        # Unescaped RTF: its backslashes are its own.
        text = "\n".join(line.raw(5) for line in lines)
    else:
        values = (value for line in lines for value in line.raw(5).split(syntax.repeat))
        text = "\n".join(map(syntax.unescape, values))
    if text.startswith("{\\rtf"):
        return attached(*_decode(text, "a", "application/rtf")).text
    if all(line.get(2).upper() == "ST" for line in lines):
        runs = groupby(lines, key=lambda line: line.raw(3))
        if max(sum(len(line.raw(5).split()) for line in run) for _, run in runs) < _PROSE_WORDS:
            return ""
    return text if text.strip() else ""


def _embedded(results: list[Segment]) -> list[tuple[str, str, str]]:
    """Media type, encoding and data of each document. Senders cut long ones over several OBX."""
    files: list[tuple[str, str, list[str]]] = []
    last = None
    for result in results:
        if result.get(2).upper() != "ED":
            continue
        source, kind, subtype, encoding, data = (
            result.raw(5).split(result.syntax.component, 4) + [""] * 4
        )[:5]
        if not data.startswith("{\\rtf"):
            data = result.syntax.unescape(data)
        if not data:
            continue
        opens = next((media for media, marks in _OPENINGS.items() if data.startswith(marks)), None)
        media_type = opens or MEDIA_TYPES.get((subtype or kind).lower().rpartition("/")[2])
        label = (result.raw(3), source, kind, subtype)
        if label == last and not opens and files[-1][0] in _OPENINGS:
            files[-1][2].append(data)
        elif media_type:
            files.append((media_type, encoding.lower(), [data]))
            last = label
        else:
            last = None
    return [(media_type, encoding, "".join(parts)) for media_type, encoding, parts in files]


def _decode(data: str, encoding: str, media_type: str) -> tuple[bytes, str]:
    if encoding not in ("base64", "hex"):
        # It came as the message's own characters, whatever character set it names inside.
        return data.encode(), f"{media_type}; charset=utf-8"
    try:
        if encoding == "base64":
            # Each piece of a file that was cut may carry its own padding.
            pieces = re.findall(r"[^=]+", "".join(data.split()))
            padded = (piece + "=" * (-len(piece) % 4) for piece in pieces)
            return b"".join(base64.b64decode(each, validate=True) for each in padded), media_type
        return bytes.fromhex(data), media_type
    except ValueError:
        raise Invalid(f"OBX-5 is not valid {encoding}. Was the message cut short?") from None
