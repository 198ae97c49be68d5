"""The parts of a JSON file that is too large to hold, one by one."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from goldnote.formats.source import LINE_CHARACTERS, Unreadable

_CHUNK = 2**20
_SPACE = re.compile(r"[ \t\r\n]*")


class JsonStream:
    """Walks the outer brackets itself, and leaves each part to the standard library's scanner."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream, self._buffer, self._at, self._line = stream, "", 0, 1
        # pandas writes a missing value as NaN.
        self._decode = json.JSONDecoder(parse_constant=lambda _: None).raw_decode

    def _more(self) -> bool:
        held = len(self._buffer) - self._at
        if held > LINE_CHARACTERS:
            raise self._broken(f"a record is damaged, or over {LINE_CHARACTERS:,} characters")
        if chunk := self._stream.read(max(_CHUNK, held)):
            self._line += self._buffer.count("\n", 0, self._at)
            self._buffer, self._at = self._buffer[self._at :] + chunk, 0
        return bool(chunk)

    def _broken(self, cause: str, at: int | None = None) -> Unreadable:
        line = self._line + self._buffer.count("\n", 0, self._at if at is None else at)
        return Unreadable(f"it is not valid JSON: {cause}. Was it cut short?", line)

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while True:
            spaces = _SPACE.match(self._buffer, self._at)
            self._at = spaces.end() if spaces else self._at
            if self._at < len(self._buffer) or not self._more():
                return self._buffer[self._at : self._at + 1]

    def _take(self, marks: str) -> str:
        if not (mark := self.peek()) or mark not in marks:
            raise self._broken(f"{' or '.join(marks)} is expected")
        self._at += 1
        return mark

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                if not self._more():
                    raise self._broken(error.msg.lower().removesuffix(" at"), error.pos) from None
            else:
                # A number near the end of the buffer may go on in the next chunk.
                if len(self._buffer) - end > 2 or not self._more():
                    self._at = end
                    return value

    def _parts(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() == closing:
            self._take(closing)
            return
        yield
        while self._take("," + closing) == ",":
            yield

    def _keys(self) -> Iterator[str]:
        for _ in self._parts("{", "}"):
            key = str(self.value())
            self._take(":")
            yield key

    def members(self) -> Iterator[tuple[str, Any]]:
        return ((key, self.value()) for key in self._keys())

    def items(self, below: tuple[str, ...] = ()) -> Iterator[Any]:
        """An array's items. With `below`, those of the arrays under these keys of an object."""
        if not below:
            yield from (self.value() for _ in self._parts("[", "]"))
        elif self.peek() == "[":
            for _ in self._parts("[", "]"):
                yield from self.items(below)
        else:
            for key in self._keys():
                if key in below:
                    yield from self.items()
                else:
                    self.value()

    def end(self) -> None:
        if self.peek():
            raise self._broken("more follows its last bracket")
