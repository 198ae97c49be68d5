"""Who is calling. The gateway signs this, and every service checks the signature itself."""

import time
from functools import lru_cache

from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import OctKey
from pydantic import ConfigDict

from goldnote.base import Data
from goldnote.errors import Unauthorized
from goldnote.keys import derive

LIFETIME = 300


class Caller(Data):
    model_config = ConfigDict(frozen=True)

    user: str
    admin: bool = False
    service: str | None = None
    """Set when a service acts for itself rather than for a person."""
    projects: tuple[str, ...] | None = None
    """The permanent ids of the projects that an API key is confined to. Never with `admin`."""
    suggest_only: bool = False
    roles: tuple[tuple[str, str], ...] = ()
    """Projects, by name or id, each with a role that a group or a confined key grants there."""

    @classmethod
    def system(cls, service: str) -> "Caller":
        return cls(user=f"service:{service}", admin=True, service=service)


class Signer:
    def __init__(self, secret: str) -> None:
        self._key = OctKey.import_key(derive(secret, "identity"))
        # A caller's token is the same for a minute, so most calls skip the cryptography.
        self._encode = lru_cache(4096)(self._encode_uncached)
        self._decode = lru_cache(4096)(self._decode_uncached)

    def sign(self, caller: Caller) -> str:
        return self._encode(caller, int(time.time()) // 60 * 60 + LIFETIME)

    def verify(self, token: str) -> Caller:
        try:
            caller, expires = self._decode(token)
        except (JoseError, ValueError):
            raise Unauthorized("The caller's identity is not signed. Call the gateway.") from None
        if expires < time.time():
            raise Unauthorized("The caller's signed identity has expired. Check the clocks.")
        return caller

    def _encode_uncached(self, caller: Caller, expires: int) -> str:
        claims = {"caller": caller.model_dump(exclude_defaults=True), "exp": expires}
        return jwt.encode({"alg": "HS256"}, claims, self._key)

    def _decode_uncached(self, token: str) -> tuple[Caller, int]:
        claims = jwt.decode(token, self._key, algorithms=["HS256"]).claims
        return Caller.model_validate(claims["caller"]), claims["exp"]
