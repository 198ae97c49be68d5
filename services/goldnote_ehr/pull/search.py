"""Pulling by search, a page at a time."""

from datetime import UTC, datetime
from urllib.parse import parse_qsl, urlencode

from goldnote.formats import fhir
from goldnote.formats.ehr_notes import timestamp
from goldnote.formats.fhir.index import Resource
from goldnote_ehr.pull.intake import Intake
from goldnote_ehr.pull.server import Server, ServerError, as_json

# A server stamps a resource before it commits it, so the next pull looks back this far.
OVERLAP_SECONDS = 300


def first_page(server: Server, kind: str, since: str | None, count: int = 100) -> str:
    query = parse_qsl(server.settings.query.removeprefix("?"))
    query += [] if "_count" in dict(query) else [("_count", str(count))]
    return f"{kind}?{urlencode(query + ([('_lastUpdated', f'ge{since}')] if since else []))}"


def next_link(page: Resource) -> str | None:
    links = page.get("link")
    for link in links if isinstance(links, list) else []:
        if isinstance(link, dict) and link.get("relation") == "next":
            return str(link.get("url", "")) or None
    return None


async def search(intake: Intake, kind: str) -> None:
    intake.job.progress(stage=f"reading {kind}")
    first = first_page(intake.server, kind, intake.connector.cursors.get(kind))
    place = intake.connector.resume.get(kind) or {"next": first}
    for attempt in range(3):
        try:
            if await _walk(intake, kind, place):
                return
        except ServerError as error:
            # Links to further pages expire. Starting over is safe, since nothing is stored twice.
            if error.details.get("answered") not in (400, 404, 410) or attempt == 2:
                raise
        place = {"next": first}
    await intake.mark(kind, {})
    intake.warnings.append(f"The {kind} pages kept shifting, so the next pull reads them again.")


async def _walk(intake: Intake, kind: str, place: dict[str, str]) -> bool:
    """False if the results moved between pages, which may have hidden one."""
    url: str | None = place["next"]
    began, newest = float(place.get("began", 0)), float(place.get("newest", 0))
    visited: set[str] = set()
    versions: dict[str, float] = {}
    steady = True
    while url:
        if url in visited:
            raise ServerError("The server's next page is one that it gave before.")
        visited.add(url)
        response = await intake.server.fetch(url)
        page, index = as_json(response), fhir.Index()
        if page.get("resourceType") != "Bundle":
            raise ServerError(f"The search for {kind} did not answer with a Bundle.")
        reports = fhir.reports(page, index)
        began = began or _updated(page) or datetime.now(UTC).timestamp()
        for report in reports:
            updated = _updated(report)
            newest = max(newest, updated)
            steady &= versions.setdefault(str(report.get("id")), updated) == updated
        await intake.take(reports, index)
        if url := next_link(page):
            url = str(intake.server.own(intake.server.address(url, response.url)))
            await intake.mark(kind, {"next": url, "began": str(began), "newest": str(newest)})
    cursor = datetime.fromtimestamp(max(min(began, newest) - OVERLAP_SECONDS, 0), UTC)
    await intake.mark(
        kind, {}, cursor.strftime("%Y-%m-%dT%H:%M:%SZ") if newest and steady else None
    )
    return steady


def _updated(resource: Resource) -> float:
    match resource:
        case {"meta": {"lastUpdated": str(moment)}}:
            return timestamp(moment) or 0
    return 0
