"""What an edit to gold records. The documents service keeps it, in the edit's own transaction."""

from contextlib import suppress
from typing import TypeAlias

from pydantic import Field, ValidationError

from goldnote.api.agreement_adjudication import DifferenceKind, Ruling
from goldnote.api.documents_layers import Decision, Layer
from goldnote.base import Data
from goldnote.graph import Span
from goldnote.matching.discrepancies import Subject

# For each point, the ids that stand for it in gold. None takes an earlier settlement back.
Settled: TypeAlias = dict[str, list[str] | None]


class Decided(Data):
    id: str
    difference: str
    option: str
    subject: Subject
    kinds: list[DifferenceKind] = Field(min_length=1)
    types: list[str]
    span: Span | None


class Record(Data):
    settles: Settled
    decided: list[Decided]
    revisions: dict[str, int]
    standing: bool = Field(description="Gold was finished before adjudication.")


def records(gold: Layer) -> list[tuple[Decision, Record]]:
    """Any client may attach a `decision` to an edit, so those of another shape are passed over."""
    found = []
    for edit in sorted(gold.decisions, key=lambda edit: edit.revision):
        with suppress(ValidationError):
            found.append((edit, Record.model_validate(edit.decision)))
    return found


def rulings(gold: Layer) -> dict[str, tuple[Ruling, Decided]]:
    """The last word on each difference."""
    return {
        each.difference: (
            Ruling(id=each.id, option=each.option, user=edit.user, at=edit.at, reason=edit.reason),
            each,
        )
        for edit, record in records(gold)
        for each in record.decided
    }
