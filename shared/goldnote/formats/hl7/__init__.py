"""HL7 version 2 in its pipe-delimited encoding: ORU and MDM messages that carry notes."""

from goldnote.formats.hl7.ack import acknowledge
from goldnote.formats.hl7.message import Message, Segment, parse, parse_header, split
from goldnote.formats.hl7.notes import read_notes
from goldnote.formats.hl7.saved import read

__all__ = [
    "Message",
    "Segment",
    "acknowledge",
    "parse",
    "parse_header",
    "read",
    "read_notes",
    "split",
]
