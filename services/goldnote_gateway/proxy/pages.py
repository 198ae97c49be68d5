"""The web app's files, and the headers that guard everything the gateway sends."""

import secrets
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import HTMLResponse
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from goldnote.errors import NotReady

STATIC = Path(__file__).parent.parent / "static"
PAGE_POLICY = (
    "default-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
GUARDS = {
    # Anything but our own pages may hold users' text, and must never run.
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "strict-transport-security": "max-age=31536000",
}


class Pages:
    """A built file if there is one, or else the page that shows every address of the app."""

    def __init__(self) -> None:
        self._files = StaticFiles(directory=STATIC, check_dir=False)
        self._compressed = GZipMiddleware(self._files, compresslevel=3)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"]
        scope["template"] = "page"
        if not path.startswith(("/assets/", "/docs/")) and not self._is_top_file(path):
            page = STATIC / ("docs/index.html" if path == "/docs" else "index.html")
            if not page.exists():
                raise NotReady("The web app is not built. Run `make web`.")
            nonce = secrets.token_urlsafe(16)
            html = page.read_bytes().replace(b"__CSP_NONCE__", nonce.encode())
            headers = {"content-security-policy": PAGE_POLICY.format(nonce=nonce)}
            return await HTMLResponse(html, headers=headers)(scope, receive, send)
        # Vite names each asset by its content.
        cache = "max-age=31536000, immutable" if path.startswith("/assets/") else "no-cache"
        # Compressing helps on a network, and only costs time on loopback.
        local = (scope.get("client") or ("",))[0] in ("127.0.0.1", "::1")
        files = self._files if local else self._compressed
        await files(scope, receive, _defaulting(send, {"cache-control": cache}))

    @staticmethod
    def _is_top_file(path: str) -> bool:
        return path.count("/") == 1 and "." in path and path != "/index.html"


def _defaulting(send: Send, defaults: dict[str, str]) -> Send:
    async def with_defaults(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in defaults.items():
                headers.setdefault(name, value)
        await send(message)

    return with_defaults


def guarded(app: ASGIApp) -> ASGIApp:
    async def with_guards(scope: Scope, receive: Receive, send: Send) -> None:
        await app(scope, receive, _defaulting(send, GUARDS))

    return with_guards
