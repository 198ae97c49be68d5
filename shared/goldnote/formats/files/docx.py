"""A Word document as it reads with every tracked change accepted."""

import io
import zipfile

from goldnote.formats.files.flow import Converted, Flow, from_symbol_font, raised
from goldnote.formats.source import FILE_BYTES, Unreadable, check_zip
from goldnote.formats.xml import Element, local, parse_xml

# Fallback repeats a text box for older programs; the rest hold settings or removed text.
_UNSEEN = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "instrText", "rt"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_HIDING = ("vanish", "strike", "dstrike")


def convert(data: bytes, charset: str | None) -> Converted:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Unreadable("the file is encrypted. Save it without a password.")
        raise Unreadable("it is in Word's old .doc format. Save it as .docx.")
    check_zip(io.BytesIO(data), FILE_BYTES)
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        names = set(package.namelist())

        def part(name: str) -> list[Element]:
            return [parse_xml(package.read(name))] if name in names else []

        links = [link for root in part("_rels/.rels") for link in root]
        main = [k.get("Target", "") for k in links if k.get("Type", "").endswith("/officeDocument")]
        walker = _Walker([style for root in part("word/styles.xml") for style in root])
        walker.walk(parse_xml(package.read(main[0].lstrip("/") if main else "word/document.xml")))
        for notes in (*part("word/footnotes.xml"), *part("word/endnotes.xml")):
            for note in notes:
                if (local(note), _value(note, "id")) in walker.cited:
                    walker.walk(note)
    return Converted(walker.flow.text(), warnings=[*walker.warnings])


def _value(element: Element | None, name: str = "val") -> str | None:
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), None)


class _Walker:
    def __init__(self, styles: list[Element]) -> None:
        self.flow = Flow()
        self.cited: set[tuple[str, str | None]] = set()
        self.warnings: set[str] = set()
        self._styles = {_value(style, "styleId"): style for style in styles}

    def _formats(self, run: Element, paragraph_style: str | None) -> list[Element]:
        """The run's own properties, then its styles', nearest first."""
        holders = [run]
        for name in (_value(run.find("{*}rPr/{*}rStyle")), paragraph_style):
            while name and (style := self._styles.get(name)) is not None and style not in holders:
                holders.append(style)
                name = _value(style.find("{*}basedOn"))
        return [setting for holder in holders for setting in holder.iterfind("{*}rPr/*")]

    def _run(self, run: Element, paragraph_style: str | None) -> None:
        settings = {local(found): found for found in reversed(self._formats(run, paragraph_style))}
        if any(n in settings and _value(settings[n]) not in ("0", "false", "off") for n in _HIDING):
            return
        for child in run:
            tag = local(child)
            if tag == "t":
                text = child.text or ""
                if _value(settings.get("rFonts"), "ascii") == "Symbol":
                    text = from_symbol_font(text)
                self.flow.add(
                    raised(text) if _value(settings.get("vertAlign")) == "superscript" else text
                )
            elif tag == "sym":
                symbol = chr(int(_value(child, "char") or "20", 16))
                self.flow.add(
                    from_symbol_font(symbol) if _value(child, "font") == "Symbol" else symbol
                )
            elif tag in _CHARACTERS:
                self.flow.add(_CHARACTERS[tag])
            elif tag in ("br", "cr"):
                self.flow.end_line(even_if_empty=True)
            elif tag in ("footnoteReference", "endnoteReference"):
                self.cited.add((tag.removesuffix("Reference"), _value(child, "id")))
            else:
                self.walk(child)

    def walk(self, element: Element, style: str | None = None) -> None:
        tag = local(element)
        if tag in _UNSEEN or (tag == "tr" and element.find("{*}trPr/{*}del") is not None):
            return
        if tag == "r":
            self._run(element, style)
            return
        if tag == "altChunk":
            self.warnings.add("an embedded document is left out. Open and save the file in Word.")
        if tag == "p":
            style = _value(element.find("{*}pPr/{*}pStyle"))
        if tag == "txbxContent":
            self.flow.end_line()
        for child in element:
            self.walk(child, style)
        if tag == "tc":
            self.flow.end_cell()
        elif tag == "tr":
            self.flow.end_line()
        elif tag == "p" and _ends_line(element):
            self.flow.end_line(even_if_empty=True)


def _ends_line(paragraph: Element) -> bool:
    last_in_cell = local(paragraph.getparent()) == "tc" and paragraph.getnext() is None
    return not last_in_cell and paragraph.find("{*}pPr/{*}rPr/{*}del") is None
