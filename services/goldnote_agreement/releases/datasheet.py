"""A datasheet as Markdown, to publish with the corpus."""

import re
from collections.abc import Iterable, Iterator, Sequence

from goldnote.api.agreement_releases import Datasheet
from goldnote.api.agreement_tables import by_side


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, int):
        return f"{value:,}"
    plain = "–" if value is None else " ".join(str(value).split())
    return re.sub(r"([\\`*_<>\[\]|#&~!])", r"\\\1", plain)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [map(_text, header), ["---"] * len(header), *(map(_text, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def markdown(sheet: Datasheet) -> str:
    return "\n\n".join(filter(None, _blocks(sheet))) + "\n"


def _blocks(sheet: Datasheet) -> Iterator[str]:
    yield f"# {_text(sheet.project)}, release {_text(sheet.name)}"
    yield _text(sheet.description)
    yield (
        f"{sheet.documents:,} documents, frozen on {sheet.created:%Y-%m-%d} by {_text(sheet.user)} "
        f"under version {sheet.version} of the schema and guidelines."
    )
    yield from _contents(sheet)
    if sheet.agreement.documents:
        yield "## Agreement before adjudication"
        yield (
            "IAA is matches / (matches + non-matches), by exact span and type, on the "
            f"{sheet.agreement.documents:,} documents that were annotated more than once."
        )
        yield _table(*by_side(sheet.agreement))
        for kind, agreement in sheet.agreement_by_kind.items():
            yield f"### {_text(kind)}"
            yield _table(*by_side(agreement))
    if sheet.rounds:
        yield "## Rounds"
        yield _table(
            ("Round", "Guidelines", "Documents", "F1", "Gate", "Consensus", "Reviewed", "Failed"),
            (
                (
                    *(round.name, round.version, round.documents),
                    round.scores["entities"].f1 if round.scores else None,
                    round.threshold,
                    *((r.consensus, r.sample, r.failed) if (r := round.review) else [None] * 3),
                )
                for round in sheet.rounds
            ),
        )
    if sheet.deciders:
        kinds = sorted({kind for decider in sheet.deciders for kind in decider.decisions})
        yield "## Who decided what"
        yield _table(
            ("Adjudicator", *map(str.capitalize, kinds), "Reviews"),
            ((d.user, *(d.decisions.get(k, 0) for k in kinds), d.reviews) for d in sheet.deciders),
        )


def _contents(sheet: Datasheet) -> Iterator[str]:
    splits = list(sheet.splits.values())
    names = [*map(str.capitalize, sheet.splits), "All"]

    def row(name: str, counts: list[int]) -> Sequence[object]:
        return name, *counts, sum(counts)

    yield "## Contents"
    sizes = ("documents", "patients", "words")
    yield _table(
        ("Size", *names), (row(s.capitalize(), [getattr(c, s) for c in splits]) for s in sizes)
    )
    notes = [
        (1, f"No named patient and no text is in two splits. Their seed is {sheet.seed}."),
        (sheet.without_patient, "Documents that name no patient, and so may share one: {:,}."),
        (sheet.moved, "Documents moved to their patient's split: {:,}."),
        (sheet.unfinished, "Documents left out because their gold was unfinished: {:,}."),
    ]
    yield " ".join(note.format(count) for count, note in notes if count)
    for group in ("entities", "relations", "sections", "labels"):
        counts = [getattr(each, group) for each in splits]
        if types := sorted({name for each in counts for name in each}):
            rows = (row(name, [each.get(name, 0) for each in counts]) for name in types)
            yield _table((group.capitalize(), *names), rows)
