"""Calls to a FHIR server, as a SMART backend service. The token goes to its origin only."""

import asyncio
import base64
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from email.utils import parsedate_to_datetime
from typing import Any, Self

import httpx
import orjson
from joserfc import jwt

from goldnote import limits
from goldnote.errors import GoldnoteError, Invalid, TooLarge
from goldnote.formats import fhir
from goldnote.formats.fhir.index import Resource
from goldnote.kit.runtime import Runtime
from goldnote_ehr.connectors import keys
from goldnote_ehr.connectors.repository import Stored
from goldnote_ehr.hosts.service import Hosts, origin
from goldnote_ehr.vault import Vault

FHIR_JSON = "application/fhir+json"
REDIRECTS = 5
LONGEST_PAUSE = 300
_CHECK = " Check the client id, its registered key and the scope."
_REDIRECTED = " The call was redirected, and the token follows no redirect."


class ServerError(GoldnoteError):
    """Takes `answered`, the server's status, or `away`. It quotes neither a body nor a query."""

    status = 502
    title = "The FHIR server failed"


class _Again(Exception):
    def __init__(self, error: ServerError, pause: float | None = None) -> None:
        self.error, self.pause = error, pause


def retry_after(response: httpx.Response) -> float | None:
    """The header holds seconds or a date."""
    asked = response.headers.get("retry-after", "")
    try:
        seconds = (
            int(asked)
            if asked.isdigit()
            else parsedate_to_datetime(asked).timestamp() - time.time()
        )
    except ValueError:
        return None
    return min(max(seconds, 0.05), LONGEST_PAUSE)


