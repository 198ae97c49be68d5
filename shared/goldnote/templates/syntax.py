"""Parse the marks of a template."""

import re
from dataclasses import dataclass, field
from typing import NoReturn, TypeAlias

from goldnote.errors import Invalid

DEPTH = 20
_PLAIN = re.compile(r"(?:\\.|[^\\\[\]{}|)])+", re.S)
_NOTES = re.compile(r'(?:"[^"]*"|[^"(){}])*')
_NOTE = re.compile(r'(?:"[^"]*"|[^"\s])+')


@dataclass
class Notes:
    """What follows an entity's type or a slot's list."""

    name: str | None = None
    attributes: dict[str, str] = field(default_factory=dict)
    relations: list[tuple[str, str]] = field(default_factory=list)
    retype: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class Mark:
    type: str
    parts: list["Part"]
    notes: Notes


@dataclass
class Slot:
    list: str
    optional: bool
    fills: tuple[str, ...]
    notes: Notes


@dataclass
class Choice:
    options: list[list["Part"]]


Part: TypeAlias = str | Mark | Slot | Choice


def escape(text: str) -> str:
    return re.sub(r"([\\\[\]{}|])", r"\\\1", text)


def parse(template: str, place: str) -> list[Part]:
    return _Parser(template, place).parts((), 0)


class _Parser:
    def __init__(self, source: str, place: str) -> None:
        self.source, self.place, self.at = source, place, 0

    def fail(self, problem: str) -> NoReturn:
        raise Invalid(f"{self.place}, character {self.at + 1}: {problem}.")

    def take(self, expected: str) -> bool:
        found = self.source.startswith(expected, self.at)
        self.at += len(expected) * found
        return found

    def parts(self, stops: tuple[str, ...], depth: int) -> list[Part]:
        if depth > DEPTH:
            self.fail(f"marks are nested more than {DEPTH} deep")
        parts: list[Part] = []
        while not self.source.startswith(stops, self.at):
            if self.at == len(self.source):
                if stops:
                    self.fail(f"the closing {stops[-1]} is missing")
                break
            if plain := _PLAIN.match(self.source, self.at):
                parts.append(re.sub(r"\\(.)", r"\1", plain[0], flags=re.S))
                self.at = plain.end()
            elif self.take("{("):
                options = [self.parts(("|", ")}"), depth + 1)]
                while self.take("|"):
                    options.append(self.parts(("|", ")}"), depth + 1))
                self.take(")}")
                parts.append(Choice(options))
            elif self.take("{"):
                head, notes = self.notes("}")
                name, *fills = head.split(":")
                parts.append(Slot(name.removesuffix("?"), name.endswith("?"), tuple(fills), notes))
            elif self.take("["):
                inner = self.parts(("]",), depth + 1)
                if not self.take("]("):
                    self.fail("an entity needs its type, as in [words](Type)")
                kind, notes = self.notes(")")
                parts.append(Mark(kind, inner, notes))
            elif (stray := self.source[self.at]) in "]}":
                self.fail(f"{stray} closes nothing; write \\{stray} for the character itself")
            else:
                parts.append(stray)
                self.at += 1
        return parts

    def notes(self, closer: str) -> tuple[str, Notes]:
        found = _NOTES.match(self.source, self.at)
        written = [each.replace('"', "") for each in _NOTE.findall(found[0] if found else "")]
        self.at = found.end() if found else self.at
        if not self.take(closer):
            self.fail(f"the closing {closer} is missing")
        if not written:
            self.fail("a name is missing")
        notes = Notes()
        for note in written[1:]:
            if note.startswith("#"):
                notes.name = note[1:]
            elif note.startswith("@"):
                old, _, new = note[1:].rpartition(">")
                notes.retype.append((old, new))
            elif "=" in note:
                name, _, value = note.partition("=")
                notes.attributes[name] = value
            elif ">" in note:
                kind, _, target = note.partition(">")
                notes.relations.append((kind, target))
            else:
                self.fail(f"{note} is not #name, @Type, Attribute=value or relation>name")
        return written[0], notes
