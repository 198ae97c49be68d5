"""XML, parsed with no entities, no network and a limit on depth."""

import re
from typing import TypeAlias

from lxml import etree

from goldnote.formats.source import Unreadable

Element: TypeAlias = etree._Element
SAFE = {"resolve_entities": False, "no_network": True, "remove_comments": True, "remove_pis": True}
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ENTITIES = "it declares XML entities, which are not allowed. Remove them from its DOCTYPE."


def parse_xml(data: bytes | str, file: str | None = None) -> Element:
    encoding = "utf-8" if isinstance(data, str) else None
    data = data.encode() if isinstance(data, str) else data
    refuse_entities(data, file)
    try:
        # An embedded attachment easily passes the usual limit on one text node.
        root = etree.fromstring(data, etree.XMLParser(encoding=encoding, huge_tree=True, **SAFE))
    except etree.XMLSyntaxError as error:
        raise malformed(error, file) from None
    return root


def refuse_entities(head: bytes, file: str | None = None) -> None:
    # Without its zero bytes, the markup of UTF-16 and UTF-32 reads as ASCII.
    head = head.replace(b"\0", b"")
    if b"<!ENTITY" in head:
        raise Unreadable(_ENTITIES, head.count(b"\n", 0, head.index(b"<!ENTITY")) + 1, file)


def malformed(error: etree.XMLSyntaxError, file: str | None = None) -> Unreadable:
    if "depth" in error.msg:
        return Unreadable("its XML is nested too deeply.", error.lineno, file)
    return Unreadable(f"it is not well-formed XML at column {error.offset}.", error.lineno, file)


def local(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def legal(text: str) -> str:
    """A space for each control character that XML cannot hold, so that no offset moves."""
    return _ILLEGAL.sub(" ", text)
