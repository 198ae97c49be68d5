"""The text of a file as its reader sees it: paragraphs and cells apart, hidden text left out."""

from collections.abc import Iterator
from email.message import Message
from importlib import import_module

from goldnote.formats.files.flow import Converted
from goldnote.formats.model import Document, Item, Options, Problem
from goldnote.formats.source import Source, Unreadable, decode, refusing

_KINDS = {
    "application/pdf": "pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": "docx",
    "application/msword": "docx",
    "application/rtf": "rtf",
    "application/x-rtf": "rtf",
    "text/rtf": "rtf",
    "text/html": "html",
    "application/xhtml+xml": "html",
    "application/xml": "cda",
    "text/xml": "cda",
    "application/cda+xml": "cda",
    "application/hl7-cda+xml": "cda",
    "application/hl7-v3+xml": "cda",
    "application/x-hl7-cda-level-one+xml": "cda",
    "application/dicom": "dicom",
}
_TITLES = {"docx": "Word", "cda": "C-CDA"}


def convert(data: bytes, kind: str, charset: str | None = None) -> Converted:
    with refusing(f"{_TITLES.get(kind, kind.upper())} file"):
        converted: Converted = import_module(f"{__name__}.{kind}").convert(data, charset)
    if not converted.text.strip():
        raise Unreadable("it holds no text. If it is a scan, put it through OCR first.")
    return converted


def attached(data: bytes, media_type: str) -> Converted:
    """Raises `Invalid` with the cause. A charset parameter in `media_type` is honoured."""
    header = Message()
    header["content-type"] = media_type
    name, charset = media_type.partition(";")[0].strip().lower(), header.get_content_charset()
    if name in _KINDS:
        return convert(data, _KINDS[name], charset)
    if name.startswith("text/"):
        return Converted(decode(data, charset or "utf-8-sig").removeprefix("\ufeff"))
    raise Unreadable(f"its media type, {name[:80] or 'not given'}, holds no text that can be read.")


def read_as(kind: str, source: Source, options: Options) -> Iterator[Item]:
    charset = None if options.encoding == "utf-8-sig" else options.encoding
    found = convert(source.data(), kind, charset)
    warnings = [Problem(source.file, None, cause) for cause in found.warnings]
    yield Document(found.name or source.name, found.text, None, found.metadata, warnings=warnings)
