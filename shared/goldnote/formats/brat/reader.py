"""brat standoff in. Annotations stay plain dictionaries until one validation at the end."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

from goldnote import limits
from goldnote.formats.brat.dialect import MARKUP_PAIRS, join_lines
from goldnote.formats.model import Document, Item, Options, Problem
from goldnote.formats.offsets import Spans, Text
from goldnote.formats.source import Source, Unreadable, decode
from goldnote.graph import Graph, quote

Raw = dict[str, Any]
Place = tuple[str, int]

_TEXT_BOUND = re.compile(r"(\S+)[ \t]+(\d+ +\d+(?: *; *\d+ +\d+)*)(?:[ ]*\t|[ ]|$)(.*)", re.DOTALL)
_NORMALISATION = re.compile(r"(\S+) (?:Annotation:)?(\S+) (?:Referent:)?(\S+?):(\S+)\s*(.*)")
_NOTE = re.compile(r"(\S+) +(\S+)[ \t]?(.*)", re.DOTALL)
_CONCEPT_NAMES = frozenset(name for pair in MARKUP_PAIRS.values() for name in pair)
_SHAPES = {
    "T": "TYPE START END, a tab and the quote",
    "E": "TYPE:TRIGGER and any ROLE:ID",
    "R": "TYPE Arg1:ID Arg2:ID",
    "*": "TYPE and two or more ids",
    "A": "NAME ID and perhaps a value",
    "M": "NAME ID",
    "N": "TYPE ID DATABASE:CODE, a tab and the term",
    "#": "TYPE ID, a tab and the note",
}


def read(source: Source, options: Options) -> Iterator[Item]:
    data = source.data()
    text = decode(data, options.encoding, source.file)
    parser = _Parser(Text(text, data.startswith(b"\xef\xbb\xbf")))
    for standoff in source.companions:
        parser.feed(decode(standoff.data(), options.encoding, standoff.file), standoff.file)
    yield Document(source.name, text, parser.graph(), warnings=parser.warnings)


def _keep(item: Raw, key: str, value: Any) -> None:
    item.setdefault("extras", {}).setdefault("brat", {})[key] = value


class _Parser:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.warnings: list[Problem] = []
        self.entities: dict[str, Raw] = {}
        self.relations: dict[str, Raw] = {}
        # Lines may name ids that come later, so all but text-bound lines wait for the end.
        self.waiting: dict[str, list[tuple[str, int, str, str]]] = {kind: [] for kind in _SHAPES}
        self.waiting["M"] = self.waiting["A"]
        self.triggers: set[str] = set()
        self.named: set[str] = set()
        self.equivalences = 0

    def warn(self, place: Place, cause: str) -> None:
        self.warnings.append(Problem(*place, cause))

    def feed(self, content: str, file: str) -> None:
        lines = content.replace("\r\n", "\n").split("\n" if "\n" in content else "\r")
        if len(lines) > 20 * limits.LAYER_ANNOTATIONS:
            cause = f"it holds more than the limit of {limits.LAYER_ANNOTATIONS:,} annotations."
            raise Unreadable(cause, None, file)
        waiting = self.waiting
        for number, line in enumerate(lines, 1):
            id, tab, rest = line.partition("\t")
            if not tab or " " in id or not id:
                if not line.strip():
                    continue
                id, rest = (*line.split(None, 1), "")[:2]
            if id[0] not in waiting or len(id) > 32:
                cause = "the line does not start with a brat id (T, E, R, *, A, M, N or #)."
                raise Unreadable(cause, number, file)
            waiting[id[0]].append((file, number, id, rest))

    def graph(self) -> Graph | None:
        if not any(self.waiting.values()):
            return None
        steps = {
            "T": self.text_bound,
            "E": self.event,
            "R": self.relation,
            "*": self.equivalence,
            "N": self.normalisation,
            "#": self.note,
        }
        for kind, step in steps.items():
            for file, number, id, rest in self.waiting[kind]:
                try:
                    step((file, number), id, rest)
                except (ValueError, IndexError):
                    raise _malformed((file, number), id) from None
        for file, number, id, rest in self.waiting["E"]:
            self.arguments((file, number), id, rest)
        self.attributes()
        # A trigger lives on in its events, unless some line names it as an entity in its own right.
        gone = self.triggers - self.named
        entities = [entity for id, entity in self.entities.items() if id not in gone]
        return Graph.model_validate({"entities": entities, "relations": [*self.relations.values()]})

    def declare(self, place: Place, among: dict[str, Raw], item: Raw) -> None:
        id = item["id"]
        if id not in among:
            among[id] = item
        elif among[id] == item:
            self.warn(place, f"{id} is written twice.")
        elif among is self.relations:
            self.warn(place, f"the id {id} is repeated; both relations are kept.")
            item["id"] = f"{id}.{len(among)}"
            among[item["id"]] = item
        else:
            raise Unreadable(f"two entities have the id {id}. Give each its own.", *place[::-1])

    def find(self, place: Place, id: str, relations: bool = False) -> Raw:
        found = self.entities.get(id) or (self.relations.get(id) if relations else None)
        if found is None:
            named = f"entity {id}" if re.fullmatch(r"[A-Z]\d+", id) else "such entity"
            raise Unreadable(f"there is no {named} in the file. Was it deleted?", *place[::-1])
        self.named.add(id)
        return found

    def text_bound(self, place: Place, id: str, rest: str) -> None:
        found = _TEXT_BOUND.match(rest)
        if not found:
            raise ValueError
        type, offsets, quoted = found.groups()
        text = self.text.text
        if ";" in offsets:
            spans = [(int(a), int(b)) for a, b in map(str.split, offsets.split(";"))]
            spans = join_lines(text, self.settle(place, id, spans, quoted))
            covered = quote(text, spans)
        else:
            first, last = offsets.split()
            start, end = int(first), int(last)
            spans, covered = [(start, end)], text[start:end]
            hyphenated = covered.replace(" ", "-") == quoted and quoted.strip("-") == quoted
            if not (covered == quoted or hyphenated) or not start < end <= len(text):
                spans = self.settle(place, id, spans, quoted)
                covered = quote(text, spans)
        entity: Raw = {"id": id, "type": type, "spans": spans, "text": covered, "attributes": {}}
        self.declare(place, self.entities, entity)

    def settle(self, place: Place, id: str, spans: Spans, quoted: str) -> Spans:
        spans, warning = self.text.settle(spans, quoted, *place[::-1])
        if warning:
            self.warn(place, f"{id} {warning}")
        return spans

    def event(self, place: Place, id: str, rest: str) -> None:
        type, trigger_id = rest.split()[0].rsplit(":", 1)
        trigger = self.entities.get(trigger_id) or self.find(place, trigger_id)
        event = {**trigger, "id": id, "type": type, "attributes": {}, "extras": {}}
        _keep(event, "trigger", trigger_id)
        if trigger["type"] != type:
            _keep(event, "trigger_type", trigger["type"])
        self.triggers.add(trigger_id)
        self.declare(place, self.entities, event)

    def arguments(self, place: Place, id: str, rest: str) -> None:
        for index, argument in enumerate(rest.partition("\t")[0].split()[1:], 1):
            role, _, target = argument.rpartition(":")
            if not role:
                raise _malformed(place, id)
            self.find(place, target)
            # A second Theme is written Theme2.
            relation = _link(f"{id}.{index}", role.rstrip("0123456789") or role, id, target)
            _keep(relation, "role", role)
            self.declare(place, self.relations, relation)

    def relation(self, place: Place, id: str, rest: str) -> None:
        type, *ends = rest.partition("\t")[0].split()
        if [end[:5] for end in ends] == ["Arg2:", "Arg1:"]:
            ends.reverse()
        (first, source), (second, target) = (end.rsplit(":", 1) for end in ends)
        relation = _link(id, type, self.find(place, source)["id"], self.find(place, target)["id"])
        if (first, second) != ("Arg1", "Arg2"):
            _keep(relation, "roles", [first, second])
        self.declare(place, self.relations, relation)

    def equivalence(self, place: Place, id: str, rest: str) -> None:
        type, first, second, *others = rest.split()
        members = [self.find(place, member)["id"] for member in (first, second, *others)]
        self.equivalences += 1
        for index, (source, target) in enumerate(itertools.pairwise(members), 1):
            relation = _link(f"Q{self.equivalences}.{index}", type, source, target)
            _keep(relation, "equivalence", self.equivalences)
            self.declare(place, self.relations, relation)

    def normalisation(self, place: Place, id: str, rest: str) -> None:
        if not (found := _NORMALISATION.match(rest)):
            raise ValueError
        type, target, ontology, code, term = found.groups()
        entity = self.find(place, target)
        entity.setdefault("concepts", []).append(
            {"ontology": ontology, "code": code, "term": term.strip()}
        )
        if type != "Reference":
            _keep(entity, f"{ontology}:{code}", type)

    def note(self, place: Place, id: str, rest: str) -> None:
        found = _NOTE.match(rest)
        if not found or (id == "#" and found[2] not in self.entities):
            self.warn(place, "the comment is on no annotation, and is left out.")
            return
        type, target, note = found.groups()
        if target not in self.entities and target not in self.relations:
            self.warn(place, "the comment is on no entity or relation, and is left out.")
            return
        item = self.find(place, target, relations=True)
        item["note"] = f"{item['note']}\n{note}" if "note" in item else note
        if type != "AnnotatorNotes":
            _keep(item, "note", type)

    def attributes(self) -> None:
        """Most lines of a Markup file are attributes, so this loop calls as little as it can."""
        entities, ids, with_concepts = self.entities, set(), {}
        for file, number, id, rest in self.waiting["A"]:
            parts = rest.split(None, 2)
            if len(parts) < 2:
                raise _malformed((file, number), id)
            name, target = parts[0], parts[1]
            value: Any = parts[2].rstrip() if len(parts) == 3 else True
            item = entities.get(target)
            if item is None or target in self.triggers:
                item = self.find((file, number), target, relations=True)
            if id in ids:
                self.warn((file, number), f"the id {id} is repeated; both attributes are kept.")
            ids.add(id)
            values = item["attributes"]
            if name in values and value is not True and values[name] is not True:
                earlier = values[name] if isinstance(values[name], list) else [values[name]]
                if value in earlier:
                    self.warn((file, number), f"{name} of {target} is written twice.")
                    continue
                value = [*earlier, value]
            elif name in values and value is True:
                continue
            values[name] = value
            if name in _CONCEPT_NAMES and "spans" in item:
                with_concepts[target] = item
        for entity in with_concepts.values():
            _markup_concepts(entity)


def _markup_concepts(entity: Raw) -> None:
    attributes = entity["attributes"]
    for ontology, (code_name, term_name) in MARKUP_PAIRS.items():
        if code_name not in attributes and term_name not in attributes:
            continue
        codes, terms = (
            [value] if isinstance(value, str) else [] if value is True else value
            for value in (attributes.pop(code_name, True), attributes.pop(term_name, True))
        )
        for index in range(max(len(codes), len(terms))):
            code = codes[index] if index < len(codes) else ""
            term = terms[index] if index < len(terms) else ""
            concept = {"ontology": ontology, "code": code, "term": term}
            entity.setdefault("concepts", []).append(concept)
        _keep(entity, "markup", True)


def _link(id: str, type: str, source: str, target: str) -> Raw:
    return {"id": id, "type": type, "source": source, "target": target, "attributes": {}}


def _malformed(place: Place, id: str) -> Unreadable:
    return Unreadable(f"after its id, the line must hold {_SHAPES[id[0]]}.", *place[::-1])
