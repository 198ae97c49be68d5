"""The formats by name. A format's module has `read(source, options)`, a `Writer`, or both."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from goldnote.errors import Invalid


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    module: str
    suffixes: tuple[str, ...] = ()
    writes: bool = True

    def load(self) -> ModuleType:
        return import_module(f"goldnote.formats.{self.module}")


FORMATS = {
    format.name: format
    for format in (
        Format("jsonl", "Goldnote JSON Lines", "jsonl", (".jsonl",)),
        Format("brat", "brat standoff", "brat", (".txt",)),
    )
}
READABLE = tuple(FORMATS)
WRITABLE = tuple(name for name, format in FORMATS.items() if format.writes)


def named(name: str, among: tuple[str, ...]) -> Format:
    if name.lower() not in among:
        raise Invalid(f"There is no format {name[:40]} for this. Choose from {', '.join(among)}.")
    return FORMATS[name.lower()]
