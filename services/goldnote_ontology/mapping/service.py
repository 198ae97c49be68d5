"""Mapping as the API offers it: within a project's subtree, with what the project confirmed."""

import asyncio

from goldnote.api.documents_projects import Project
from goldnote.api.ontology import MapRequest
from goldnote.errors import Invalid, NotFound
from goldnote.kit.documents import Documents
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row
from goldnote.schema import Schema
from goldnote_ontology.confirmed.service import Confirmed
from goldnote_ontology.mapping.mapper import map_mentions
from goldnote_ontology.ontologies.shelf import Shelf


class Mapping:
    def __init__(self, runtime: Runtime) -> None:
        self._shelf = runtime.part(Shelf)
        self._confirmed = runtime.part(Confirmed)
        self._documents = Documents(runtime.peer("documents"))
        self._schemas: dict[str, tuple[int, Schema]] = {}
        self._system = runtime.system

    async def map(self, caller: Caller, name: str, request: MapRequest) -> Row:
        opened = await self._shelf.open(caller, name, request.version)
        root, memory = request.root, None
        if request.project is not None:
            project = await self._documents.project(caller, request.project)
            memory = await self._confirmed.memory(project.id, opened)
            if request.type is not None and root is None:
                root = await self._root(project, request.type, name)
        elif request.type is not None:
            raise Invalid("`type` names a type of a project, so give `project` too.")
        scope = opened.index.terminology.scope(root)
        mentions = [(mention.text, mention.context) for mention in request.mentions]
        results = await asyncio.to_thread(
            map_mentions, mentions, opened.index, opened.encoder, request.limit, memory, scope
        )
        return {"results": results, "version": opened.version, "meaning": bool(opened.encoder)}

    async def _root(self, project: Project, kind: str, ontology: str) -> str | None:
        """A type with no binding of its own has its nearest ancestor's."""
        version, schema = self._schemas.get(project.id, (0, Schema()))
        if version != project.version:
            schema = (await self._documents.version(self._system, project.id)).definition
            self._schemas[project.id] = project.version, schema
        if kind not in schema.entity_types:
            raise NotFound(f"The schema of {project.name} has no entity type {kind}.")
        bindings = (schema.entity_types[name].binding for name in schema.lineage(kind))
        binding = next(filter(None, bindings), None)
        return binding.root if binding and binding.ontology == ontology else None
