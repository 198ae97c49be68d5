"""RTF. The usual library keeps hidden, struck and deleted text, so this reads the tokens itself."""

import re
from dataclasses import dataclass, replace

from goldnote.formats.files.flow import Converted, Flow, from_symbol_font, raised
from goldnote.formats.source import Unreadable, decode

_DEPTH = 1_000
_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'(?P<hex>[0-9a-fA-F]{2})"
    rb"|\\(?P<symbol>\r\n|.)|(?P<brace>[{}])|[\r\n\0]+|(?P<text>[^\\{}\r\n\0]+)",
    re.DOTALL,
)
_UNSEEN = {
    *("fonttbl", "colortbl", "stylesheet", "info", "pict", "object", "fldinst"),
    *("header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr"),
    *("footerf", "annotation", "xe", "tc", "listtable", "listoverridetable", "revtbl"),
    *("nonesttables", "filetbl", "private", "shprslt"),
}
_SEEN = frozenset({"shptxt", "result", "nesttableprops"})
_HIDING = frozenset({"v", "strike", "striked", "deleted", "mvf"})
_CHARACTERS = {
    "tab": "\t",
    "emdash": "—",
    "endash": "–",
    "bullet": "•",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "emspace": " ",
    "enspace": " ",
    "qmspace": " ",
    "~": "\xa0",
    "_": "-",
}
_CODE_PAGES = {
    77: "mac_roman",
    128: "cp932",
    129: "cp949",
    134: "cp936",
    136: "cp950",
    161: "cp1253",
    162: "cp1254",
    163: "cp1258",
    177: "cp1255",
    178: "cp1256",
    186: "cp1257",
    204: "cp1251",
    222: "cp874",
    238: "cp1250",
}


@dataclass
class _Group:
    unseen: bool = False
    fonts: bool = False
    hiding: frozenset[str] = frozenset()
    font: int = 0
    fallback: int = 1
    superscript: bool = False
    footnote: bool = False


def convert(data: bytes, charset: str | None) -> Converted:
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if not data.startswith(b"{\\rtf"):
        raise Unreadable("it does not start as RTF does, with {\\rtf.")
    return Converted(_Reader(charset).read(data))


class _Reader:
    def __init__(self, charset: str | None) -> None:
        """`charset` is that of characters written as they are. Escapes keep RTF's own code page."""
        self._charset, self._code_page, self._default_font = charset, "cp1252", 0
        self._body, self._footnotes = Flow(), Flow()
        self._group = _Group()
        self._above: list[_Group] = []
        self._font_pages: dict[int, str] = {}
        self._bytes = bytearray()
        # How many characters still stand in for the last \u, for programs without Unicode.
        self._skip = 0

    def read(self, data: bytes) -> str:
        position = 0
        while token := _TOKEN.match(data, position):
            position, kind = token.end(), token.lastgroup
            if kind == "hex":
                self._take(bytes.fromhex(token["hex"].decode()))
            elif kind == "text" and self._charset and not token["text"].isascii():
                self._flush()
                self._add(decode(token["text"], self._charset)[self._skip :])
                self._skip = 0
            elif kind == "text" or token["symbol"] in (b"\\", b"{", b"}"):
                self._take(token["text"] or token["symbol"])
            elif kind == "brace":
                self._brace(token["brace"])
                if not self._above:
                    text = f"{self._body.text()}\n{self._footnotes.text()}".strip("\n")
                    # \u counts in UTF-16, so an emoji arrives as two halves.
                    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            elif token["word"] == b"bin":
                position += max(0, int(token["number"] or 0))
            elif kind:
                self._flush()
                word = (token["word"] or token["symbol"]).decode("latin-1")
                self._control(word, int(token["number"] or 1))
        raise Unreadable("the RTF ends before its last brace. Was it cut short?")

    def _brace(self, brace: bytes) -> None:
        self._flush()
        self._skip = 0
        if brace == b"}":
            self._group = self._above.pop()
        elif len(self._above) == _DEPTH:
            raise Unreadable(f"its groups nest more than {_DEPTH:,} deep.")
        else:
            self._above.append(replace(self._group))

    def _take(self, data: bytes) -> None:
        if self._group.fonts and data.strip(b" ;") == b"Symbol":
            self._font_pages[self._group.font] = "symbol"
        if not self._group.unseen:
            self._bytes += data[self._skip :]
        self._skip = max(0, self._skip - len(data))

    def _flush(self) -> None:
        if self._bytes:
            page = self._font_pages.get(self._group.font, self._code_page)
            text = self._bytes.decode("latin-1" if page == "symbol" else page, "replace")
            self._add(from_symbol_font(text) if page == "symbol" else text)
            self._bytes.clear()

    def _flow(self) -> Flow:
        """Where text goes now: hidden text goes to a flow that nobody reads."""
        if self._group.unseen or self._group.hiding:
            return Flow()
        return self._footnotes if self._group.footnote else self._body

    def _add(self, text: str) -> None:
        self._flow().add(raised(text) if self._group.superscript else text)

    def _control(self, word: str, number: int) -> None:
        group, self._skip = self._group, 0
        if word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        elif word in _HIDING:
            group.hiding = group.hiding | {word} if number else group.hiding - {word}
        elif word in _UNSEEN or word == "*":
            group.unseen, group.fonts = True, group.fonts or word == "fonttbl"
        elif word in _SEEN:
            group.unseen = False
        elif word == "u":
            character = chr(number % 0x10000)
            symbolic = self._font_pages.get(group.font) == "symbol"
            self._add(from_symbol_font(character) if symbolic else character)
            self._skip = group.fallback
        elif word in ("par", "line", "page", "sect", "\n", "\r", "\r\n"):
            self._flow().end_line(even_if_empty=True)
        elif word in ("row", "nestrow"):
            self._flow().end_line()
        elif word in ("cell", "nestcell"):
            self._flow().end_cell()
        else:
            self._setting(group, word, number)

    def _setting(self, group: _Group, word: str, number: int) -> None:
        if word == "f":
            group.font = number
        elif word == "plain":
            group.hiding, group.superscript, group.font = frozenset(), False, self._default_font
        elif word in ("super", "sub", "nosupersub"):
            group.superscript = word == "super" and bool(number)
        elif word == "uc":
            group.fallback = max(0, number)
        elif word == "deff":
            group.font = self._default_font = number
        elif word == "fcharset" and number in _CODE_PAGES:
            self._font_pages[group.font] = _CODE_PAGES[number]
        elif word == "ansicpg" and number:
            self._code_page = {10000: "mac_roman"}.get(number, f"cp{number}")
        elif word == "footnote":
            group.footnote, group.superscript = True, False
            self._footnotes.end_line()
