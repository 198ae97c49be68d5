"""Tell a file's format from its extension and, where several share one, from how it starts."""

import re

from goldnote.formats.registry import FORMATS, Format
from goldnote.formats.source import Source

_BY_SUFFIX = {suffix: f.name for f in reversed(FORMATS.values()) for suffix in f.suffixes}
_START = rb"\A(?:\xef\xbb\xbf)?\s*"
_HL7 = _START + rb"\x0b?(?:MSH|FHS|BHS)\|\^~"
_FHIR = rb'"resourceType"\s*:'
_BINARY = {"dicom": rb"(?s)\A.{128}DICM", "pdf": _START + rb"%PDF-", "rtf": _START + rb"\{\\rtf"}
_SIGNS = {
    suffix: [(name, re.compile(sign)) for name, sign in signs.items()]
    for suffix, signs in {
        ".txt": {
            "hl7": _HL7,
            "pubtator": _START + rb"([^|\s]{1,64})\|t\|.*\r?\n\1\|a\|",
            "conll": _START + rb"(?:-DOCSTART-|(?:\S{1,64}[ \t](?:O|[BI]-\S{1,64})\s{1,4}){5})",
        },
        ".json": {
            "fhir": _FHIR,
            "bioc": rb'"passages"\s*:',
            "radgraph": _START
            + rb'\{\s*"[^"]*"\s*:\s*\{\s*"(?:text|entities|data_s\w+|is_original|labeler_\d)"',
        },
        ".jsonl": {"fhir": _FHIR},
        ".ndjson": {"fhir": _FHIR},
        ".xml": {
            "cda": rb"<(?:\w{1,32}:)?ClinicalDocument[\s>]",
            "bioc": rb"<collection[\s>]",
            "xmi": rb"<xmi:XMI\s",
        },
        # Hospital systems write RTF and HTML under Word's extension.
        ".doc": {"rtf": _BINARY["rtf"], "html": rb"(?i)\A[^\0]{0,1024}<html"},
        "": {**_BINARY, "hl7": _HL7},
    }.items()
}
# A Label Studio task also starts with an object that holds a text.
_TASK = re.compile(_START + rb'\{\s*"(?:data|metadata)"')


def detect(source: Source, chosen: Format | None) -> Format | None:
    """With a format chosen, files that plainly belong to another are still passed over."""
    usual = _BY_SUFFIX.get(source.suffix)
    if chosen:
        fits = source.alone or source.suffix in (*chosen.suffixes, *chosen.also)
        return chosen if fits else None
    signs = _SIGNS.get(source.suffix, [] if usual else _SIGNS[""])
    if signs and not (source.suffix == ".txt" and source.companions):
        head = source.head()
        for name, sign in signs:
            if sign.search(head) and not (name == "radgraph" and _TASK.match(head)):
                return FORMATS[name]
    return FORMATS[usual] if usual else None
