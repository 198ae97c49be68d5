"""The formats by name. A format's module has `read(source, options)`, a `Writer`, or both."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module
from types import ModuleType

from goldnote.errors import Invalid
from goldnote.formats.files import read_as
from goldnote.formats.model import Item, Options
from goldnote.formats.source import Source


@dataclass(frozen=True)
class Format:
    """A file with one of `suffixes` is taken for this format; one with `also` may be."""

    name: str
    title: str
    module: str
    suffixes: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    writes: bool = True

    def load(self) -> ModuleType:
        return import_module(f"goldnote.formats.{self.module}")

    @cached_property
    def read(self) -> Callable[[Source, Options], Iterator[Item]]:
        return partial(read_as, self.name) if self.module == "files" else self.load().read


_JSON = (".jsonl", ".ndjson", ".json")
_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls")
FORMATS = {
    format.name: format
    for format in (
        Format("jsonl", "Goldnote JSON Lines", "jsonl", _JSON),
        Format("brat", "brat standoff", "brat", (".txt", ".text")),
        Format("label-studio", "Label Studio JSON", "label_studio", also=_JSON),
        Format("doccano", "doccano JSON Lines", "doccano", also=_JSON),
        Format("xmi", "INCEpTION XMI", "xmi", (".xmi",)),
        Format("bioc", "BioC", "bioc", (".bioc",), (".xml", ".json")),
        Format("pubtator", "PubTator", "pubtator", (".pubtator",), (".txt",)),
        Format("conll", "CoNLL", "conll", (".conll", ".iob", ".iob2", ".bio"), (".txt", ".tsv")),
        Format("spacy", "spaCy DocBin", "spacy", (".spacy",)),
        Format("radgraph", "RadGraph JSON", "radgraph", also=_JSON),
        Format("csv", "Flat CSV", "flat", also=_TABLES),
        Format("table", "Table of notes", "table", _TABLES, (".txt",), writes=False),
        Format("pdf", "PDF", "files", (".pdf",), writes=False),
        Format("docx", "Word", "files", (".docx", ".docm", ".doc"), writes=False),
        Format("rtf", "RTF", "files", (".rtf",), (".doc",), writes=False),
        Format("html", "HTML", "files", (".html", ".htm", ".xhtml"), writes=False),
        Format("cda", "C-CDA", "files", (".cda", ".ccda"), (".xml",), writes=False),
        Format("dicom", "DICOM", "files", (".dcm", ".dicom"), ("",), writes=False),
        Format("hl7", "HL7 v2", "hl7", (".hl7",), (".txt", ""), writes=False),
        Format("fhir", "FHIR R4", "fhir", also=_JSON, writes=False),
    )
}
READABLE = tuple(FORMATS)
WRITABLE = tuple(name for name, format in FORMATS.items() if format.writes)


def named(name: str, among: tuple[str, ...]) -> Format:
    """Case, hyphens and underscores do not matter."""
    for known in among:
        if known.replace("-", "") == name.lower().replace("-", "").replace("_", ""):
            return FORMATS[known]
    raise Invalid(f"There is no format {name[:40]} for this. Choose from {', '.join(among)}.")