class Server:
    def __init__(self, runtime: Runtime, connector: Stored, attempts: int = 8) -> None:
        assert connector.server
        self.settings = connector.server
        self.attempts = attempts
        self._base = httpx.URL(self.settings.url.rstrip("/") + "/")
        self._key = connector.key and runtime.part(Vault).open(connector.key)
        # An administrator typed these two addresses, which allows their hosts.
        named = filter(None, [self.settings.url, self.settings.token_url])
        self._client = runtime.part(Hosts).client(120 if attempts > 2 else 15, named)
        self._token: tuple[str, float] = ("", 0)
        self._people: dict[str, Resource | GoldnoteError] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._client.aclose()

    def address(self, url: str, base: httpx.URL | None = None) -> httpx.URL:
        try:
            return (base or self._base).join(url)
        except (httpx.InvalidURL, ValueError):
            raise ServerError("The server gave an address that is not a URL.") from None

    def own(self, url: httpx.URL) -> httpx.URL:
        """An address that the token may go to."""
        if origin(url) != origin(self._base):
            raise ServerError(
                f"The address is at {origin(url)}, which is not the connector's server. "
                "It was not called."
            )
        return url

    @asynccontextmanager
    async def open(
        self, url: str, *, signed: bool = True, method: str = "GET", **options: Any
    ) -> AsyncIterator[httpx.Response]:
        """A successful answer, unread. A `signed` call must start at the server's origin."""
        response = await self._retrying(method, url, signed, False, options)
        try:
            yield response
        finally:
            await response.aclose()

    async def fetch(
        self, url: str, *, signed: bool = True, method: str = "GET", **options: Any
    ) -> httpx.Response:
        """A successful answer, read whole."""
        return await self._retrying(method, url, signed, True, options)

    async def json(self, url: str, **options: Any) -> Resource:
        return as_json(await self.fetch(url, **options))

    async def _retrying(
        self, method: str, url: str, signed: bool, whole: bool, options: dict[str, Any]
    ) -> httpx.Response:
        target = self.own(self.address(url)) if signed else self.address(url)
        for attempt in range(self.attempts):
            try:
                return await self._attempt(method, target, signed, whole, options)
            except _Again as again:
                if attempt + 1 == self.attempts:
                    raise again.error from None
                await asyncio.sleep(min(again.pause or 0.1 * 2**attempt, 40 * self.attempts))
        raise AssertionError

    async def _attempt(
        self, method: str, target: httpx.URL, signed: bool, whole: bool, options: dict[str, Any]
    ) -> httpx.Response:
        for hops in range(REDIRECTS):
            headers = {"accept": FHIR_JSON, **options.get("headers", {})}
            if signed and (token := await self.token()):
                headers["authorization"] = f"Bearer {token}"
            data = options["form"]() if "form" in options else None
            try:
                request = self._client.build_request(method, target, headers=headers, data=data)
                response = await self._client.send(request, stream=True)
                if response.is_success:
                    return await _read(response) if whole else response
            except httpx.RequestError as error:
                failure = f"{origin(target)} did not answer in full ({type(error).__name__})."
                raise _Again(ServerError(failure, away=True)) from None
            await response.aclose()
            if not (response.has_redirect_location and method == "GET"):
                raise self._failure(response, _REDIRECTED if hops else _CHECK)
            # The token never follows a redirect.
            target, signed = self.address(response.headers["location"], target), False
        raise ServerError(f"The server redirected more than {REDIRECTS} times.")

    def _failure(self, response: httpx.Response, advice: str) -> Exception:
        status = response.status_code
        hint = advice if status in (401, 403) else ""
        error = ServerError(f"{origin(response.url)} answered {status}.{hint}", answered=status)
        if status == 401 and "authorization" in response.request.headers:
            self._token = ("", 0)
            return _Again(error, 0.01)
        return (
            _Again(error, retry_after(response)) if status in (408, 429) or status >= 500 else error
        )

    async def token(self) -> str:
        if not self._key or time.monotonic() < self._token[1]:
            return self._token[0]
        url = self.settings.token_url or await self._token_url()
        key = await asyncio.to_thread(keys.read, self._key, self.settings.algorithm)

        def form() -> dict[str, str]:
            # A server takes each assertion once, so every attempt makes its own.
            client, algorithm = self.settings.client_id, self.settings.algorithm
            claims = {"iss": client, "sub": client, "aud": url, "exp": int(time.time()) + 240}
            header = {"alg": algorithm, "typ": "JWT", "kid": key.kid}
            claims["jti"] = secrets.token_hex(16)
            return {
                "grant_type": "client_credentials",
                "scope": self.settings.scope,
                "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
                "client_assertion": jwt.encode(header, claims, key, algorithms=[algorithm]),
            }

        headers = {"accept": "application/json"}
        try:
            granted = await self.json(url, signed=False, method="POST", form=form, headers=headers)
        except ServerError as error:
            raise SignInError(f"No token was given: {error.message}") from None
        token, lifetime = granted.get("access_token"), granted.get("expires_in")
        if not (isinstance(token, str) and token.isascii() and token.isprintable()):
            raise SignInError("The token endpoint gave no access_token.")
        seconds = lifetime if isinstance(lifetime, int | float) else 60
        self._token = (token, time.monotonic() + 0.9 * seconds)
        return token

    async def _token_url(self) -> str:
        headers = {"accept": "application/json"}
        found = await self.json(".well-known/smart-configuration", signed=False, headers=headers)
        url = self.address(str(found.get("token_endpoint", "")))
        if "token_endpoint" not in found or origin(url) != origin(self._base):
            named = f"names {url} for" if "token_endpoint" in found else "does not say where to get"
            raise SignInError(f"The server {named} tokens. Set the connector's token_url.")
        self.settings.token_url = str(url)
        return str(url)

    async def resolve(self, url: str) -> Resource | GoldnoteError:
        """What a report points to, or why it cannot be had. Raises if the server is away."""
        person = fhir.relative(url).startswith(("Patient/", "Practitioner/"))
        if url in self._people:
            return self._people[url]
        try:
            found: Resource | GoldnoteError = _as_resource(await self.fetch(url))
        except SignInError:
            raise
        except GoldnoteError as error:
            if error.details.get("answered", 500) >= 429:
                await self.fetch("metadata", signed=False)
            found = Invalid(f"Its content could not be fetched. {error.message}")
        if person:
            self._people = {} if len(self._people) > 10_000 else self._people
            self._people[url] = found
        return found


class SignInError(ServerError):
    pass


def as_json(response: httpx.Response) -> Resource:
    try:
        found = orjson.loads(response.content.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError:
        found = None
    if not isinstance(found, dict):
        raise ServerError(f"{origin(response.url)} did not answer with a JSON object.")
    return found


def _as_resource(response: httpx.Response) -> Resource:
    """A server gives a Binary either as a resource or as the file itself."""
    media_type = response.headers.get("content-type", "")
    if "json" in media_type:
        return as_json(response)
    data = base64.b64encode(response.content).decode()
    generic = media_type.startswith("application/octet-stream")
    return {"resourceType": "Binary", "contentType": "" if generic else media_type, "data": data}


async def _read(response: httpx.Response) -> httpx.Response:
    content = bytearray()
    try:
        async for chunk in response.aiter_bytes():
            content += chunk
            if len(content) > limits.REQUEST_BYTES:
                raise TooLarge(f"The answer is larger than {limits.REQUEST_BYTES // 2**20} MiB.")
    finally:
        await response.aclose()
    headers = {k: v for k, v in response.headers.items() if k != "content-encoding"}
    return httpx.Response(
        response.status_code, headers=headers, content=bytes(content), request=response.request
    )
