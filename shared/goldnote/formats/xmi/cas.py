"""A CAS as the XML tree that it came as, so that what is not ours goes back untouched."""

from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from goldnote.formats.building import Builder, Raw, read_reference, read_value
from goldnote.formats.offsets import Utf16
from goldnote.formats.source import Unreadable
from goldnote.formats.xml import Element, legal, local, parse_xml
from goldnote.graph import Value

ID = "{http://www.omg.org/XMI}id"
CUSTOM = "webanno.custom."
DKPRO = "de.tudarmstadt.ukp.dkpro.core.api."
ENTITY, RELATION, SECTION = (CUSTOM + name for name in ("Entity", "Relation", "Section"))
PREDICTED = "inception_internal_predicted"
# A feature's name must be an identifier, so its description carries the attribute's own name.
NAMED = "Goldnote attribute: "
_BUILT_IN = (DKPRO + "ner.type.NamedEntity",)
_STRUCTURE = {"sofa", "begin", "end", "Governor", "Dependent"}
_LABELS = ("label", "value", "Label", "Value", "type", "Type")


class Feature(NamedTuple):
    range: str = "uima.cas.String"
    attribute: str | None = None


class TypeSystem:
    def __init__(self, xml: bytes | str | None = None) -> None:
        self.features: dict[str, dict[str, Feature]] = {}
        for type in parse_xml(xml, "TypeSystem.xml").iter("{*}typeDescription") if xml else ():
            features = self.features[type.findtext("{*}name", "").strip()] = {}
            for feature in type.iter("{*}featureDescription"):
                about = feature.findtext("{*}description") or ""
                features[feature.findtext("{*}name", "").strip()] = Feature(
                    feature.findtext("{*}rangeTypeName", "").strip(),
                    about.removeprefix(NAMED) if about.startswith(NAMED) else None,
                )

    def feature(self, type: str, name: str) -> Feature:
        return self.features.get(type, {}).get(name, Feature())


def tag_of(type: str) -> str:
    package, _, name = type.rpartition(".")
    return f"{{http:///{package.replace('.', '/')}.ecore}}{name}"


def type_of(element: Element) -> str:
    package = str(element.tag).partition("}")[0].removeprefix("{http:///").removesuffix(".ecore")
    return f"{package.replace('/', '.')}.{local(element)}"


class Cas:
    def __init__(self, xmi: bytes | str, types: TypeSystem) -> None:
        self.root, self.types = parse_xml(xmi), types
        sofas = self.root.findall(tag_of("uima.cas.Sofa"))
        sofa = next((s for s in sofas if s.get("sofaID") == "_InitialView"), None)
        if sofa is None or (text := sofa.get("sofaString")) is None:
            raise Unreadable("it is not a UIMA CAS with a text.")
        self.text, self._sofa, self._offsets = text, sofa.get(ID, ""), Utf16(text)
        views = self.root.findall(tag_of("uima.cas.View"))
        view = next((view for view in views if view.get("sofa") == self._sofa), None)
        self._view = (
            etree.SubElement(self.root, tag_of("uima.cas.View"), sofa=self._sofa)
            if view is None
            else view
        )
        self._members = self._view.get("members", "").split()
        self._by_id = {element.get(ID): element for element in self.root}
        self._last_id = max(int(id) for id in self._by_id if id)

    def title(self) -> str | None:
        found = self.root.find(tag_of(DKPRO + "metadata.type.DocumentMetaData"))
        return None if found is None else found.get("documentTitle")

    def span(self, element: Element) -> tuple[int, int]:
        points = self._offsets.to_points
        return points(int(element.get("begin", 0))), points(int(element.get("end", 0)))

    def annotations(self, *types: str) -> Iterator[Element]:
        """Those of the project's own layers and of these types. Deleted ones are in no index."""
        members = set(self._members)
        for element in self.root:
            type = type_of(element)
            wanted = type.startswith(CUSTOM) or type in _BUILT_IN or type in types
            if wanted and element.get(ID) in members and element.get(PREDICTED) != "true":
                yield element

    def add(self, type: str, span: tuple[int, int], features: dict[str, str]) -> str:
        self._last_id += 1
        begin, end = (str(self._offsets.to_units(offset)) for offset in span)
        place = {ID: str(self._last_id), "sofa": self._sofa, "begin": begin, "end": end}
        element = self.root.makeelement(
            tag_of(type), place | {k: legal(v) for k, v in features.items()}
        )
        self._view.addprevious(element)
        self._members.append(place[ID])
        return str(self._last_id)

    def to_xml(self) -> bytes:
        self._view.set("members", " ".join(self._members))
        return bytes(etree.tostring(self.root, encoding="UTF-8", xml_declaration=True))

    def read(self, file: str = "", layer: str = "", feature: str = "") -> Builder:
        """An annotation's type is its `feature` in `layer`, or its label, or its layer's name."""
        built, elements = Builder(self.text, file), list(self.annotations(layer))
        links: list[tuple[str, str | None, str | None, Raw]] = []
        for element in elements:
            if "Governor" in element.attrib:
                continue
            label, fields, slots = self._fields(
                element, feature if type_of(element) == layer else ""
            )
            if type_of(element) == SECTION:
                built.section(label, self.span(element))
            elif "end" in element.attrib:
                built.entity(
                    label, [self.span(element)], None, element.get(ID), element.sourceline, **fields
                )
                links += [
                    (link.get("role") or name, element.get(ID), link.get("target"), {})
                    for name, link in slots
                ]
            else:
                built.labels |= fields["attributes"]
        for element in elements:
            if "Governor" in element.attrib:
                label, fields, _ = self._fields(
                    element, feature if type_of(element) == layer else ""
                )
                links.append((label, element.get("Governor"), element.get("Dependent"), fields))
        for label, source, target, fields in links:
            if source in built.by_key and target in built.by_key:
                built.relation(label, source, target, **fields)
            else:
                built.warn("a relation does not join two entities, and is left out.")
        return built

    def _fields(self, element: Element, chosen: str) -> tuple[str, Raw, list[tuple[str, Element]]]:
        type = type_of(element)
        values = {
            k: v for k, v in element.items() if k != ID and k not in _STRUCTURE and k != PREDICTED
        }
        label = next((values.pop(k) for k in (chosen, *_LABELS) if values.get(k)), local(element))
        codes = [code for code in values.pop("identifier", "").split("|") if code]
        fields: Raw = {"note": values.pop("note", None), "concepts": [*map(read_reference, codes)]}
        attributes: dict[str, Value] = {}
        slots = []
        for name, value in values.items():
            feature = self.types.feature(type, name)
            if feature.range == "uima.cas.FSArray":
                slots += [(name, self._by_id[id]) for id in value.split() if id in self._by_id]
            # UIMA writes every boolean, set or not.
            elif (
                value
                and (feature.range, value) != ("uima.cas.Boolean", "false")
                and (
                    not name.endswith(("_score", "_score_explanation", "_auto_accept"))
                    or feature.attribute
                )
            ):
                attributes[feature.attribute or name] = read_value(value.split("\n"))
        for name in dict.fromkeys(local(child) for child in element):
            attributes[name] = [child.text or "" for child in element.iterfind(name)]
        return label, fields | {"attributes": attributes}, slots
