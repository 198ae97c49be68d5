"""Acknowledgements (HL7 v2 section 2.9)."""

import secrets
from datetime import UTC, datetime
from typing import Literal

from goldnote.errors import Invalid
from goldnote.formats.hl7.message import parse_header

_UNKNOWN = b"MSH|^~\\&|||||||||P|2.5"


def acknowledge(
    message: bytes, outcome: Literal["accept", "error", "reject"], reason: str = ""
) -> bytes | None:
    """The answer to a message, or None if its MSH-15 and MSH-16 ask for none.

    `error` tells the sender that the fault is in the message; `reject`, to send it again later.
    """
    try:
        header = parse_header(message)
    except Invalid:
        header = parse_header(_UNKNOWN)
    syntax = header.syntax
    wanted = ("AL", "SU" if outcome == "accept" else "ER")
    commit, application = header.get(15), header.get(16)
    if commit in wanted:
        code = {"accept": "CA", "error": "CR", "reject": "CE"}[outcome]
    elif application in wanted or (not application and commit not in ("NE", "ER", "SU")):
        code = {"accept": "AA", "error": "AE", "reject": "AR"}[outcome]
    else:
        return None
    said = syntax.quoted(reason.encode("ascii", "replace").decode())
    event = syntax.quoted(header.get(9, 2))
    segments = [
        [
            "MSH",
            header.raw(2),
            header.raw(5) or "GOLDNOTE",
            header.raw(6),
            header.raw(3),
            header.raw(4),
            datetime.now(UTC).strftime("%Y%m%d%H%M%S+0000"),
            "",
            syntax.component.join(("ACK", event, "ACK")),
            secrets.token_hex(10),
            header.raw(11) or "P",
            header.raw(12) or "2.5",
            *(["", "", "", "", "", header.raw(18)] if header.raw(18) else []),
        ],
        ["MSA", code, header.raw(10), *([said] if said else [])],
    ]
    if outcome != "accept":
        condition = syntax.component.join(("207", "Application error", "HL70357"))
        segments.append(["ERR", "", "", condition, "E", "", "", "", said])
    return "".join(syntax.field.join(fields) + "\r" for fields in segments).encode("latin-1")
