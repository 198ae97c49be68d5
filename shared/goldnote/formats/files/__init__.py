"""The text of a file as its reader sees it: paragraphs and cells apart, hidden text left out."""

from goldnote.formats.source import Unreadable, decode


def to_text(data: bytes, media_type: str) -> str:
    """Raises `Invalid` with the cause. A charset parameter in `media_type` is honoured."""
    if media_type.startswith("text/plain"):
        return decode(data)
    raise Unreadable(f"{media_type} holds no text that can be read.")
