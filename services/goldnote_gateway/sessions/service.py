"""Browser sessions, held in a cookie that scripts cannot read."""

import secrets
from datetime import timedelta

from fastapi import Request, Response

from goldnote import keys
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import now
from goldnote_gateway import audit
from goldnote_gateway.credentials import COOKIE
from goldnote_gateway.rates import Rate
from goldnote_gateway.settings import gateway_settings


class Sessions:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._rows = runtime.db["credentials"]
        self.settings = runtime.part(gateway_settings)
        self._rate = Rate(self.settings.sign_ins_per_second, "sign-ins")

    def admit(self, request: Request) -> None:
        self._rate.take(request.client.host if request.client else "")

    def origin(self, request: Request) -> str:
        return (self.settings.public_url or str(request.base_url)).rstrip("/")

    def is_secure(self, request: Request) -> bool:
        return self.origin(request).startswith("https:")

    async def start(self, username: str, request: Request, response: Response) -> None:
        token = secrets.token_urlsafe(32)
        await self._rows.insert_one(
            {
                "_id": keys.digest(token),
                "kind": "session",
                "username": username,
                "last_used": now(),
                "expires": now() + timedelta(hours=self.settings.session_hours),
            }
        )
        await audit.record(self._runtime, username, "sign-in")
        response.set_cookie(COOKIE, token, httponly=True, secure=self.is_secure(request))

    async def end(self, request: Request, response: Response) -> None:
        session = {"_id": keys.digest(request.cookies.get(COOKIE, "")), "kind": "session"}
        if row := await self._rows.find_one_and_delete(session):
            await audit.record(self._runtime, row["username"], "sign-out")
        response.delete_cookie(COOKIE)
