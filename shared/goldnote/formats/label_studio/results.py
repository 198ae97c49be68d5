"""Between a graph and Label Studio's result items. An attribute is an item with its region's id."""

from collections import Counter, defaultdict
from contextlib import suppress
from typing import Any

from goldnote.formats.building import Builder, Raw, hull, offset, read_word, spell_value
from goldnote.formats.label_studio.controls import (
    ATTRIBUTE,
    CONCEPTS,
    DOCUMENT,
    SECTIONS,
    Control,
    Controls,
)
from goldnote.formats.model import Problem
from goldnote.graph import Entity, Graph, Relation, Section, Value


def to_results(text: str, graph: Graph, controls: Controls, losses: Counter[str]) -> list[Raw]:
    results: list[Raw] = []
    regions: dict[str, str] = {}

    def add(control: Control, value: Raw, **more: Any) -> None:
        names = {"from_name": control.name, "to_name": controls.target, "type": control.tag.lower()}
        results.append({**more, **names, "value": value})

    def add_field(name: str, value: Value | None, place: Raw, **more: Any) -> None:
        control = controls.field_for(name, of_entity=bool(place))
        if control and value is not None and (filled := _fill(control, value)):
            add(control, place | filled, **more)
        else:
            losses["values that are empty or not in the labeling configuration"] += 1

    marked: list[Section | Entity] = [*graph.sections, *graph.entities]
    for item in marked:
        among = [controls.sections] if isinstance(item, Section) else controls.entities
        control = next((control for control in among if control and control.find(item.type)), None)
        if control is None:
            continue
        start, end = item.span if isinstance(item, Section) else hull(item, losses)
        place = {"start": start, "end": end, "text": text[start:end]}
        id = regions[item.id] = f"r{len(regions) + 1}"
        add(control, place | {"labels": [control.find(item.type)]}, id=id, **_remarks(item))
        if isinstance(item, Entity):
            for name, value in item.attributes.items():
                add_field(name, value, place, id=id)
            if item.concepts and controls.concepts:
                lines = [f"{c.ontology}|{c.code}|{c.term}" for c in item.concepts]
                add(controls.concepts, place | {"text": lines}, id=id)
    for relation in graph.relations:
        label = controls.relations and controls.relations.find(relation.type)
        if label and relation.source in regions and relation.target in regions:
            ends = {"from_id": regions[relation.source], "to_id": regions[relation.target]}
            kind = {"type": "relation", "direction": "right", "labels": [label]}
            results.append(ends | kind | _remarks(relation))
    for name, label_value in graph.labels.items():
        add_field(name, label_value, {}, id=f"d{len(results)}")
    return results


def _remarks(item: Entity | Relation | Section) -> Raw:
    score = {} if item.confidence is None else {"score": item.confidence}
    return score | ({"meta": {"text": [item.note]}} if item.note else {})


def _fill(control: Control, value: Value) -> Raw | None:
    spelled = spell_value(value)
    if control.tag == "TextArea":
        return {"text": spelled} if spelled else None
    if control.tag == "Choices":
        # A flag's control often has one choice, named as the flag or as a yes.
        spelled += (
            {True: ["yes", control.name], False: ["no"]}[value] if isinstance(value, bool) else []
        )
        chosen = list(dict.fromkeys(filter(None, map(control.find, spelled))))
        return {"choices": chosen if control.multiple else chosen[:1]} if chosen else None
    with suppress(ValueError, IndexError):
        number = float(spelled[0])
        return {control.tag.lower(): int(number) if number.is_integer() else number}
    return None


def _value(kind: str, given: Raw) -> Value | None:
    found = given.get("text" if kind == "textarea" else kind)
    if type(found) is not list:
        return found if isinstance(found, str | int | float) else None
    if kind == "taxonomy":
        found = [*map(" > ".join, found)]
    if len(found) == 1:
        return read_word(str(found[0]))
    return [*map(str, found)] or None


def _details(item: Raw) -> Raw:
    if "meta" not in item and "score" not in item:
        return {}
    note = "\n".join((item.get("meta") or {}).get("text") or [])
    return {"note": note or None, "confidence": item.get("score")}


def from_results(text: str, results: list[Raw], warnings: list[Problem]) -> Graph:
    built = Builder(text, warnings=warnings)
    regions: dict[object, list[Raw]] = defaultdict(list)
    others = []
    for item in results:
        if (
            item["type"] == "labels"
            and "start" in (at := item["value"])
            and "startOffset" not in at
        ):
            _region(built, regions, item, at)
        else:
            others.append(item)
    for item in others:
        if (kind := item["type"]) == "relation":
            _relation(built, item)
        elif (value := _value(kind, at := item["value"])) is None or "startOffset" in at:
            built.warn(f"a result of the kind {str(kind)[:40]} is left out.")
        elif "start" not in at:
            built.labels[item["from_name"].removeprefix(DOCUMENT)] = value
        else:
            if not (entities := regions[id := item.get("id")]):
                span = offset(at["start"]), offset(at["end"])
                entities.append(built.entity("Entity", [span], key=id))
            for entity in entities:
                if (name := item["from_name"]) == CONCEPTS:
                    entity["concepts"] = [*map(_concept, spell_value(value))]
                else:
                    entity["attributes"][name.removeprefix(ATTRIBUTE)] = value
    return built.graph()


def _region(built: Builder, regions: dict[object, list[Raw]], item: Raw, at: Raw) -> None:
    span, quoted, id = (offset(at["start"]), offset(at["end"])), at.get("text"), item.get("id")
    # The editor writes a line break in a quote as a backslash and an n.
    if quoted == (covered := built.text.text[span[0] : span[1]]) or quoted in (
        covered.replace("\r", "").replace("\n", "\\n"),
        covered.replace("\r", "\n").replace("\n", "\\n"),
    ):
        quoted = None
    for type in at.get("labels") or ["Entity"]:
        if item.get("from_name") == SECTIONS:
            built.section(type, span)
        else:
            regions[id].append(built.entity(type, [span], quoted, id, **_details(item)))


def _concept(line: str) -> Raw:
    ontology, bar, rest = line.partition("|")
    code, _, term = rest.partition("|")
    return {"ontology": ontology, "code": code, "term": term} if bar else {"code": line}


def _relation(built: Builder, item: Raw) -> None:
    ends = item["from_id"], item["to_id"]
    if not all(end in built.by_key for end in ends):
        built.warn("a relation does not join two entities, and is left out.")
        return
    directions = {"left": [ends[::-1]], "bi": [ends, ends[::-1]]}.get(
        item.get("direction", ""), [ends]
    )
    for type in item.get("labels") or ["related"]:
        for source, target in directions:
            built.relation(type, source, target, **_details(item))
