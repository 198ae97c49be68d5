"""Messages, segments and fields (HL7 v2 chapter 2)."""

import re
from dataclasses import dataclass
from datetime import datetime

from goldnote.errors import Invalid, TooLarge

MESSAGE_BYTES = 32 * 2**20
SEGMENTS = 100_000

# Table 0211. Senders that say 8859/1 mean its Windows superset, as they do on the web.
CHARSETS = {
    "UNICODE": "utf-8",
    "UNICODE UTF-8": "utf-8",
    "UTF-8": "utf-8",
    "UTF8": "utf-8",
    "8859/1": "cp1252",
    "ISO-8859-1": "cp1252",
    "WINDOWS-1252": "cp1252",
    "GB 18030-2000": "gb18030",
    "BIG-5": "big5",
    "KS X 1001": "euc-kr",
} | {f"8859/{part}": f"iso8859-{part}" for part in (2, 3, 4, 5, 6, 7, 8, 9, 15)}
_UNSTATED = ("", "ASCII", "ISO IR6")

_PADDING = b"\xef\xbb\xbf\x0b\x1c\x1a\x00\r\n\t "
_START = re.compile(rb"(?<=[\r\n\x0b\xbf])(?=MSH[!-/:-@\[-`{-~]{5})")
_ENVELOPE = re.compile(rb"(?<![^\r\n\x0b\xbf])(?:[FB]HS[|]\^|[FB]TS(?:[|]\d*|(?![^\r\n])))[^\r\n]*")
_HEADER = re.compile(rb"MSH([!-/:-@\[-`{-~])([!-/:-@\[-`{-~]{4,5}?)\1[^\r\n]{0,8192}")
_TIME = re.compile(r"(\d{4})(\d\d)?(\d\d)?(\d\d)?(\d\d)?(\d\d)?(?:\.\d+)?([+-]\d{4})?")
_SEQUENCE = r"[FSTREHNP]|\.(?:br|ce|fi|nf)|\.(?:sp|sk|in|ti) ?[+-]?\d{0,3}|[CM][0-9A-F]{4,6}"


@dataclass(frozen=True, slots=True)
class Syntax:
    field: str = "|"
    component: str = "^"
    repeat: str = "~"
    escape: str = "\\"
    sub: str = "&"
    charset: str = "utf-8"

    def unescape(self, value: str) -> str:
        """An escape character that starts no known sequence is the sender's own text."""
        if value == '""':
            return ""
        if self.escape not in value:
            return value
        e = re.escape(self.escape)
        pattern = f"((?:{e}X(?:[0-9A-Fa-f]{{2}})++{e})++)|{e}({_SEQUENCE}){e}"
        return re.sub(pattern, self._expand, value)

    def _expand(self, match: re.Match[str]) -> str:
        if match[1]:
            data = bytes.fromhex(match[1].replace(self.escape, "").replace("X", ""))
            try:
                return re.sub(r"\r\n?", "\n", data.decode(self.charset))
            except UnicodeDecodeError:
                raise Invalid(
                    f"A hexadecimal escape is not valid {self.charset}. "
                    "Have the sender name its character set in MSH-18."
                ) from None
        code = match[2]
        if code[:3] in (".br", ".ce", ".sp", ".sk"):
            count = int(code[3:].strip(" +-") or 1)
            return (" " if code[:3] == ".sk" else "\n") * min(count, 20)
        literal = {"F": self.field, "S": self.component, "T": self.sub, "R": self.repeat}
        return (literal | {"E": self.escape, "P": "#"}).get(code, "")

    def quoted(self, text: str) -> str:
        marks = zip(
            (self.field, self.component, self.sub, self.repeat, self.escape), "FSTRE", strict=True
        )
        table = {ord(mark): f"{self.escape}{code}{self.escape}" for mark, code in marks}
        return " ".join(text.split()).translate(table)


@dataclass(frozen=True, slots=True)
class Segment:
    """`fields[n]` is field n as sent, and `fields[0]` the segment's name."""

    fields: list[str]
    syntax: Syntax

    @property
    def name(self) -> str:
        return self.fields[0]

    def raw(self, field: int) -> str:
        return self.fields[field] if field < len(self.fields) else ""

    def repeats(self, field: int) -> list[list[str]]:
        """Each repetition's components, still escaped."""
        repeats = self.raw(field).split(self.syntax.repeat)
        return [repeat.split(self.syntax.component) for repeat in repeats]

    def part(self, components: list[str], component: int, sub: int = 1) -> str:
        if component > len(components):
            return ""
        parts = components[component - 1].split(self.syntax.sub)
        return self.syntax.unescape(parts[sub - 1]).strip() if sub <= len(parts) else ""

    def get(self, field: int, component: int = 1, sub: int = 1) -> str:
        first = self.raw(field).partition(self.syntax.repeat)[0]
        return first and self.part(first.split(self.syntax.component), component, sub)

    def time(self, field: int) -> str:
        """ISO 8601, as precise as it was sent; empty if it names no real day."""
        found = _TIME.fullmatch(self.get(field))
        if not found or not found[3]:
            return ""
        year, month, day, hour, minute, second, zone = found.groups()
        written = f"{year}-{month}-{day}"
        if hour:
            written += f"T{hour}:{minute or '00'}:{second or '00'}"
            written += f"{zone[:3]}:{zone[3:]}" if zone else ""
        try:
            datetime.fromisoformat(written)
        except ValueError:
            return ""
        return written


