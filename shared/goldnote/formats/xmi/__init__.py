"""UIMA CAS XMI as INCEpTION exports and imports it, with its type system."""

import re
from collections.abc import Iterator

from goldnote.formats.model import Document, Item, Options, Skipped
from goldnote.formats.source import Source
from goldnote.formats.xmi.cas import Cas, TypeSystem
from goldnote.formats.xmi.writer import Writer

__all__ = ["Writer", "read"]

# A project's backup has annotation/DOCUMENT/USER and curation/DOCUMENT/CURATION_USER.
_IN_BACKUP = re.compile(r"(?:^|/)(annotation|curation)/([^/]+)/([^/]+)$")


def read(source: Source, options: Options) -> Iterator[Item]:
    place = _IN_BACKUP.search(source.name)
    if place and place[3] == "INITIAL_CAS":
        yield Skipped(source.file, "it is INCEpTION's copy of the document before annotation.")
        return
    types = TypeSystem(*(companion.data() for companion in source.companions))
    cas = Cas(source.data(), types)
    built = cas.read(source.file)
    name = (place[2] if place else cas.title() or source.name).removesuffix(".txt")
    document = Document(name, cas.text, warnings=built.warnings)
    if place and place[1] == "annotation":
        document.layers[place[3]] = built.graph()
    else:
        document.graph = built.graph() if place else built.graph_if_any()
    yield document
