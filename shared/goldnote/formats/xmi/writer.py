"""XMI out: three custom layers, whose type system INCEpTION can import as layer definitions."""

import re

from lxml import etree

from goldnote.formats import writing
from goldnote.formats.building import hull, reference, spell_value
from goldnote.formats.model import Document
from goldnote.formats.xmi.cas import (
    DKPRO,
    ENTITY,
    ID,
    NAMED,
    RELATION,
    SECTION,
    Cas,
    TypeSystem,
    tag_of,
)
from goldnote.formats.xml import Element, legal
from goldnote.graph import Entity, Graph, Relation

_METADATA = DKPRO + "metadata.type.DocumentMetaData"
_PREFIXES = {
    "xmi": "http://www.omg.org/XMI",
    "cas": "http:///uima/cas.ecore",
    "custom": "http:///webanno/custom.ecore",
}
_TAKEN = {
    "sofa",
    "begin",
    "end",
    "type",
    "value",
    "label",
    "note",
    "identifier",
    "governor",
    "dependent",
}
_SPECIFIER = "http://uima.apache.org/resourceSpecifier"


class Writer(writing.Writer):
    holds = frozenset(
        {"attributes", "concepts", "relations", "attributes of relations", "sections", "notes"}
    )

    def start(self) -> None:
        self._features: dict[str, dict[str, str]] = {ENTITY: {}, RELATION: {}, SECTION: {}}
        for layer, types in ((ENTITY, self.schema.entities), (RELATION, self.schema.relations)):
            for attribute in (attribute for type in types for attribute in type.attributes):
                self._feature(layer, attribute.name)

    def _feature(self, layer: str, attribute: str) -> str:
        features = self._features[layer]
        if attribute not in features:
            name = re.sub(r"^(?![A-Za-z])|^(?=xml)", "f", re.sub(r"[^A-Za-z0-9]", "_", attribute))
            while name.lower() in _TAKEN or name in features.values():
                name += "_"
            features[attribute] = name
        return features[attribute]

    def _values(self, layer: str, item: Entity | Relation) -> dict[str, str]:
        values = {
            self._feature(layer, k): "\n".join(spell_value(v)) for k, v in item.attributes.items()
        }
        return values | {"label": item.type} | ({"note": item.note} if item.note else {})

    def write(self, document: Document, graph: Graph) -> None:
        text = legal(document.text)
        if text != document.text:
            self.losses["control characters (now spaces)"] += 1
        root = etree.Element("{http://www.omg.org/XMI}XMI", nsmap=_PREFIXES)
        root.set("{http://www.omg.org/XMI}version", "2.0")
        etree.SubElement(root, tag_of("uima.cas.NULL"), {ID: "0"})
        sofa = {ID: "1", "sofaNum": "1", "sofaID": "_InitialView", "mimeType": "text"}
        etree.SubElement(root, tag_of("uima.cas.Sofa"), sofa, sofaString=text)
        cas = Cas(etree.tostring(root), TypeSystem())
        cas.add(_METADATA, (0, len(text)), {"documentTitle": f"{document.name}.txt"})
        placed = {}
        for entity in graph.entities:
            values, span = self._values(ENTITY, entity), hull(entity, self.losses)
            if codes := "|".join(reference(concept) for concept in entity.concepts if concept.code):
                values["identifier"] = codes
            if terms := sum(bool(concept.term) for concept in entity.concepts):
                self.losses["terms of concepts"] += terms
            placed[entity.id] = cas.add(ENTITY, span, values), span
        for relation in graph.relations:
            # INCEpTION places a relation on its dependent.
            (governor, _), (dependent, span) = placed[relation.source], placed[relation.target]
            ends = {"Governor": governor, "Dependent": dependent}
            cas.add(RELATION, span, self._values(RELATION, relation) | ends)
        for section in graph.sections:
            cas.add(SECTION, section.span, {"label": section.type})
        self.put(f"{self.path_for(document.name)}.xmi", cas.to_xml())

    def finish(self) -> None:
        def child(parent: Element, tag: str, **texts: str) -> Element:
            element = etree.SubElement(parent, f"{{{_SPECIFIER}}}{tag}")
            for name, text in texts.items():
                etree.SubElement(element, f"{{{_SPECIFIER}}}{name}").text = legal(text)
            return element

        root = etree.Element(f"{{{_SPECIFIER}}}typeSystemDescription", nsmap={None: _SPECIFIER})
        types = child(root, "types")
        own = {
            _METADATA: ["documentTitle"],
            ENTITY: ["label", "note", "identifier"],
            RELATION: ["label", "note", "Governor", "Dependent"],
            SECTION: ["label"],
        }
        for layer, names in own.items():
            parent = (
                "uima.tcas.DocumentAnnotation" if layer == _METADATA else "uima.tcas.Annotation"
            )
            type = child(types, "typeDescription", name=layer, description="", supertypeName=parent)
            features = child(type, "features")
            described = {
                name: NAMED + attribute for attribute, name in self._features.get(layer, {}).items()
            }
            for name, about in (dict.fromkeys(names, "") | described).items():
                range = ENTITY if name in ("Governor", "Dependent") else "uima.cas.String"
                child(
                    features,
                    "featureDescription",
                    name=name,
                    description=about,
                    rangeTypeName=range,
                )
        self.put(
            "TypeSystem.xml",
            etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True),
        )
