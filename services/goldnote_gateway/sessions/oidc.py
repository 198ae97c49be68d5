"""OpenID Connect: the authorisation code flow, with PKCE."""

import base64
import hashlib
import secrets
from datetime import timedelta
from typing import Any
from urllib.parse import quote_plus

import httpx
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet
from pydantic import TypeAdapter, ValidationError
from pymongo import IndexModel

from goldnote import http
from goldnote.api.accounts import Username
from goldnote.errors import Forbidden, NotFound, NotReady, Unauthorized
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import now
from goldnote_gateway.accounts.service import Accounts
from goldnote_gateway.settings import gateway_settings

ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "ES256", "ES384"]
INDEXES = [IndexModel("started", expireAfterSeconds=600)]


class Oidc:
    def __init__(self, runtime: Runtime) -> None:
        self._settings = runtime.part(gateway_settings)
        self._accounts = runtime.part(Accounts)
        self._flows = runtime.db["oidc_flows"]
        self._http = http.async_client(timeout=15)

    async def begin(self, callback: str) -> tuple[str, str]:
        """Where to send the browser, and the state that it must bring back."""
        provider = await self._provider()
        state, nonce, verifier = (secrets.token_urlsafe(32) for _ in range(3))
        flow = {"_id": state, "nonce": nonce, "verifier": verifier, "started": now()}
        await self._flows.insert_one(flow)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
        query = {
            "response_type": "code",
            "client_id": self._settings.oidc_client_id,
            "redirect_uri": callback,
            "scope": self._settings.oidc_scopes,
            "state": state,
            "nonce": nonce,
            "code_challenge": challenge.rstrip(b"=").decode(),
            "code_challenge_method": "S256",
        }
        return str(httpx.URL(provider["authorization_endpoint"]).copy_merge_params(query)), state

    async def finish(self, callback: str, state: str, code: str) -> str:
        """The username of whoever signed in."""
        recent = {"$gt": now() - timedelta(minutes=10)}
        flow = await self._flows.find_one_and_delete({"_id": state, "started": recent})
        if flow is None:
            raise Unauthorized("This sign-in has expired or was already used. Sign in again.")
        provider, settings = await self._provider(), self._settings
        grant = {"grant_type": "authorization_code", "code": code, "redirect_uri": callback}
        secret = settings.oidc_client_secret.get_secret_value()
        tokens = await self._ask(
            "POST",
            provider["token_endpoint"],
            data=grant | {"code_verifier": flow["verifier"], "client_id": settings.oidc_client_id},
            auth=(quote_plus(settings.oidc_client_id), quote_plus(secret)) if secret else None,
        )
        required = jwt.JWTClaimsRegistry(
            leeway=60,
            iss={"essential": True, "value": provider["issuer"]},
            aud={"essential": True, "value": settings.oidc_client_id},
            nonce={"essential": True, "value": flow["nonce"]},
            sub={"essential": True},
            exp={"essential": True},
        )
        keys = KeySet.import_key_set(await self._ask("GET", provider["jwks_uri"]))
        try:
            claims = jwt.decode(tokens.get("id_token", ""), keys, ALGORITHMS).claims
            required.validate(claims)
        except (JoseError, ValueError) as error:
            reason = type(error).__name__
            raise Unauthorized(f"The identity provider's token is not valid ({reason}).") from None
        return await self._account(claims)

    async def _account(self, claims: dict[str, Any]) -> str:
        """An account follows the provider's subject, so a reused name never takes one over."""
        groups = claims.get(self._settings.oidc_groups_claim) or []
        grants = [
            grant
            for group in ([groups] if isinstance(groups, str) else groups)
            for grant in self._settings.oidc_groups.get(group, [])
        ]
        roles = [grant.rsplit(":", 1) for grant in grants if ":" in grant]
        subject, name = f"{claims['iss']} {claims['sub']}", str(claims.get("name", ""))
        granted = {"name": name, "admin": "admin" in grants, "roles": roles}
        row = await self._accounts.rows.find_one_and_update({"subject": subject}, {"$set": granted})
        if row is None:
            claim = self._settings.oidc_username_claim
            try:
                username = TypeAdapter(Username).validate_python(claims.get(claim))
            except ValidationError:
                raise Forbidden(f"The identity provider's {claim} is no usable name.") from None
            row = await self._accounts.insert(
                username, name, "admin" in grants, subject=subject, roles=roles
            )
        if row["disabled"]:
            raise Forbidden("This account is disabled.")
        return str(row["_id"])

    async def _provider(self) -> Any:
        if not self._settings.oidc_issuer:
            raise NotFound("Single sign-on is not set up here.")
        issuer = self._settings.oidc_issuer.rstrip("/")
        return await self._ask("GET", f"{issuer}/.well-known/openid-configuration")

    async def _ask(self, method: str, url: str, **options: Any) -> Any:
        try:
            response = await self._http.request(method, url, **options)
        except httpx.TransportError:
            raise NotReady("The identity provider is not answering.") from None
        if not response.is_success:
            raise Unauthorized(f"The identity provider refused ({response.status_code}).")
        try:
            return response.json()
        except ValueError:
            cause = "The identity provider's answer is not JSON. Check GOLDNOTE_OIDC_ISSUER."
            raise NotReady(cause) from None
