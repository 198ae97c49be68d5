"""A brat or Markup `annotation.conf`, as a schema."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from goldnote.formats.source import Unreadable
from goldnote.schema import Attribute, Ends, EntityType, RelationType, Schema

_SECTIONS = {"spans": "entities"} | {
    name: name for name in ("entities", "relations", "events", "attributes")
}
_LONGEST_LINE = 2**20
_OVERLAP = ("<OVERLAP>", "ENTITY-NESTING")


@dataclass
class _Line:
    number: int
    depth: int
    terms: list[str]
    abstract: bool
    arguments: list[tuple[str, list[str]]]
    written: str

    @property
    def name(self) -> str:
        return self.terms[0]

    def ends(self) -> list[tuple[str, list[str]]]:
        return [(key, values) for key, values in self.arguments if not key.startswith("<")]

    def option(self, name: str) -> list[str] | None:
        return next((v for key, v in self.arguments if key.lower() == name.lower()), None)


def _lines(content: str) -> Iterator[tuple[str, _Line]]:
    section: str | None = None
    macros: dict[str, str] = {}
    for number, line in enumerate(content.splitlines(), 1):
        bare = line.strip()
        if not bare or bare[0] == "#" or not bare.strip("-"):
            continue
        if header := re.fullmatch(r"\[\s*([\w ]+?)\s*\]", bare):
            section = _SECTIONS.get(header[1].lower(), "")
            continue
        if section is None:
            raise Unreadable("a section, such as [entities], must come first.", number)
        defined = re.fullmatch(r"(<[\w-]+>)\s*=\s*(.*)", bare)
        bare = defined[2] if defined else bare
        for macro, value in macros.items():
            if len(bare) + bare.count(macro) * len(value) > _LONGEST_LINE:
                raise Unreadable("the line's macros expand to over a million characters.", number)
            bare = bare.replace(macro, value)
        if defined:
            macros[defined[1]] = bare
        elif section and bare:
            yield section, _parse(number, len(line) - len(line.lstrip()), bare, section)


def _parse(number: int, depth: int, line: str, section: str) -> _Line:
    head, rest = (*line.split(None, 1), "")[:2]
    if section == "entities" and ":" not in rest:
        # Markup takes the whole line as the name.
        head, rest = line, ""
    terms = [term for term in head.split("|") if term.lstrip("!")] or [head]
    arguments = []
    # A comma starts another argument only where a name and a colon follow, so values may hold one.
    for argument in re.split(r",\s*(?=[^\s,:|]+\s*:)|\s+(?=Value:|Arg2:)", rest.strip(", \t")):
        key, colon, values = argument.partition(":")
        if argument and not colon:
            raise Unreadable(
                "each argument must be written NAME:VALUE, with commas between.", number
            )
        if argument:
            listed = [value.strip(", \t") for value in values.split("|")]
            arguments.append((key.strip(), [value for value in listed if value]))
    abstract = any(term[0] == "!" for term in terms)
    return _Line(number, depth, [t.lstrip("!") or t for t in terms], abstract, arguments, line)


def read_configuration(content: str) -> Schema:
    sections: dict[str, list[_Line]] = defaultdict(list)
    for section, line in _lines(content):
        sections[section].append(line)
    if not sections:
        raise Unreadable("it declares nothing. A configuration starts with [entities].")
    builder = _Builder()
    builder.hierarchy(sections["entities"], event=False)
    builder.hierarchy(sections["events"], event=True)
    overlaps = [line.written for line in sections["relations"] if line.name in _OVERLAP]
    for line in sections["relations"]:
        if line.name not in _OVERLAP and line.ends():
            builder.relation(line)
    for line in sections["events"]:
        builder.roles(line)
    for line in sections["attributes"]:
        builder.attribute(line)
    return Schema(
        entities=[*builder.entities.values()],
        relations=[*builder.relations.values()],
        extras={"brat": {"overlaps": [*overlaps]}} if overlaps else {},
    )


def _keep(type: EntityType | RelationType, key: str, value: Any) -> None:
    found = type.extras.setdefault("brat", {})
    assert isinstance(found, dict)
    found[key] = value


class _Builder:
    def __init__(self) -> None:
        self.entities: dict[str, EntityType] = {}
        self.relations: dict[str, RelationType] = {}

    def hierarchy(self, lines: list[_Line], event: bool) -> None:
        above: list[_Line] = []
        for line in lines:
            while above and above[-1].depth >= line.depth:
                above.pop()
            if line.name not in self.entities:
                parent = above[-1].name if above else None
                self.entities[line.name] = EntityType(
                    name=line.name, parent=parent, abstract=line.abstract
                )
            type = self.entities[line.name]
            type.event |= event
            type.abstract &= line.abstract
            if line.terms[1:]:
                _keep(type, "terms", line.terms[1:])
            above.append(line)

    def types(self, names: list[str]) -> list[str]:
        """The types that an argument allows; none if it allows all."""
        found: list[str] = []
        for name in names:
            if name == "<ANY>":
                return []
            if name in ("<ENTITY>", "<EVENT>"):
                event = name == "<EVENT>"
                found += [key for key, type in self.entities.items() if type.event == event]
            else:
                found.append(name)
        return [] if set(found) == set(self.entities) else [*dict.fromkeys(found)]

    def join(self, name: str, sources: list[str], targets: list[str]) -> RelationType:
        relation = self.relations.setdefault(name, RelationType(name=name))
        ends = Ends(sources=self.types(sources), targets=self.types(targets))
        if ends not in relation.ends:
            relation.ends.append(ends)
        return relation

    def relation(self, line: _Line) -> None:
        ends = line.ends()
        if len(ends) != 2:
            raise Unreadable("a relation needs two ends, as in Arg1:Drug, Arg2:Dose.", line.number)
        (first, sources), (second, targets) = ends[::-1] if ends[0][0] == "Arg2" else ends
        relation = self.join(line.name, sources, targets)
        # brat takes a relation named Equiv for an equivalence without being told.
        usual = ["symmetric-transitive"] if line.name == "Equiv" else []
        kind = "-".join(line.option("<REL-TYPE>") or usual)
        relation.symmetric |= "symmetric" in kind
        if "transitive" in kind:
            _keep(relation, "transitive", True)
        if (first, second) != ("Arg1", "Arg2"):
            _keep(relation, "roles", [first, second])

    def roles(self, line: _Line) -> None:
        counts = {}
        for key, targets in line.ends():
            role = re.sub(r"([?*+]|\{[\d-]+\})$", "", key)
            name = role.rstrip("0123456789") or role
            if name not in self.relations:
                _keep(self.join(name, [line.name], targets), "role", True)
            self.join(name, [line.name], targets)
            counts[name] = key[len(role) :] if name not in counts else "*"
        if counts:
            _keep(self.entities[line.name], "counts", counts)

    def attribute(self, line: _Line) -> None:
        owners, values = line.option("Arg"), line.option("Value")
        if owners is None:
            raise Unreadable("an attribute needs its types, as in Arg:Drug.", line.number)
        allowed = self.types(owners) or (self.entities if owners != ["<RELATION>"] else [])
        types: list[EntityType | RelationType] = [
            found
            for name in allowed
            if (found := self.entities.get(name, self.relations.get(name)))
        ]
        if "<RELATION>" in owners:
            types += self.relations.values()
        for type in types:
            earlier = next((a for a in type.attributes if a.name == line.name), None)
            if earlier is None:
                type.attributes.append(attribute_of(line.name, values))
            elif earlier.kind == "choice" and values:
                merged = attribute_of(line.name, [*earlier.values, *values])
                type.attributes[type.attributes.index(earlier)] = merged


def attribute_of(name: str, values: list[str] | None, free: bool = False) -> Attribute:
    if values is None:
        return Attribute(name=name, kind="flag")
    listed = [v for v in dict.fromkeys(values) if v not in ("TypeNumberOnly", "<ENTITY>", "<ANY>")]
    if "TypeNumberOnly" in values:
        return Attribute(name=name, kind="number", values=listed)
    free = free or not listed or "<ENTITY>" in values or "<ANY>" in values
    return Attribute(name=name, kind="text" if free else "choice", values=listed)
