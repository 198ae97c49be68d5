"""One OpenAPI document from every service's own."""

import json
import re
from collections.abc import Mapping
from typing import Any

from goldnote_gateway.credentials import OPEN

REFERENCE = re.compile(r'(?<="#/components/schemas/)[^"]+')


def merge(documents: Mapping[str, dict[str, Any]]) -> dict[str, Any]:
    paths: dict[str, Any] = {}
    schemas: dict[str, Any] = {}
    operations: set[str] = set()
    for service, own in documents.items():
        document = _apart(own, schemas, service.title())
        schemas |= document["components"]["schemas"]
        for path, methods in document["paths"].items():
            if not path.startswith("/internal/"):
                paths[path] = methods
                for method, operation in methods.items():
                    while operation["operationId"] in operations:
                        operation["operationId"] = f"{service}_{operation['operationId']}"
                    operations.add(operation["operationId"])
                    if (method.upper(), path) in OPEN or path == "/ready":
                        operation["security"] = []
    return {
        **documents["gateway"],
        "paths": paths,
        "components": {
            "schemas": _used(paths, schemas),
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
        "security": [{"key": []}],
    }


def _apart(document: dict[str, Any], taken: Mapping[str, Any], prefix: str) -> dict[str, Any]:
    """A copy in which each schema whose name another service uses differently has the prefix."""
    renamed: set[str] = set()

    def name_of(name: str) -> str:
        return prefix + name if name in renamed else name

    while True:
        text = REFERENCE.sub(lambda found: name_of(found[0]), json.dumps(document))
        copy: dict[str, Any] = json.loads(text)
        own = copy["components"]["schemas"]
        clashing = {name for name in own if taken.get(name, own[name]) != own[name]}
        if clashing <= renamed:
            copy["components"]["schemas"] = {name_of(name): own[name] for name in own}
            return copy
        renamed |= clashing


def _used(paths: dict[str, Any], schemas: Mapping[str, Any]) -> dict[str, Any]:
    used: dict[str, Any] = {}
    wanted = REFERENCE.findall(json.dumps(paths))
    while wanted:
        if (name := wanted.pop()) not in used:
            used[name] = schemas[name]
            wanted += REFERENCE.findall(json.dumps(schemas[name]))
    return dict(sorted(used.items()))
