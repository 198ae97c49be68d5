"""brat standoff out, within the rules of brat's own parser."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from goldnote.formats import writing
from goldnote.formats.brat.configuration_writer import write_brat_configuration
from goldnote.formats.brat.dialect import BREAKS, LINE, MARKUP_PAIRS, kept, safe_name
from goldnote.formats.model import Document
from goldnote.graph import Entity, Graph, Relation, quote
from goldnote.schema import Schema

_UNWRITABLE = re.compile(f"[\t{BREAKS}]")
_BREAK = re.compile(f"\r\n|[{BREAKS}]")


class Writer(writing.Writer):
    holds = frozenset({"attributes", "concepts", "relations", "attributes of relations", "notes"})

    def start(self) -> None:
        if self.schema.entities:
            self.put("annotation.conf", write_brat_configuration(self.schema).encode())

    def write(self, document: Document, graph: Graph) -> None:
        path = self.path_for(document.name)
        lines = _Standoff(document.text, graph, self.schema, self.losses).lines()
        self.put(f"{path}.txt", document.text.encode())
        self.put(f"{path}.ann", "".join([f"{line}\n" for line in lines]).encode())


class _Standoff:
    def __init__(self, text: str, graph: Graph, schema: Schema, losses: Counter[str]) -> None:
        self.text, self.graph, self.schema, self.losses = text, graph, schema, losses
        self.taken = {item.id for item in graph.annotations()}
        self.counts: Counter[str] = Counter()
        self.ids: dict[str, str] = {}
        self.entities = {entity.id: entity for entity in graph.entities}

    def fresh(self, prefix: str, wanted: object = None) -> str:
        """An id that brat accepts: the one that the annotation came with, if it is such."""
        if isinstance(wanted, str) and wanted[:1] == prefix and wanted[1:].isdecimal():
            return wanted
        while True:
            self.counts[prefix] += 1
            if (id := f"{prefix}{self.counts[prefix]}") not in self.taken:
                return id

    def name(self, name: str) -> str:
        written = safe_name(name)
        if written != name:
            self.losses["spaces and punctuation in names (now underscores)"] += 1
        return written

    def one_line(self, value: str) -> str:
        written = _UNWRITABLE.sub(" ", value).strip()
        if written != value:
            self.losses["line breaks and outer spaces in values"] += 1
        return written

    def lines(self) -> Iterator[str]:
        roles: dict[str, list[Relation]] = defaultdict(list)
        others: list[Relation] = []
        for relation in self.graph.relations:
            (roles[relation.source] if self.is_role(relation) else others).append(relation)
        events = {e.id for e in self.graph.entities if e.id in roles or self.is_event(e)}
        self.taken |= {str(kept(self.entities[id]).get("trigger")) for id in events}
        for id in self.entities:
            self.ids[id] = self.fresh("E" if id in events else "T", id)
        bound = {self.ids[id]: self.bound(e) for id, e in self.entities.items() if id not in events}
        event_lines = [
            self.event(entity, roles[id], bound)
            for id, entity in self.entities.items()
            if id in events
        ]
        yield from (f"{id}\t{line}" for id, line in bound.items())
        yield from event_lines
        yield from self.relations(others)
        for entity in self.graph.entities:
            yield from self.details(entity)
            yield from self.concepts(entity)

    def is_event(self, entity: Entity) -> bool:
        declared = self.schema.entity_types.get(entity.type)
        plain = re.fullmatch(r"T\d+", entity.id)
        return "trigger" in kept(entity) or bool(declared and declared.event and not plain)

    def is_role(self, relation: Relation) -> bool:
        # An argument has no id in brat, so one that carries anything is written as a relation.
        if relation.attributes or relation.note or relation.type[-1].isdigit():
            return False
        declared = self.schema.relation_types.get(relation.type)
        source = self.schema.entity_types.get(self.entities[relation.source].type)
        drawn = declared and source and source.event and not re.fullmatch(r"R\d+", relation.id)
        return "role" in kept(relation) or bool(drawn and declared and kept(declared).get("role"))

    def bound(self, entity: Entity, type: str | None = None) -> str:
        spans: list[tuple[int, int]] = []
        for start, end in entity.spans:
            if any(start < taken_end and end >= taken_start for taken_start, taken_end in spans):
                return self.bound(self.untangled(entity), type)
            pieces = [line.span() for line in LINE.finditer(self.text, start, end)]
            pieces = pieces or [(start, start)]
            if (pieces[0][0], pieces[-1][1]) != (start, end):
                self.losses["line breaks at the edge of a span"] += 1
            spans += pieces
        offsets = ";".join([f"{start} {end}" for start, end in spans])
        return f"{self.name(type or entity.type)} {offsets}\t{quote(self.text, spans)}"

    def untangled(self, entity: Entity) -> Entity:
        self.losses["overlaps between the spans of one entity"] += 1
        spans: list[tuple[int, int]] = []
        for start, end in sorted(entity.spans):
            if spans and start <= spans[-1][1]:
                spans[-1] = spans[-1][0], max(end, spans[-1][1])
            else:
                spans.append((start, end))
        return entity.model_copy(update={"spans": spans})

    def event(self, entity: Entity, roles: list[Relation], bound: dict[str, str]) -> str:
        line = self.bound(entity, kept(entity).get("trigger_type"))
        trigger = self.fresh("T", kept(entity).get("trigger"))
        # Events share a trigger only while their spans and types still agree.
        if bound.setdefault(trigger, line) != line:
            bound[trigger := self.fresh("T")] = line
        words = [f"{self.ids[entity.id]}\t{self.name(entity.type)}:{trigger}"]
        seen: Counter[str] = Counter()
        for relation in roles:
            base, role = self.name(relation.type), str(kept(relation).get("role"))
            seen[base] += 1
            if role.rstrip("0123456789") != base:
                role = f"{base}{seen[base]}" if seen[base] > 1 else base
            words.append(f"{role}:{self.ids[relation.target]}")
        return " ".join(words)

    def relations(self, relations: list[Relation]) -> Iterator[str]:
        chains: dict[object, list[list[str]]] = defaultdict(list)
        for relation in relations:
            type = self.name(relation.type)
            source, target = self.ids[relation.source], self.ids[relation.target]
            if self.is_equivalence(relation):
                group = chains[type, str(kept(relation).get("equivalence", relation.id))]
                if group and group[-1][-1] == source:
                    group[-1].append(target)
                else:
                    group.append([type, source, target])
                continue
            first, second = self.roles_of(relation)
            self.ids[relation.id] = id = self.fresh("R", relation.id)
            yield f"{id}\t{type} {first}:{source} {second}:{target}"
            yield from self.details(relation)
        yield from (f"*\t{' '.join(chain)}" for group in chains.values() for chain in group)

    def is_equivalence(self, relation: Relation) -> bool:
        declared = self.schema.relation_types.get(relation.type)
        drawn = declared and kept(declared).get("transitive") and relation.id[0] != "R"
        bare = not relation.attributes and not relation.note
        return bare and bool(drawn or "equivalence" in kept(relation))

    def roles_of(self, relation: Relation) -> list[str]:
        declared = self.schema.relation_types.get(relation.type)
        usual = kept(declared).get("roles") if declared and relation.id[0] != "R" else None
        roles = kept(relation).get("roles") or usual
        if isinstance(roles, list) and len(set(map(str, roles))) == len(roles) == 2:
            return [safe_name(str(role)) for role in roles]
        return ["Arg1", "Arg2"]

    def attribute(self, name: str, target: str, value: str = "") -> str:
        return f"{self.fresh('A')}\t{name} {target} {value}".rstrip()

    def details(self, item: Entity | Relation) -> Iterator[str]:
        target = self.ids[item.id]
        for name, value in item.attributes.items():
            if value is True:
                yield self.attribute(self.name(name), target)
                continue
            values = [] if value is False else value if isinstance(value, list) else [str(value)]
            written = [line for line in map(self.one_line, values) if line]
            if not written:
                self.losses["attributes that are false or empty"] += 1
            yield from (self.attribute(self.name(name), target, line) for line in written)
        if item.note:
            type = safe_name(str(kept(item).get("note", "AnnotatorNotes")))
            for line in _BREAK.split(item.note):
                yield f"{self.fresh('#')}\t{type} {target}\t{line}"

    def concepts(self, entity: Entity) -> Iterator[str]:
        target = self.ids[entity.id]
        for concept in entity.concepts:
            code, term = self.one_line(concept.code), self.one_line(concept.term)
            reference = f"{concept.ontology}:{code}"
            as_it_came = kept(entity).get("markup") and concept.ontology in MARKUP_PAIRS
            if re.fullmatch(r"[^\s:]+:\S+", reference) and not as_it_came:
                type = safe_name(str(kept(entity).get(reference, "Reference")))
                yield f"{self.fresh('N')}\t{type} {target} {reference}\t{term}"
                continue
            if concept.ontology not in MARKUP_PAIRS:
                self.losses["ontology names of concepts that brat cannot refer to"] += 1
            names = MARKUP_PAIRS.get(concept.ontology, MARKUP_PAIRS[""])
            for name, value in zip(names, (code, term), strict=True):
                if value:
                    yield self.attribute(name, target, value)
