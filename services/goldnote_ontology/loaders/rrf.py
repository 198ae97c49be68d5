"""The UMLS Metathesaurus in Rich Release Format. A concept is a CUI."""

from collections.abc import Iterator

from goldnote.errors import Invalid
from goldnote_ontology.loaders.draft import PREFERRED, SYNONYM, Draft
from goldnote_ontology.loaders.languages import language_filter
from goldnote_ontology.loaders.source import Member


def read(files: list[Member], draft: Draft) -> None:
    def rows(table: str, width: int) -> Iterator[list[str]]:
        for member in files:
            upper = member.name.upper()
            alone = len(files) == 1 and table == "MRCONSO"
            if alone or (
                upper.startswith(table) and upper.endswith(".RRF") and "HIST" not in upper
            ):
                yield from _rows(member, width, draft)

    draft.url = "http://www.nlm.nih.gov/research/umls"
    sources = {source.upper() for source in draft.options.sources}
    _terms(rows("MRCONSO", 18), sources, draft)
    known = draft.concepts
    for cui, tui, _, name, *_ in rows("MRSTY", 6):
        draft.type_codes[tui] = name
        if cui in known:
            draft.semantic_type(cui, name)
    for cells in rows("MRREL", 16):
        # REL says what the second concept is to the first, so PAR rows name a parent.
        wanted = cells[3] == "PAR" and cells[14] == "N" and (not sources or cells[10] in sources)
        if wanted and cells[0] in known and cells[4] in known:
            draft.parent(cells[0], cells[4])
    for cui, _, _, _, source, definition, suppressed, *_ in rows("MRDEF", 8):
        if cui in known and suppressed == "N" and (not sources or source in sources):
            draft.definitions.setdefault(cui, definition)
    for retired, _, relation, _, _, successor, *_ in rows("MRCUI", 7):
        if relation == "SY" and successor in known and retired not in known:
            draft.term(retired, retired)
            draft.obsolete.add(retired)
            draft.replace(retired, successor)


def _rows(member: Member, width: int, draft: Draft) -> Iterator[list[str]]:
    for number, line in member.lines(draft.options.encoding):
        cells = line.split("|")
        if len(cells) < width or not cells[0]:
            cause = f"expected a CUI and {width} fields in all, and found {len(cells)} fields."
            draft.fault(f"{member.name} line {number}", cause)
        else:
            yield cells


def _terms(rows: Iterator[list[str]], sources: set[str], draft: Draft) -> None:
    spoken = language_filter(draft.options)
    seen = set()
    for cells in rows:
        cui, language, status, _, form, _, preferred = cells[:7]
        source, term, suppressed = cells[11], cells[14], cells[16]
        seen.add(source)
        if suppressed in ("O", "E", "Y") or (sources and source not in sources):
            continue
        if spoken(language):
            best = PREFERRED + (form != "PF") + (preferred != "Y")
            draft.term(cui, term, best if status == "P" else SYNONYM)
    if seen and (missing := sources - seen):
        raise Invalid(f"MRCONSO.RRF has no source named {', '.join(sorted(missing))}.")
