"""Pulling by Bulk Data export: kick off, poll, read the NDJSON files, and clean up."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from urllib.parse import quote, urlencode

import httpx
from pydantic import Field, ValidationError

from goldnote import limits
from goldnote.errors import GoldnoteError
from goldnote.formats import fhir
from goldnote.formats.fhir.index import NOTE_TYPES, Resource
from goldnote.formats.fhir.resources import Element
from goldnote_ehr.inbox import arrivals
from goldnote_ehr.pull.intake import Intake
from goldnote_ehr.pull.search import next_link
from goldnote_ehr.pull.server import ServerError, as_json, retry_after

BATCH_REPORTS = 200
BATCH_BYTES = 16 * 2**20


class File(Element):
    type: str = ""
    url: str


class Manifest(Element):
    transaction_time: str
    requires_access_token: bool
    output: list[File]
    deleted: list[File] = Field(default_factory=list)
    error: list[File] = Field(default_factory=list)


async def export(intake: Intake) -> None:
    server = intake.server
    status = intake.connector.resume.get("export", {}).get("status") or await _kick_off(intake)
    try:
        url: str | None = status
        while url:
            page = await _finished(intake, url)
            manifest = Manifest.model_validate(page)
            await _read_files(intake, manifest)
            url = next_link(page)
    except (ServerError, ValidationError) as error:
        # Only an export that was merely out of reach is worth going back to.
        if isinstance(error, ValidationError) or not error.details.get("away"):
            await intake.mark("export", {})
        if isinstance(error, ValidationError):
            raise ServerError("The export's manifest is not a Bulk Data manifest.") from None
        raise
    await intake.mark("export", {}, manifest.transaction_time)
    with suppress(ServerError):
        server.attempts = 1
        await server.fetch(status, method="DELETE")


async def _kick_off(intake: Intake) -> str:
    settings = intake.server.settings
    query = [("_type", ",".join(settings.types))]
    if since := intake.connector.cursors.get("export"):
        query.append(("_since", since))
    if settings.query:
        query += [("_typeFilter", f"{kind}?{settings.query}") for kind in settings.types]
    level = f"Group/{quote(settings.group, safe='')}/" if settings.group else ""
    url = f"{level}$export?{urlencode(query)}"
    started = await intake.server.fetch(url, headers={"prefer": "respond-async"})
    if started.status_code != 202 or "content-location" not in started.headers:
        raise ServerError("The server did not start an export. Does it offer Bulk Data?")
    status = str(intake.server.own(intake.server.address(started.headers["content-location"])))
    await intake.mark("export", {"status": status})
    return status


async def _finished(intake: Intake, status: str) -> Resource:
    pause = 0.5
    while True:
        response = await intake.server.fetch(status, headers={"accept": "application/json"})
        if response.status_code != 202:
            return as_json(response)
        pause = min(pause * 2, 60)
        until = time.monotonic() + (retry_after(response) or pause)
        while (left := until - time.monotonic()) > 0:
            intake.job.progress(stage="waiting for the export")
            await asyncio.sleep(min(left, 1))


async def _read_files(intake: Intake, manifest: Manifest) -> None:
    intake.job.progress(stage="reading the export")
    if manifest.error:
        intake.warnings.append("The server reported errors or warnings about this export.")
    # A file of deletions is a file of Bundles.
    for file in [each for each in manifest.output if each.type in NOTE_TYPES] + manifest.deleted:
        for attempt in range(intake.server.attempts):
            try:
                await _read_file(intake, file.url, manifest.requires_access_token)
                break
            except httpx.RequestError:
                await asyncio.sleep(0.1 * 2**attempt)
        else:
            raise ServerError(
                "The connection kept dropping in the middle of an export file.", away=True
            )


async def _read_file(intake: Intake, url: str, signed: bool) -> None:
    batch: list[Resource] = []
    size, accept = 0, {"accept": "application/fhir+ndjson"}
    async with intake.server.open(url, signed=signed, headers=accept) as response:
        async for line in _lines(response):
            try:
                batch += fhir.reports(fhir.load(line), fhir.Index())
            except GoldnoteError as error:
                arrival = arrivals.fhir_envelope(intake.connector.name, line)
                arrival.refuse(error.message)
                await intake.keep([arrival])
            size += len(line)
            if len(batch) >= BATCH_REPORTS or size >= BATCH_BYTES:
                await intake.take(batch, fhir.Index())
                batch, size = [], 0
    await intake.take(batch, fhir.Index())


async def _lines(response: httpx.Response) -> AsyncIterator[bytes]:
    """A line over the limit is cut there, and so is refused as broken JSON."""
    line = bytearray()
    async for chunk in response.aiter_bytes():
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            line += end
            if line.strip():
                yield bytes(line)
            line.clear()
        line += rest
        del line[limits.REQUEST_BYTES :]
    if line.strip():
        yield bytes(line)
