"""OWL in RDF/XML, as RadLex and the OBO Foundry ship it.

RadLex spreads a class over several elements, may give its id as its label, and retires a class by
moving its name to `Preferred_Name_for_Obsolete`.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from lxml import etree

from goldnote.errors import Invalid
from goldnote_ontology.loaders.draft import PREFERRED, SYNONYM, Draft
from goldnote_ontology.loaders.languages import language_filter
from goldnote_ontology.loaders.source import Member

_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_RANKS = {
    **dict.fromkeys(["preferred_name", "preferred_name_for_obsolete", "preflabel"], PREFERRED),
    "label": PREFERRED + 1,
    "preferred_name_german": PREFERRED + 2,
    **dict.fromkeys(["synonym", "acronym", "altlabel", "hasexactsynonym"], SYNONYM),
    **dict.fromkeys(["hasrelatedsynonym", "hasbroadsynonym", "hasnarrowsynonym"], SYNONYM),
}
_OBO = re.compile(r".*/obo/([A-Za-z]+)_(\w+)")


def _local(name: str) -> str:
    return re.split(r"[}#/]", name)[-1]


def _code(address: str) -> str:
    return f"{obo[1]}:{obo[2]}" if (obo := _OBO.fullmatch(address)) else _local(address)


def _address(element: Any) -> str:
    """What an element stands for or points at, be that in an attribute or in a nested class."""
    for node in (element, *element[:1]):
        for attribute in ("about", "ID", "resource"):
            if address := node.get(_RDF + attribute):
                return str(address)
        if _local(element.tag) in ("Class", "Description"):
            break
    return ""


def read(files: list[Member], draft: Draft) -> None:
    spoken = language_filter(draft.options)
    classes: set[str] = set()
    for member in files:
        for element in _subjects(member):
            address = _address(element)
            kinds = {_local(_address(kind)) for kind in element.iterfind(_RDF + "type")}
            kinds.add(_local(element.tag))
            if "Ontology" in kinds:
                draft.url = address or None
                draft.release = element.findtext("{*}versionInfo")
            elif code := _code(address):
                if "Class" in kinds:
                    classes.add(code)
                _describe(code, element, spoken, draft)
    # Properties and individuals have labels too.
    draft.keep_only(classes)


def _subjects(member: Member) -> Iterator[Any]:
    with member.open() as stream:
        events = etree.iterparse(
            stream, resolve_entities="internal", remove_comments=True, remove_pis=True
        )
        try:
            for _, element in events:
                parent = element.getparent()
                if parent is None or parent.getparent() is not None:
                    continue
                if parent.tag != _RDF + "RDF":
                    raise Invalid(f"{member.name} is not RDF/XML. Save the ontology as RDF/XML.")
                yield element
                element.clear()
                del parent[: parent.index(element)]
        except etree.XMLSyntaxError as error:
            raise Invalid(
                f"{member.name} line {error.lineno}: not valid RDF/XML ({error.msg})."
            ) from None


def _describe(code: str, element: Any, spoken: Callable[[str | None], bool], draft: Draft) -> None:
    for fact in element:
        name, text = _local(fact.tag).lower(), (fact.text or "").strip()
        if name == "preferred_name_for_obsolete" or (name, text) == ("deprecated", "true"):
            draft.obsolete.add(code)
        if name == "subclassof" and (parent := _code(_address(fact))):
            draft.parent(code, parent)
        elif name in ("replaced_by", "iao_0100001"):
            draft.obsolete.add(code)
            draft.replace(code, _code(_address(fact) or text))
        elif not spoken("de" if name.endswith("_german") else fact.get(_LANGUAGE)):
            continue
        elif name in _RANKS and text != code:
            draft.term(code, text, _RANKS[name])
        elif name in ("definition", "iao_0000115") and text:
            draft.definitions.setdefault(code, text)
        elif name == "hasobonamespace":
            draft.semantic_type(code, text)
        elif name == "hasalternativeid":
            draft.aliases[text] = code