@dataclass(frozen=True, slots=True)
class Message:
    segments: list[Segment]

    @property
    def header(self) -> Segment:
        return self.segments[0]

    @property
    def type(self) -> str:
        return self.header.get(9).upper()

    @property
    def event(self) -> str:
        return (self.header.get(9, 2) or self.first("EVN").get(1)).upper()

    @property
    def sender(self) -> tuple[str, str]:
        """Application and facility."""
        header = self.header
        return header.get(3) or header.get(3, 2), header.get(4) or header.get(4, 2)

    @property
    def control_id(self) -> str:
        return self.header.get(10)

    def first(self, name: str) -> Segment:
        """The first segment of that name, or an empty one."""
        found = (segment for segment in self.segments if segment.name == name)
        return next(found, None) or Segment([name], self.header.syntax)


def split(data: bytes) -> list[bytes]:
    """The messages of a file or batch, without their framing."""
    pieces = (piece.strip(b"\x0b\x1c\x1a\r\n") for piece in _START.split(_ENVELOPE.sub(b"", data)))
    return [piece.removesuffix(b"\xef\xbb\xbf") for piece in pieces if piece.strip(_PADDING)]


def parse_header(data: bytes) -> Segment:
    """MSH alone, in Latin-1, so that even an unreadable message can be answered."""
    found = _HEADER.match(data[:16384].lstrip(_PADDING))
    if not found:
        raise Invalid("The message does not start with an MSH segment, so it is not HL7 v2.")
    marks = (found[1] + found[2][:4]).decode()
    if len(set(marks)) < 5:
        raise Invalid("MSH-2: the five delimiters are not all different.")
    return _segment(found[0].decode("latin-1"), _syntax(marks, "latin-1"))


def parse(data: bytes, charset: str = "utf-8") -> Message:
    """`charset` is for a sender that names none in MSH-18, or names ASCII."""
    if len(data) > MESSAGE_BYTES:
        raise TooLarge(f"The message is over the limit of {MESSAGE_BYTES // 2**20} MiB.")
    header = parse_header(data)
    if (named := header.get(18).upper()) not in _UNSTATED:
        if named not in CHARSETS:
            raise Invalid("MSH-18 names a character set that is not supported. Send UTF-8.")
        charset = CHARSETS[named]
    try:
        text = data.lstrip(_PADDING).rstrip(b"\x1c\x1a\r\n").decode(charset)
    except UnicodeDecodeError as error:
        raise Invalid(
            f"Byte {error.start} is not valid {charset}. Have the sender name its character set "
            "in MSH-18, or set the connector's."
        ) from None
    syntax = _syntax(header.raw(1) + header.raw(2), charset)
    return Message([_segment(line, syntax) for line in _lines(text, syntax.field)])


def _syntax(marks: str, charset: str) -> Syntax:
    field, component, repeat, escape, sub = list(marks[:5])
    return Syntax(field, component, repeat, escape, sub, charset)


def _lines(text: str, field: str) -> list[str]:
    """A line that starts no segment continues a field: senders leave line breaks unescaped."""
    lines = re.split(r"\r\n?|\n", text, maxsplit=4 * SEGMENTS)
    starts = re.compile(f"[A-Z][A-Z0-9]{{2}}{re.escape(field)}|(?:PV[12]|PD1|ORC|NTE|EVN)$").match
    segments: list[list[str]] = []
    blank = 0
    for line in lines:
        if not line:
            blank += 1
            continue
        if segments and line.startswith("ADD" + field):
            segments[-1].append(line[4:])
        elif starts(line) or not segments:
            segments.append([line])
        else:
            segments[-1].append("\n" * (blank + 1) + line)
        blank = 0
    if len(segments) > SEGMENTS or len(lines) > 4 * SEGMENTS:
        raise TooLarge(f"The message has more than {SEGMENTS:,} segments.")
    return ["".join(parts) for parts in segments]


def _segment(line: str, syntax: Syntax) -> Segment:
    fields = line.split(syntax.field, 200)
    if fields[0] == "MSH":
        fields.insert(1, syntax.field)
    return Segment(fields, syntax)
