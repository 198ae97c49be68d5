"""Read and write annotated text in other tools' formats. `docs/formats.md` lists them.

    for item in formats.read(Path("letters")):   # a Document, a Problem or a Skipped
        ...
    with formats.writer("brat", Path("out"), schema) as writer:
        writer.add(document)
    writer.losses                                # what the format could not hold, with counts

Nothing here touches a network or a database, and each format's library loads on first use.
"""

from goldnote.formats.brat.configuration_writer import write_brat_configuration
from goldnote.formats.checks import SchemaCheck
from goldnote.formats.model import Document, Item, Options, Problem, Skipped
from goldnote.formats.reading import read, read_source
from goldnote.formats.registry import FORMATS, READABLE, WRITABLE, Format
from goldnote.formats.scanning import files_below, scan
from goldnote.formats.schemas import read_schema
from goldnote.formats.source import Source
from goldnote.formats.writing import Writer, write, writer

__all__ = [
    "FORMATS",
    "READABLE",
    "WRITABLE",
    "Document",
    "Format",
    "Item",
    "Options",
    "Problem",
    "SchemaCheck",
    "Skipped",
    "Source",
    "Writer",
    "files_below",
    "read",
    "read_schema",
    "read_source",
    "scan",
    "write",
    "write_brat_configuration",
    "writer",
]
