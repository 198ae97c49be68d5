"""A C-CDA document: each section's title and narrative, or the body that it only wraps."""

import base64
import zlib
from typing import Any

from goldnote.formats.ehr_notes import SEXES, age, day, stated
from goldnote.formats.files import attached
from goldnote.formats.files.flow import Converted, Flow
from goldnote.formats.files.html import Walker
from goldnote.formats.source import FILE_BYTES, Unreadable
from goldnote.formats.xml import Element, local, parse_xml


def convert(data: bytes, charset: str | None) -> Converted:
    root = parse_xml(data)
    if local(root) != "ClinicalDocument":
        raise Unreadable("it is XML, but not a CDA ClinicalDocument.")
    wrapped = root.find("{*}component/{*}nonXMLBody/{*}text")
    body = Converted(_narrative(root)) if wrapped is None else _attachment(wrapped)
    return Converted(body.text, _identifier(root.find("{*}id")), _metadata(root), body.warnings)


def _narrative(root: Element) -> str:
    flow = Flow()
    for section in root.iter("{*}section"):
        flow.gap()
        for part in section.iterchildren("{*}title", "{*}text"):
            Walker(flow).walk(part)
            flow.end_line()
    return flow.text()


def _attachment(body: Element) -> Converted:
    content, media_type = "".join(body.itertext()), body.get("mediaType", "text/plain")
    if not content.strip():
        raise Unreadable("its body is only a reference to another file. Import that file.")
    if body.get("representation") != "B64":
        return attached(content.strip().encode(), f"{media_type}; charset=utf-8")
    data = base64.b64decode(content)
    if compression := body.get("compression"):
        unpacker = zlib.decompressobj(-15 if compression == "DF" else 47)
        data = unpacker.decompress(data, FILE_BYTES)
        if not unpacker.eof:
            raise Unreadable(f"its body is cut short, or unpacks to over {FILE_BYTES >> 20} MiB.")
    return attached(data, media_type)


def _identifier(id: Element | None) -> str | None:
    return None if id is None else id.get("extension") or id.get("root")


def _metadata(root: Element) -> dict[str, Any]:
    def at(path: str) -> Element | None:
        return root.find("/".join("{*}" + step for step in path.split("/")))

    def value(path: str, name: str) -> str | None:
        return None if (found := at(path)) is None else found.get(name)

    author = at("author/assignedAuthor/assignedPerson/name")
    sex = value("recordTarget/patientRole/patient/administrativeGenderCode", "code")
    born = day(value("recordTarget/patientRole/patient/birthTime", "value"))
    date = day(value("effectiveTime", "value"))
    return stated(
        patient=_identifier(at("recordTarget/patientRole/id")),
        date=date,
        age=age(born, date),
        sex=SEXES.get(sex or ""),
        kind=value("code", "displayName") or (root.findtext("{*}title") or "").strip(),
        accession=_identifier(at("inFulfillmentOf/order/id")),
        encounter=_identifier(at("componentOf/encompassingEncounter/id")),
        author=None if author is None else " ".join(" ".join(author.itertext()).split()),
    )
