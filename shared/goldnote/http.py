"""The one place that makes HTTP clients, and that reads errors from their answers."""

import functools
import ssl
from typing import Any
from urllib.parse import quote

import httpx
import orjson
from pydantic_core import to_json

from goldnote.errors import from_problem

TIMEOUT = httpx.Timeout(600, connect=10)


@functools.cache
def _trusted() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _options(base_url: str, options: dict[str, Any]) -> dict[str, Any]:
    # Loading the trust store takes longer than a whole call, so plain HTTP skips it; an empty
    # context trusts nobody. Proxy variables are ignored: patient text goes only where it is sent.
    plain = base_url.startswith("http://")
    verify = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if plain else _trusted()
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=32, keepalive_expiry=30)
    defaults = {"timeout": TIMEOUT, "verify": verify, "trust_env": False, "limits": limits}
    return {"base_url": base_url, **defaults, **options}


def client(base_url: str = "", **options: Any) -> httpx.Client:
    return httpx.Client(**_options(base_url, options))


def async_client(base_url: str = "", **options: Any) -> httpx.AsyncClient:
    return httpx.AsyncClient(**_options(base_url, options))


def path(template: str, *parts: object) -> str:
    """Fill each `{}` of a path, so that a name stays one segment whatever it holds."""
    return template.format(*(quote(str(part), safe="").replace(".", "%2E") for part in parts))


def inside(project: str, *parts: object) -> str:
    return path("/v1/projects/{}" + "/{}" * len(parts), project, *parts)


def request_options(json: Any, params: dict[str, Any] | None, **options: Any) -> dict[str, Any]:
    """httpx's arguments for a body that may hold models, and a query that may hold None."""
    options["headers"] = dict(options.get("headers") or {})
    if json is not None:
        options["content"] = to_json(json)
        options["headers"].setdefault("content-type", "application/json")
    if params:
        options["params"] = {name: value for name, value in params.items() if value is not None}
    return options


def raise_problem(response: httpx.Response) -> None:
    """Raise what a failed answer stands for. Its body must have been read."""
    if response.is_error:
        is_problem = response.headers.get("content-type", "").startswith("application/problem+json")
        raise from_problem(
            response.status_code, orjson.loads(response.content) if is_problem else {}
        )
