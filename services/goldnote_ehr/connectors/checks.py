"""Testing a connection, step by step. Nothing is stored."""

from collections.abc import Awaitable

from goldnote.api.ehr import Check, ConnectionTest
from goldnote.errors import GoldnoteError, Invalid
from goldnote.kit.documents import Documents
from goldnote.kit.runtime import Runtime
from goldnote_ehr.connectors.repository import Stored
from goldnote_ehr.inbox.mllp import Listener
from goldnote_ehr.pull.search import first_page
from goldnote_ehr.pull.server import Server


async def check_connection(runtime: Runtime, connector: Stored) -> ConnectionTest:
    checks: list[Check] = []

    async def check(name: str, step: Awaitable[str]) -> bool:
        try:
            checks.append(Check(name=name, ok=True, detail=await step))
        except GoldnoteError as error:
            checks.append(Check(name=name, ok=False, detail=error.message))
        return checks[-1].ok

    await check("Routes", _routes(runtime, connector))
    if connector.mllp:
        await check("MLLP", runtime.part(Listener).describe())
    if connector.server:
        async with Server(runtime, connector, attempts=1) as server:
            if await check("Server", _version(server)) and await check("Sign-in", _token(server)):
                for kind in connector.server.types if connector.server.method == "search" else []:
                    await check(kind, _search(server, kind))
    return ConnectionTest(ok=all(each.ok for each in checks), checks=checks)


async def _routes(runtime: Runtime, connector: Stored) -> str:
    if not connector.enabled:
        raise Invalid("The connector is paused, so it takes nothing.")
    if not connector.routes:
        raise Invalid("There is no route, so every note is passed over. Add one.")
    documents = Documents(runtime.peer("documents"))
    names = {(await documents.project(runtime.system, r.project)).name for r in connector.routes}
    return f"Notes go to {', '.join(sorted(names))}."


async def _version(server: Server) -> str:
    version = str((await server.json("metadata", signed=False)).get("fhirVersion", ""))
    if not version.startswith("4."):
        raise Invalid("The server's CapabilityStatement does not say FHIR R4.")
    return f"It speaks FHIR {version[:16]}."


async def _token(server: Server) -> str:
    if await server.token():
        return f"It accepted our {server.settings.algorithm} key."
    return "No client id is set, so calls carry no token."


async def _search(server: Server, kind: str) -> str:
    page = await server.json(first_page(server, kind, None, count=1))
    if page.get("resourceType") != "Bundle":
        raise Invalid("The search did not answer with a Bundle.")
    total = page.get("total")
    return f"The search finds {total:,}." if isinstance(total, int) else "The search works."
