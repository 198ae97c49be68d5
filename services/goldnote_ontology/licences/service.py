"""A user shows a UMLS licence with their API key, which NLM checks and we never keep."""

from datetime import timedelta

import httpx
from pydantic import Field, SecretStr
from pymongo import IndexModel

from goldnote import http
from goldnote.api.ontology import Licence
from goldnote.errors import Conflict, Forbidden, NotReady
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.kit.settings import Environment
from goldnote.kit.store import now

INDEXES = {"licences": [IndexModel("until", expireAfterSeconds=0)]}


class UmlsSettings(Environment):
    # The installation's own UMLS key. Without it, no call is ever made.
    umls_api_key: SecretStr | None = None
    umls_url: str = "https://utslogin.nlm.nih.gov/validateUser"
    umls_days: int = Field(default=30, ge=1, le=366)


class Licences:
    def __init__(self, runtime: Runtime) -> None:
        self._rows = runtime.db["licences"]
        self._settings = UmlsSettings()

    def require_configured(self) -> SecretStr:
        if self._settings.umls_api_key is None:
            raise Conflict(
                "The UMLS licence check is off. An administrator switches it on by setting "
                "GOLDNOTE_UMLS_API_KEY."
            )
        return self._settings.umls_api_key

    async def of(self, caller: Caller) -> Licence:
        row = await self._rows.find_one({"_id": caller.user, "until": {"$gt": now()}})
        configured = self._settings.umls_api_key is not None
        return Licence(configured=configured, valid_until=row["until"] if row else None)

    async def require(self, caller: Caller, ontology: str) -> None:
        if not caller.service and not (await self.of(caller)).valid_until:
            raise Forbidden(
                f"{ontology} needs a UMLS licence. Enter your UMLS API key on the Ontologies "
                "page, or run `goldnote ontology licence`.",
                licence="umls",
            )

    async def check(self, caller: Caller, key: str) -> Licence:
        url = self._settings.umls_url
        keys = {"validatorApiKey": self.require_configured().get_secret_value()}
        try:
            async with http.async_client(url, timeout=15) as client:
                answer = await client.get(url, params=keys | {"apiKey": key.strip()})
        except httpx.HTTPError:
            raise NotReady("The UMLS service is not answering.", retry_after=60) from None
        if answer.status_code == 401:
            raise Conflict("UMLS refuses this installation's key. Check GOLDNOTE_UMLS_API_KEY.")
        verdict = answer.text.strip().lower() if answer.is_success else None
        if verdict == "false":
            raise Forbidden("UMLS does not know that key. Copy it from your UTS profile.")
        if verdict != "true":
            raise NotReady(
                f"The UMLS service gave no verdict ({answer.status_code}).", retry_after=60
            )
        until = now() + timedelta(days=self._settings.umls_days)
        await self._rows.update_one({"_id": caller.user}, {"$set": {"until": until}}, upsert=True)
        return await self.of(caller)

    async def forget(self, caller: Caller) -> None:
        await self._rows.delete_one({"_id": caller.user})
