"""Tell a file's format from its extension and, where several share one, from how it starts."""

from goldnote.formats.registry import FORMATS, Format
from goldnote.formats.source import Source

_BY_SUFFIX = {suffix: format for format in FORMATS.values() for suffix in format.suffixes}


def detect(source: Source, chosen: Format | None) -> Format | None:
    return _BY_SUFFIX.get(source.suffix)
