"""Read a terminology from a file or an archive. No network, no database."""

import re
from pathlib import Path

from goldnote.api.ontology import LoadOptions, OntologyFormat
from goldnote.errors import Invalid
from goldnote_ontology.index.columns import Progress
from goldnote_ontology.loaders import fhir, obo, owl, rf2, rrf, table
from goldnote_ontology.loaders.draft import Draft
from goldnote_ontology.loaders.source import Member, members

# In the order of preference, for an archive that holds several kinds.
_NAMES: dict[OntologyFormat, str] = {
    "rrf": r".*\.rrf",
    "rf2": r"x?(sct|der)2_.*\.txt",
    "obo": r".*\.obo",
    "owl": r".*\.(owl|rdf|xml)",
    "fhir": r".*\.json",
    "table": r"(?!readme|licen[cs]e).*\.(tsv|csv|txt|tab|xlsx?)",
}
_STARTS: dict[OntologyFormat, bytes] = {
    "rrf": rb"C\d{7}\|[A-Z]{3}\|[PSps]\|",
    "rf2": rb"id\teffectiveTime\t",
    "obo": rb"format-version:|\[Term\]",
    "owl": rb"<\?xml|<rdf:RDF",
    "fhir": rb'\{\s*"',
}
_READERS = {"rrf": rrf, "rf2": rf2, "obo": obo, "owl": owl, "fhir": fhir, "table": table}


def read(
    path: Path, name: str, options: LoadOptions, progress: Progress
) -> tuple[OntologyFormat, Draft]:
    """`name` is what the user calls the file at `path`."""
    with members(path, name, progress) as files:
        kind = options.format or _kind(files, name)
        if options.sources and kind != "rrf":
            raise Invalid(f"Only UMLS files can be filtered by source, and {name} is {kind}.")
        if len(files) != 1:
            files = _named(files, kind)
        if not files:
            raise Invalid(f"{name} holds no {kind} file.")
        draft = Draft(options)
        _READERS[kind].read(files, draft)
        return kind, draft


def _named(files: list[Member], kind: OntologyFormat) -> list[Member]:
    return [member for member in files if re.fullmatch(_NAMES[kind], member.name, re.IGNORECASE)]


def _kind(files: list[Member], name: str) -> OntologyFormat:
    if len(files) == 1:
        head = files[0].head().removeprefix(b"\xef\xbb\xbf").lstrip()
        for kind, start in _STARTS.items():
            if re.match(start, head):
                return kind
    for kind in _NAMES:
        if _named(files, kind):
            return kind
    if len(files) == 1:
        return "table"
    raise Invalid(f"{name} holds no term list, and no UMLS, SNOMED CT, OBO, OWL or FHIR file.")
