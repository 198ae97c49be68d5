"""HTML, and the narrative blocks of a CDA document, which are built the same way."""

import codecs
import re

from lxml import etree

from goldnote.formats.files.flow import Converted, Flow, raised
from goldnote.formats.source import Unreadable, decode
from goldnote.formats.xml import Element, local

_UNSEEN = {
    *("head", "script", "style", "template", "noscript", "del", "s"),
    *("strike", "svg", "iframe", "object", "select", "datalist"),
}
_BLOCKS = {
    *("p", "div", "h1", "h2", "h3", "h4", "h5"),
    *("h6", "li", "ul", "ol", "dl", "dt", "dd"),
    *("table", "tr", "pre", "blockquote", "section", "article", "header"),
    *("footer", "main", "nav", "aside", "address", "figure", "figcaption"),
    *("caption", "hr", "form", "fieldset", "legend", "details", "summary"),
    *("center", "paragraph", "list", "item", "footnote"),
}
_HIDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|mso-hide\s*:\s*all|line-through"
    r"|(?<![\w-])(font-size|opacity)\s*:\s*0(\.0+)?[a-z%]*\s*(;|!|$)",
    re.IGNORECASE,
)
_PRESERVING = re.compile(r"white-space\s*:\s*pre", re.IGNORECASE)
_SELECTOR = re.compile(r"([\w-]*)([.#][\w-]+)?")
_DECLARED = re.compile(
    rb"<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)\s*=\s*[\"']?([\w-]+)", re.I
)


def convert(data: bytes, charset: str | None) -> Converted:
    content = decode(data, _charset(data, charset))
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(content.removeprefix("\ufeff").encode(), parser)
    # The parser drops what lies deeper than its limit, and goes on.
    if any("depth" in error.message for error in parser.error_log):
        raise Unreadable("its HTML is nested too deeply.")
    flow = Flow()
    if root is not None:
        Walker(flow, _hidden_selectors(root)).walk(root)
    return Converted(flow.text())


def _charset(data: bytes, given: str | None) -> str:
    """As the HTML standard has it: a byte order mark comes first, and Latin-1 means cp1252."""
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8"
    declared = _DECLARED.search(data[:4096])
    name = given or (declared[1].decode() if declared else "utf-8")
    return "cp1252" if name.lower() in ("iso-8859-1", "latin1", "us-ascii", "ascii") else name


def _hidden_selectors(root: Element) -> frozenset[str]:
    """Simple selectors that a style sheet hides, whatever the medium."""
    hidden, depth, selectors = set(), 0, ""
    for style in root.iter("style"):
        sheet = re.sub(r"/\*.*?(\*/|$)|<!--|-->", "", style.text or "", flags=re.DOTALL)
        for piece, brace in re.findall(r"([^{}]*)([{}]|$)", sheet):
            if brace == "{":
                depth, selectors = depth + 1, "" if depth else piece.rpartition(";")[2]
            elif brace:
                if depth == 1 and _HIDING.search(piece.strip()):
                    hidden |= {selector.strip() for selector in selectors.split(",")}
                depth = max(0, depth - 1)
    return frozenset(selector for selector in hidden if selector and _SELECTOR.fullmatch(selector))


class Walker:
    def __init__(self, flow: Flow, hidden: frozenset[str] = frozenset()) -> None:
        self._flow, self._hidden = flow, hidden

    def _hides(self, element: Element, tag: str) -> bool:
        if tag in _UNSEEN or "hidden" in element.attrib or element.get("revised") == "delete":
            return True
        marks = ["", f"#{element.get('id')}", *(f".{c}" for c in element.get("class", "").split())]
        selected = any(mark in self._hidden or tag + mark in self._hidden for mark in marks)
        return selected or bool(_HIDING.search(element.get("style", "")))

    def _add(self, text: str | None, preserving: bool) -> None:
        if text and preserving:
            self._flow.add(text.replace("\r\n", "\n"))
        elif text:
            self._flow.add_collapsed(text)

    def walk(self, element: Element, preserving: bool = False) -> None:
        tag, flow = local(element), self._flow
        if self._hides(element, tag):
            return
        preserving = (
            preserving or tag == "pre" or bool(_PRESERVING.search(element.get("style", "")))
        )
        if tag in _BLOCKS or tag == "br":
            flow.end_line(even_if_empty=tag == "br")
        cell, was_in_cell = tag in ("td", "th"), flow.in_cell
        # A table that only lays the page out holds whole reports, which keep their lines.
        if cell and len(element.getparent()) > 1 and next(element.iter("{*}table"), None) is None:
            flow.in_cell = (
                sum(1 for _ in element.iter("{*}p", "{*}br", "{*}div", "{*}paragraph")) < 2
            )
        self._add(
            element.text and (raised(element.text) if tag == "sup" else element.text), preserving
        )
        for child in element:
            if isinstance(child.tag, str):
                self.walk(child, preserving)
            self._add(child.tail, preserving)
        flow.in_cell = was_in_cell
        if cell:
            flow.end_cell()
        elif tag in _BLOCKS:
            flow.end_line()
