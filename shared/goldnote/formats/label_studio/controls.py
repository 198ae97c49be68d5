"""A labeling configuration: which of Label Studio's controls holds each part of a graph."""

import re
from dataclasses import dataclass, field
from typing import Self

from lxml import etree

from goldnote.formats.building import spell_value
from goldnote.formats.source import Unreadable
from goldnote.formats.xml import Element, legal, parse_xml
from goldnote.graph import Graph, Value, fold
from goldnote.schema import Attribute, Schema

TEXT, LABELS, SECTIONS, CONCEPTS = "text", "label", "section", "concepts"
_OURS = (TEXT, LABELS, SECTIONS, CONCEPTS)
_FIELDS = ("Choices", "TextArea", "Number", "Rating")
# Label Studio wants every name to differ, so one that would clash is marked with a prefix.
ATTRIBUTE, DOCUMENT = "attribute:", "document:"


@dataclass
class Control:
    name: str
    tag: str
    # Each value as it is stored, by its folded spellings.
    values: dict[str, str] = field(default_factory=dict)
    multiple: bool = False
    types: dict[str, None] = field(default_factory=dict)

    def allow(self, value: str, *spellings: str) -> None:
        self.values[value] = value
        for spelling in (value, *spellings):
            self.values.setdefault(fold(spelling), value)

    def find(self, value: str) -> str | None:
        return self.values.get(value) or self.values.get(fold(value))


@dataclass
class Controls:
    """Label Studio shows only what its configuration declares, so results are fitted to this."""

    target: str = TEXT
    data_key: str = TEXT
    entities: list[Control] = field(default_factory=list)
    sections: Control | None = None
    relations: Control | None = None
    concepts: Control | None = None
    attributes: dict[str, Control] = field(default_factory=dict)
    labels: dict[str, Control] = field(default_factory=dict)

    @classmethod
    def parse(cls, configuration: str) -> Self:
        root = parse_xml(configuration, "label_config")
        texts = {
            text.get("name", ""): text for text in root.iter("Text") if "$" in text.get("value", "")
        }
        used = [control.get("toName", "") for control in root.iter("Labels")]
        target = next((name for name in (*used, *texts) if name in texts), None)
        if target is None:
            raise Unreadable(
                "it has no Text tag whose value is a field of the task.", None, "label_config"
            )
        if texts[target].get("valueType", texts[target].get("valuetype")) == "url":
            raise Unreadable(
                "its Text is a URL; only text inside the task can be read.", None, "label_config"
            )
        controls = cls(target, re.split(r"\$", texts[target].get("value", ""))[1])
        for element in root.iter("Labels", "Relations", *_FIELDS):
            if element.get("toName", target) == target:
                controls._take(element)
        return controls

    def _take(self, element: Element) -> None:
        control = Control(element.get("name", ""), str(element.tag))
        control.multiple = element.get("choice") == "multiple"
        for option in element.iter("Label", "Choice", "Relation"):
            shown = option.get("value", "")
            control.allow(
                option.get("alias") or shown, shown, *option.get("predicted_values", "").split(",")
            )
        if control.tag == "Relations":
            self.relations = control
        elif control.tag == "Labels":
            if control.name == SECTIONS:
                self.sections = control
            else:
                self.entities.append(control)
        elif element.get("perRegion", "").lower() != "true":
            self.labels[fold(control.name.removeprefix(DOCUMENT))] = control
        elif control.name == CONCEPTS:
            self.concepts = control
        else:
            self.attributes[fold(control.name.removeprefix(ATTRIBUTE))] = control

    @classmethod
    def for_schema(cls, schema: Schema) -> Self:
        controls = cls(entities=[Control(LABELS, "Labels")], concepts=Control(CONCEPTS, "TextArea"))
        controls.sections, controls.relations = (
            Control(SECTIONS, "Labels"),
            Control("", "Relations"),
        )
        for type in schema.entities:
            if not type.abstract:
                controls.entities[0].allow(type.name)
                for attribute in schema.attributes_of(type.name).values():
                    controls._declare(attribute, type.name)
        for section in schema.sections:
            controls.sections.allow(section.name)
        for relation in schema.relations:
            controls.relations.allow(relation.name)
        for label in schema.labels:
            controls._declare(label, None)
        return controls

    def field_for(self, name: str, of_entity: bool) -> Control | None:
        fields = self.attributes if of_entity else self.labels
        return fields.get(name) or fields.get(fold(name))

    def _declare(self, attribute: Attribute, type: str | None) -> Control:
        fields, name = self.attributes if type else self.labels, attribute.name
        if name not in fields:
            clashes = name in _OURS or name.startswith((ATTRIBUTE, DOCUMENT))
            marked = ATTRIBUTE * clashes + name if type else DOCUMENT + name
            fields[name] = Control(
                marked, "Choices" if attribute.kind in ("choice", "flag") else "TextArea"
            )
        control = fields[name]
        control.multiple |= attribute.multiple
        control.types |= {type: None} if type else {}
        for value in ["true", "false"] if attribute.kind == "flag" else attribute.values:
            control.allow(value)
        return control

    def extend(self, graph: Graph) -> None:
        """Declare whatever a graph uses, so that annotations outside the schema are shown too."""
        assert self.sections and self.relations

        def use(name: str, value: Value, type: str | None) -> None:
            control = (self.attributes if type else self.labels).get(name)
            if control is None or (type and type not in control.types):
                control = self._declare(Attribute(name=name, kind="text"), type)
            control.multiple |= isinstance(value, list)
            for spelled in spell_value(value) if control.tag == "Choices" else ():
                if control.values.get(spelled) != spelled:
                    control.allow(spelled)

        for entity in graph.entities:
            self.entities[0].allow(entity.type)
            for name, value in entity.attributes.items():
                use(name, value, entity.type)
        for section in graph.sections:
            self.sections.allow(section.type)
        for relation in graph.relations:
            self.relations.allow(relation.type)
        for name, label in graph.labels.items():
            if label is not None:
                use(name, label, None)

    def to_xml(self) -> bytes:
        view = etree.Element("View")

        def add(control: Control | None, parent: Element = view, **more: str) -> None:
            if control is None or not (control.values or control.tag == "TextArea"):
                return
            named = {"name": legal(control.name), "toName": self.target} if control.name else {}
            element = etree.SubElement(parent, control.tag, named | more)
            if control.tag == "Choices":
                element.set("choice", "multiple" if control.multiple else "single")
                element.set(
                    "layout", "select" if len(set(control.values.values())) > 6 else "inline"
                )
            for value in (
                dict.fromkeys(control.values.values()) if control.tag != "TextArea" else ()
            ):
                etree.SubElement(element, control.tag[:-1], value=legal(value))

        for control in (self.relations, *self.entities, self.sections):
            add(control)
        etree.SubElement(view, "Text", name=self.target, value=f"${self.data_key}")
        for name, control in self.attributes.items():
            shown = {"visibleWhen": "region-selected", "whenTagName": LABELS}
            box = etree.SubElement(
                view, "View", shown, whenLabelValue=legal(",".join(control.types))
            )
            etree.SubElement(box, "Header", value=legal(name), size="6")
            add(control, box, perRegion="true")
        add(self.concepts, perRegion="true", placeholder="Concept: ontology|code|term")
        for name, control in self.labels.items():
            etree.SubElement(view, "Header", value=legal(name), size="6")
            add(control)
        return bytes(etree.tostring(view, encoding="utf-8", pretty_print=True))
