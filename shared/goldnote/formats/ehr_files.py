"""Saved HL7 and FHIR files as documents. Within a file, the last word on a report stands."""

from collections.abc import Iterable, Iterator

from goldnote.formats import ehr_notes
from goldnote.formats.ehr_notes import Note, PassedOver, Withdrawal, digest
from goldnote.formats.model import Document, Item, Problem, Skipped

_NO_WITHDRAWING = "An import withdraws nothing; a connector does."


def documents(file: str, items: Iterable[tuple[int | None, ehr_notes.Item]]) -> Iterator[Item]:
    """`items` come with their line in the file."""
    notes: dict[tuple[str, str], tuple[int | None, Note]] = {}
    for line, item in items:
        if isinstance(item, PassedOver):
            cause = f"{item.name}: {item.reason}" if item.name else item.reason
            yield Problem(file, line, cause) if item.failed else Skipped(file, cause)
        elif isinstance(item, Withdrawal):
            held = notes.pop((item.key, item.patient), None)
            yield Skipped(file, f"{item.name}: {item.reason}" + f" {_NO_WITHDRAWING}" * (not held))
        else:
            for key in (item.key, *item.replaces):
                _, held_note = notes.get((key, item.patient), (None, None))
                if held_note and _outranks(held_note, item):
                    break
                notes.pop((key, item.patient), None)
            else:
                notes[item.key, item.patient] = line, item
    names: set[str] = set()
    for line, note in notes.values():
        name = note.name
        if name in names:
            name += f"-{digest(note.key, note.patient)[:8]}"
        names.add(name)
        warnings = [Problem(file, line, note.warning)] if note.warning else []
        yield Document(name, note.text, None, dict(note.metadata), warnings=warnings, line=line)


def _outranks(held: Note, new: Note) -> bool:
    if held.changed and new.changed and held.changed != new.changed:
        return held.changed > new.changed
    order = ("preliminary", "final", "corrected")
    return order.index(held.status) > order.index(new.status)
