"""SNOMED CT in Release Format 2: a snapshot, or a full history, of an edition and extensions."""

import re
from collections.abc import Iterator

from goldnote.errors import Invalid
from goldnote_ontology.loaders.draft import PREFERRED, SYNONYM, Draft
from goldnote_ontology.loaders.languages import language_filter
from goldnote_ontology.loaders.source import Member

_FULL_NAME = "900000000000003001"
_PREFERRED = "900000000000548007"
_IS_A = "116680003"
_US_ENGLISH = "900000000000509007"
_SUCCESSORS = {"900000000000526001", "900000000000527005"}  # REPLACED BY, SAME AS
_TAG = re.compile(r"(.+) \(([^()]+)\)")


def read(files: list[Member], draft: Draft) -> None:
    if any("snapshot" in member.name.lower() for member in files):
        files = [member for member in files if "snapshot" in member.name.lower()]
    elif all("delta" in member.name.lower() for member in files):
        raise Invalid("A delta holds only changes. Load the release's Snapshot folder.")

    def rows(kind: str, *columns: str) -> Iterator[list[str]]:
        chosen = [m for m in files if kind in m.name.lower()]
        if len(files) == 1 and kind == "_description_":
            chosen = files
        return _current(chosen, columns, draft)

    draft.url = "http://snomed.info/sct"
    dates = [date for member in files for date in re.findall(r"_(\d{8})\b", member.name)]
    draft.release = max(dates, default=None)
    # Another dialect's preference beats US English, which every edition carries beside its own.
    ranks: dict[str, int] = {}
    for active, dialect, description, acceptability in rows(
        "refset_language", "active", "refsetId", "referencedComponentId", "acceptabilityId"
    ):
        if active == "1" and acceptability == _PREFERRED:
            rank = PREFERRED + (dialect == _US_ENGLISH)
            ranks[description] = min(rank, ranks.get(description, rank))
    spoken = language_filter(draft.options)
    for active, description, code, language, kind, term in rows(
        "_description_", "active", "id", "conceptId", "languageCode", "typeId", "term"
    ):
        tagged = _TAG.fullmatch(term) if kind == _FULL_NAME else None
        if active == "1" and tagged:
            draft.semantic_type(code, tagged[2])
        if active == "1" and spoken(language):
            if tagged:
                draft.term(code, tagged[1], PREFERRED + 2)
            else:
                draft.term(code, term, ranks.get(description, SYNONYM))
    for active, code in rows("_concept_", "active", "id"):
        if active == "0":
            draft.obsolete.add(code)
    for active, code, parent, kind in rows(
        "_relationship_", "active", "sourceId", "destinationId", "typeId"
    ):
        if active == "1" and kind == _IS_A:
            draft.parent(code, parent)
    for active, code, language, text in rows(
        "_textdefinition_", "active", "conceptId", "languageCode", "term"
    ):
        if active == "1" and spoken(language):
            draft.definitions.setdefault(code, text)
    for active, kind, code, successor in rows(
        "refset_association", "active", "refsetId", "referencedComponentId", "targetComponentId"
    ):
        if active == "1" and kind in _SUCCESSORS:
            draft.replace(code, successor)


def _current(files: list[Member], columns: tuple[str, ...], draft: Draft) -> Iterator[list[str]]:
    """Each component's latest row: an extension may restate one, and a full release has all."""
    latest: dict[str, str] = {}
    for member in files:
        lines = member.lines(draft.options.encoding)
        header = next(lines, (1, ""))[1].split("\t")
        if missing := [name for name in ("id", "effectiveTime", *columns) if name not in header]:
            raise Invalid(f"{member.name} line 1: the RF2 header lacks {', '.join(missing)}.")
        wanted = [header.index(name) for name in ("effectiveTime", *columns)]
        key = header.index("id")
        for number, line in lines:
            cells = line.split("\t")
            if len(cells) < len(header):
                cause = f"expected {len(header)} fields, and found {len(cells)}."
                draft.fault(f"{member.name} line {number}", cause)
                continue
            # A row with no date is not yet published, and so is the newest.
            cells[wanted[0]] = cells[wanted[0]] or "99999999"
            # One string per row takes a fraction of a list's memory, and sorts by its date.
            state = "\t".join([cells[column] for column in wanted])
            latest[cells[key]] = max(state, latest.get(cells[key], ""))
    return (state.split("\t")[1:] for state in latest.values())
