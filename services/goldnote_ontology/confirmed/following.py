"""Keep up with the concepts in people's layers and gold.

The feed only marks documents as stale, so saves and imports pay next to nothing for it. They are
read when a project's mappings are next wanted, or once they have lain quiet for a while.
"""

import asyncio
from collections import defaultdict
from datetime import timedelta
from typing import Any

from goldnote.api.documents import CorpusQuery
from goldnote.errors import NotFound
from goldnote.kit.documents import Documents
from goldnote.kit.lease import exclusively
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, now
from goldnote_ontology.confirmed.repository import EVERY, Uses
from goldnote_ontology.index.words import Stemmer
from goldnote_ontology.mapping.memory import keys_of
from goldnote_ontology.ontologies.repository import Ontologies

_BATCH = 200
_QUIET = timedelta(seconds=30)
_NAME = 200


async def note(runtime: Runtime, changes: list[dict[str, Any]]) -> None:
    uses = runtime.part(Uses)
    # Until there is an ontology, one mark for a whole project will do.
    wanted = await runtime.part(Ontologies).exist()
    changed: dict[str, dict[str, bool]] = defaultdict(dict)
    for change in changes:
        project, kind = change["project"], change["kind"]
        if kind == "project_erased":
            changed.pop(project, None)
            await uses.drop(project)
        elif kind not in ("project", "schema") and change.get("owner") != "model":
            document = ((wanted or kind == "erased") and change.get("document")) or EVERY
            erased = changed[project].get(document, False)
            changed[project][document] = erased or kind == "erased"
    for project, documents in changed.items():
        marks = await uses.mark(project, documents)
        if gone := [mark for mark in marks if documents[mark["document"]]]:
            await uses.replace(project, gone, [])


async def catch_up(runtime: Runtime, project: str) -> None:
    """Read the documents that are stale now."""
    uses, documents = runtime.part(Uses), Documents(runtime.peer("documents"))
    if every := await uses.stale.find_one({"project": project, "document": EVERY}):
        listing = CorpusQuery(annotated=True, text=False, layers=False, limit=1000)
        async for items, _ in documents.pages(runtime.system, project, listing):
            await uses.mark(project, [item["id"] for item in items])
        held = uses.rows.find({"project": project}, {"document": 1})
        await uses.mark(project, {use["document"] async for use in held})
        await uses.stale.delete_one(every)
    stale = await uses.stale.find({"project": project, "document": {"$ne": EVERY}}).to_list(None)
    for at in range(0, len(stale), _BATCH):
        marks = stale[at : at + _BATCH]

        async def read(ids: list[str], **options: Any) -> list[Row]:
            query = CorpusQuery(ids=ids, kinds=["person", "gold"], **options)
            pages = documents.pages(runtime.system, project, query)
            return [item async for items, _ in pages for item in items]

        found = _uses(project, await read([mark["document"] for mark in marks], text=False))
        if found:
            # The documents service alone decides what may feed a shared model.
            shared = await read(list({document for document, _, _ in found}), training=True)
            await asyncio.to_thread(_add_phrases, found, shared)
        await uses.replace(project, marks, list(found.values()))


async def catch_up_when_idle(runtime: Runtime) -> None:
    async def work() -> None:
        stale = runtime.part(Uses).stale
        while True:
            await asyncio.sleep(_QUIET.total_seconds())
            if not await runtime.part(Ontologies).exist():
                continue
            for project in await stale.distinct("project", {"at": {"$lt": now() - _QUIET}}):
                try:
                    await catch_up(runtime, project)
                except NotFound:
                    await runtime.part(Uses).drop(project)

    await exclusively(runtime.db, "catch-up", work)


def _coded(layer: Row) -> list[tuple[Row, Row, str, str]]:
    return [
        (entity, concept, concept.get("ontology", "")[:_NAME].lower(), concept["code"][:_NAME])
        for entity in layer.get("entities", ())
        for concept in entity.get("concepts", ())
        if concept.get("code")
    ]


def _uses(project: str, documents: list[Row]) -> dict[tuple[str, str, str], Row]:
    found: dict[tuple[str, str, str], Row] = {}
    for document in documents:
        for layer in () if document.get("blind") else document["layers"]:
            for entity, concept, ontology, code in _coded(layer):
                use = found.setdefault(
                    (document["id"], ontology, code),
                    {"project": project, "document": document["id"], "ontology": ontology}
                    | {"code": code, "term": concept.get("term", "")[:_NAME]}
                    | {"places": [], "versions": [], "phrases": []},
                )
                use["places"].append([layer["owner"], entity["id"]])
                if (version := concept.get("version")) and version[:_NAME] not in use["versions"]:
                    use["versions"].append(version[:_NAME])
    return found


def _add_phrases(found: dict[tuple[str, str, str], Row], documents: list[Row]) -> None:
    """Finished gold speaks for its document; without it, everyone does."""
    stemmer = Stemmer()
    for document in documents:
        layers = document["layers"]
        gold = [each for each in layers if (each["kind"], each["status"]) == ("gold", "finished")]
        pairs = {
            (e["text"], o, code) for layer in gold or layers for e, _, o, code in _coded(layer)
        }
        for text, ontology, code in pairs:
            if use := found.get((document["id"], ontology, code)):
                use["phrases"] = sorted(
                    {*use["phrases"], *keys_of(text, document["text"], stemmer)}
                )
