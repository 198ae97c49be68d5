"""Who a request comes from. Keys and sessions share one collection, and are stored as digests."""

import base64
import binascii
import hmac
import re
from datetime import timedelta

from pymongo import IndexModel
from starlette.requests import Request

from goldnote import keys
from goldnote.errors import Forbidden, NotFound, Unauthorized
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, now
from goldnote_gateway.rates import Rate
from goldnote_gateway.settings import gateway_settings

COOKIE = "goldnote_session"
ADMIN = "admin"
INDEXES = [
    IndexModel("username"),
    IndexModel("id", sparse=True),
    IndexModel("expires", expireAfterSeconds=0, partialFilterExpression={"kind": "session"}),
]
OPEN = {
    ("POST", "/v1/session"),
    ("DELETE", "/v1/session"),
    ("GET", "/v1/session/methods"),
    ("GET", "/v1/session/oidc"),
    ("GET", "/v1/session/oidc/callback"),
}
# INCEpTION can send no header, so its key comes in the address.
KEY_IN_PATH = re.compile(r"/key/(\w+)(/v1/protocols/.*)")


class Credentials:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._rows = runtime.db["credentials"]
        self._settings = runtime.part(gateway_settings)
        self._rate = Rate(self._settings.requests_per_second, "requests")

    async def identify(self, request: Request, key: str | None) -> Caller:
        secret = key or request.cookies.get(COOKIE)
        if not secret:
            raise Unauthorized("Sign in, or send an API key as `Authorization: Bearer KEY`.")
        row = await self._find(secret)
        if row is None and key and await self._adopt(key):
            row = await self._find(key)
        if row is None or row["kind"] != ("key" if key else "session") or not self._valid(row):
            raise Unauthorized(
                "This API key is unknown, revoked or expired."
                if key
                else "Your sign-in has expired. Sign in again."
            )
        self._rate.take(row["_id"])
        if not key and request.method not in ("GET", "HEAD"):
            require_own_page(request)
        # A page that only polls is idle.
        if "x-goldnote-background" not in request.headers:
            await self._touch(row)
        request.state.credential = row
        return _caller(row)

    async def _find(self, secret: str) -> Row | None:
        account = {"from": "accounts", "localField": "username", "foreignField": "_id"}
        pipeline: list[Row] = [
            {"$match": {"_id": keys.digest(secret)}},
            {"$lookup": {**account, "as": "account"}},
            {"$unwind": "$account"},
        ]
        rows = await self._rows.aggregate(pipeline).to_list(1)
        return rows[0] if rows else None

    def _valid(self, row: Row) -> bool:
        idle = timedelta(minutes=self._settings.idle_minutes)
        return not (
            row.get("revoked")
            or row["account"]["disabled"]
            or (row["expires"] and row["expires"] < now())
            or (row["kind"] == "session" and row["last_used"] + idle < now())
        )

    async def _touch(self, row: Row) -> None:
        often = timedelta(minutes=min(1, self._settings.idle_minutes / 10))
        if row["last_used"] is None or row["last_used"] + often < now():
            await self._rows.update_one({"_id": row["_id"]}, {"$set": {"last_used": now()}})

    async def _adopt(self, key: str) -> bool:
        """Record a key from `goldnote token create` at its first use, so it can be revoked."""
        vouched = keys.vouched_key(
            self._runtime.settings.secret.get_secret_value(), keys.key_id(key)
        )
        if not hmac.compare_digest(key.encode(), vouched.encode()):
            return False
        row = key_row(key, "Made from the installation's secret", ADMIN)
        await self._rows.update_one({"_id": row["_id"]}, {"$setOnInsert": row}, upsert=True)
        return True


def key_row(key: str, name: str, username: str) -> Row:
    return {
        "_id": keys.digest(key),
        "kind": "key",
        "id": keys.key_id(key),
        "name": name,
        "username": username,
        "scope": "full",
        "created": now(),
        "expires": None,
        "last_used": None,
    }


def _caller(row: Row) -> Caller:
    account, project = row["account"], row.get("project_id")
    roles = [tuple(role) for role in account.get("roles", [])]
    if project and account["admin"]:
        roles = [(project, "manager")]
    return Caller(
        user=account["_id"],
        admin=account["admin"] and not project,
        projects=(project,) if project else None,
        suggest_only=row.get("scope") == "suggest",
        roles=tuple(roles),
    )


def require_own_page(request: Request) -> None:
    """Another site's page cannot set a header, since the gateway allows no other origin."""
    if "x-goldnote-csrf" not in request.headers:
        raise Forbidden("A request signed in by cookie must send the header X-Goldnote-CSRF.")


def _header_key(request: Request) -> str | None:
    scheme, _, value = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return value.strip()
    # A browser remembers Basic credentials, so they serve only the tools that have no other way.
    if scheme.lower() == "basic" and request.scope["path"].startswith("/v1/protocols/"):
        try:
            return base64.b64decode(value).partition(b":")[2].decode()
        except (binascii.Error, ValueError):
            raise Unauthorized("The Basic credentials are malformed.") from None
    return None


async def authenticate(request: Request) -> Caller | None:
    scope, key = request.scope, _header_key(request)
    if found := KEY_IN_PATH.fullmatch(scope["path"]):
        key, scope["path"] = found.groups()
        scope["raw_path"] = b"/" + scope["raw_path"].split(b"/", 3)[-1]
    path = scope["path"]
    if path.startswith(("/internal/", "/key/")):
        raise NotFound("There is nothing at this address.")
    if (request.method, path) in OPEN or not (path.startswith("/v1/") or path == "/metrics"):
        return None
    credentials: Credentials = request.state.runtime.part(Credentials)
    return await credentials.identify(request, key)
