"""Reads a FHIR payload, and finds the resources that its references point to."""

import re
from collections import ChainMap
from collections.abc import Iterator
from typing import Any

import orjson

from goldnote.errors import GoldnoteError, Invalid, TooLarge

Resource = dict[str, Any]

NOTE_TYPES = ("DocumentReference", "DiagnosticReport")
# What is read beside a report.
COMPANIONS = ("Binary", "Patient", "Practitioner")
BUNDLE_DEPTH = 8

_RELATIVE = re.compile(r"(?:^|/)([A-Z][A-Za-z]+/[^/?#]+)(?:/_history/[^/]+)?$")


class Needs(Exception):
    """Raised by an open index: fetch `url`, put the outcome in `found`, and read again."""

    def __init__(self, url: str) -> None:
        super().__init__("A referenced resource has not been fetched.")
        self.url = url


class Index:
    """Resources by address. `open` says that the caller can fetch those that are missing."""

    def __init__(self, parent: "Index | None" = None, *, open: bool = False) -> None:
        self.open = open
        self.found: ChainMap[str, Resource | GoldnoteError] = (
            parent.found.new_child() if parent else ChainMap()
        )

    def add(self, resource: Resource, url: object = None) -> None:
        if isinstance(url, str):
            self.found[url] = resource
        if "id" in resource:
            self.found[f"{resource.get('resourceType')}/{resource['id']}"] = resource

    def get(self, url: str, within: Resource) -> Resource | GoldnoteError | None:
        if url.startswith("#"):
            contained = _objects(within.get("contained"))
            return next((item for item in contained if item.get("id") == url[1:]), None)
        found = self.found.get(url) or self.found.get(relative(url))
        if found is None and self.open and url and not url.startswith("urn:"):
            raise Needs(url)
        return found


def relative(url: str) -> str:
    """`Type/id`, without the server and the version."""
    found = _RELATIVE.search(url[-512:])
    return found[1] if found else url


def load(data: bytes) -> Resource:
    data = data.removeprefix(b"\xef\xbb\xbf")
    if data[:256].lstrip().startswith(b"<"):
        raise Invalid("This is XML. Send FHIR as JSON (application/fhir+json).")
    try:
        return as_resource(orjson.loads(data))
    except orjson.JSONDecodeError as error:
        place = f"Line {error.lineno}, column {error.colno}"
        raise Invalid(f"{place}: not JSON ({error.msg}).") from None


def as_resource(value: object) -> Resource:
    if not isinstance(value, dict) or not isinstance(value.get("resourceType"), str):
        raise Invalid("The JSON has no resourceType, so it is not a FHIR resource.")
    try:
        # The writer is what notices depth, and a resource must be written again to be kept.
        orjson.dumps([[[value]]])
    except orjson.JSONEncodeError:
        raise TooLarge("The JSON is nested more than 250 deep.") from None
    return value


def reports(resource: Resource, index: Index) -> list[Resource]:
    """The resources that may hold a note. Everything met on the way goes into the index."""
    found = []
    for url, entry in _walk(None, resource, 0):
        index.add(entry, url)
        if entry.get("resourceType") in NOTE_TYPES:
            found.append(entry)
    return found


def _walk(url: object, resource: Resource, depth: int) -> Iterator[tuple[object, Resource]]:
    if resource.get("resourceType") != "Bundle":
        yield url, resource
        if resource.get("resourceType") not in NOTE_TYPES:
            for inner in _objects(resource.get("contained")):
                if inner.get("resourceType") in NOTE_TYPES:
                    # Its id means something only inside its container.
                    yield None, {name: value for name, value in inner.items() if name != "id"}
        return
    if depth >= BUNDLE_DEPTH:
        raise TooLarge(f"Bundles are nested more than {BUNDLE_DEPTH} deep.")
    if not isinstance(resource.get("entry", []), list):
        raise Invalid("Bundle.entry is not a list.")
    for entry in _objects(resource.get("entry")):
        if isinstance(entry.get("resource"), dict):
            yield from _walk(entry.get("fullUrl"), entry["resource"], depth + 1)
        match entry:
            case {"request": {"method": "DELETE", "url": str(target)}}:
                kind, _, id = relative(target).partition("/")
                yield None, {"resourceType": kind, "id": id, "status": "deleted"}


def _objects(value: object) -> list[Resource]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
