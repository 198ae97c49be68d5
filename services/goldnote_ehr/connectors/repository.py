"""Connectors as stored: their routes name projects by id, so that a rename breaks none."""

import re
import time
from fnmatch import translate
from functools import lru_cache

from pydantic import Field

from goldnote.api.ehr import Connector
from goldnote.errors import NotFound
from goldnote.kit.runtime import Runtime


class Stored(Connector):
    name: str = Field(validation_alias="_id")
    key: bytes | None = Field(default=None, repr=False)
    resume: dict[str, dict[str, str]] = Field(default_factory=dict)

    def project_for(self, kinds: list[str]) -> str | None:
        fitting = (r.project for r in self.routes if not r.kinds or fits(r.kinds, kinds))
        return next(fitting, None)


@lru_cache(4096)
def _pattern(wildcards: str) -> re.Pattern[str]:
    return re.compile(translate(re.sub(r"[\[?]", r"[\g<0>]", wildcards.strip())), re.IGNORECASE)


def fits(patterns: list[str], names: list[str]) -> bool:
    return any(_pattern(pattern).match(name) for pattern in patterns for name in names)


class ConnectorStore:
    def __init__(self, runtime: Runtime) -> None:
        self.rows = runtime.db["connectors"]
        self._recent: tuple[float, list[Stored]] = (0, [])

    async def get(self, name: str) -> Stored:
        if row := await self.rows.find_one({"_id": name}):
            return Stored.model_validate(row)
        raise NotFound("There is no connector of that name. See `goldnote connector list`.")

    async def all(self) -> list[Stored]:
        return [Stored.model_validate(row) async for row in self.rows.find().sort("_id")]

    def changed(self) -> None:
        self._recent = (0, [])

    async def listening(self) -> list[Stored]:
        """Those on the MLLP port, as of a second ago: a message should cost one write."""
        if time.monotonic() > self._recent[0]:
            on_port = [each for each in await self.all() if each.mllp and each.enabled]
            self._recent = (time.monotonic() + 1, on_port)
        return self._recent[1]

    async def for_sender(self, names: list[str]) -> Stored | None:
        connectors = await self.listening()
        named = [each for each in connectors if fits(each.senders, names)]
        return next(iter(named + [each for each in connectors if not each.senders]), None)
