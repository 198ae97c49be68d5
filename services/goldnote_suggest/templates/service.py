"""Templates are kept in GridFS, because their lists can outgrow a MongoDB document."""

import asyncio

from pymongo.errors import DuplicateKeyError

from goldnote.api.suggest import Generated, Preview
from goldnote.errors import Conflict, Invalid
from goldnote.kit.runtime import Runtime
from goldnote.schema import Schema
from goldnote.templates import Generator, Templates, WordList
from goldnote_suggest.access import Access
from goldnote_suggest.answers.adapting import Adapter
from goldnote_suggest.learning.queue import TrainingQueue
from goldnote_suggest.templates.subsets import Subsets

_PREVIEW_TERMS = 500


class TemplateService:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._rows, self._blobs = runtime, runtime.db["templates"], runtime.blobs

    async def get(self, access: Access) -> Templates:
        return (await self._read(access))[0]

    async def put(self, access: Access, templates: Templates) -> Templates:
        return await self._replace(access, templates, (await self._read(access))[1])

    async def put_terms(self, access: Access, type: str, terms: WordList) -> WordList:
        """An empty list takes the type's terms away."""
        templates, blob = await self._read(access)
        templates.terms[type] = terms
        if not (terms.items or terms.subset):
            del templates.terms[type]
        await self._replace(access, templates, blob)
        return terms

    async def preview(self, access: Access, preview: Preview) -> list[Generated]:
        filled = await Subsets(self._runtime, access.caller, _PREVIEW_TERMS).fill(preview)
        return await asyncio.to_thread(_draw, filled, access.schema, preview.count, preview.seed)

    async def _read(self, access: Access) -> tuple[Templates, str | None]:
        if not (row := await self._rows.find_one({"_id": access.id})):
            return Templates(), None
        templates = Templates.model_validate_json(await self._blobs.read(row["blob"]))
        names, listed = Adapter(access.schema, access.schema).entities, templates.terms
        templates.terms = {}
        for kind, terms in listed.items():
            if kind in names and templates.terms.setdefault(names[kind], terms) is not terms:
                templates.terms[names[kind]].items += terms.items
        return templates, row["blob"]

    async def _replace(self, access: Access, templates: Templates, old: str | None) -> Templates:
        for kind in templates.terms:
            if kind not in access.schema.entity_types or access.schema.entity_types[kind].abstract:
                raise Invalid(f"Terms: the schema has no entity type {kind} that can be annotated.")
        filled = await Subsets(self._runtime, access.caller, _PREVIEW_TERMS).fill(templates)
        await asyncio.to_thread(_draw, filled, access.schema, len(templates.templates), 0)
        content = templates.model_dump_json(exclude_defaults=True).encode()
        blob = await self._blobs.put(content, project=access.id)
        try:
            row = {"project": access.id, "blob": blob}
            await self._rows.replace_one({"_id": access.id, "blob": old}, row, upsert=True)
        except DuplicateKeyError:
            await self._blobs.delete(blob)
            raise Conflict("Somebody else has just saved the templates. Try again.") from None
        if old:
            await self._blobs.delete(old)
        await self._runtime.part(TrainingQueue).request(access.caller, access.id)
        return templates


def _draw(templates: Templates, schema: Schema, count: int, seed: int) -> list[Generated]:
    drawn = Generator(templates, schema).sample(count, seed)
    return [Generated(**dict(graph), text=text) for text, graph in drawn]
