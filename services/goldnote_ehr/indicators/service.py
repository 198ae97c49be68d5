"""A colonoscopy project's indicators, for someone who may see it and its pathology."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from goldnote.api.common import Job, Page
from goldnote.api.documents_audit import AuditEvent
from goldnote.api.documents_projects import Project
from goldnote.api.ehr_indicators import (
    Definition,
    Figure,
    IndicatorQuery,
    Indicators,
    IndicatorSettings,
    Link,
    LinkQuery,
    Reported,
)
from goldnote.errors import Forbidden, Invalid, NotFound
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import new_id
from goldnote_ehr.indicators import figures
from goldnote_ehr.indicators.facts import Facts
from goldnote_ehr.indicators.linking import Case, Linked, link
from goldnote_ehr.indicators.repository import FactStore
from goldnote_ehr.reading import Reader

PROJECTS_HELD = 8


@dataclass
class Register:
    """The linked reports of some projects, as of `marks`."""

    marks: list[Any]
    cases: list[Case]
    links: list[Linked]
    project: str = ""
    names: dict[str, str] = field(default_factory=dict)
    figures: dict[str, list[Figure]] = field(default_factory=dict)


class Quality:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._settings, self._decisions = runtime.db["indicators"], runtime.db["links"]
        self._reader, self._facts = runtime.part(Reader), runtime.part(FactStore)
        self._held: dict[str, Register] = {}

    async def settings(self, caller: Caller, name: str) -> IndicatorSettings:
        (_, *pathology), window, _ = await self._open(caller, name)
        return IndicatorSettings(pathology=[each.name for each in pathology], window_days=window)

    async def set_up(self, caller: Caller, name: str, new: IndicatorSettings) -> IndicatorSettings:
        project = await self._reader.project(caller, name)
        _require(project, "manager")
        pathology = [await self._reader.project(caller, each) for each in new.pathology]
        for each in pathology:
            await self._check_labels(each, in_pathology=True)
        saved = {**new.model_dump(), "pathology": list({each.id: 0 for each in pathology})}
        await self._settings.update_one({"_id": project.id}, {"$set": saved}, upsert=True)
        return await self.settings(caller, name)

    async def refresh(self, caller: Caller, name: str, everything: bool) -> Job:
        projects, *_ = await self._open(caller, name)
        if everything:
            _require(projects[0], "manager")
        params = {"projects": [each.id for each in projects], "everything": everything}
        return await self._runtime.jobs.submit("facts", caller, params, project=projects[0].id)

    async def report(self, caller: Caller, name: str, query: IndicatorQuery) -> Indicators:
        register = await self.register(caller, name)
        cases, asked = figures.between(register.cases, query), query.model_dump_json()
        if (found := register.figures.get(asked)) is None:
            found = await asyncio.to_thread(figures.figures, cases, query.period)
            register.figures = {**dict(list(register.figures.items())[-5:]), asked: found}
        links = Counter(each.how for each in register.links)
        return Indicators(
            definitions=[Definition(**each.model_dump()) for each in figures.indicators().values()],
            figures=found,
            procedures=sum(not case.repeat for case in cases),
            doubtful_links=links["doubtful"],
            unlinked=links["unlinked"],
        )

    async def links(self, caller: Caller, name: str, query: LinkQuery) -> Page[Link]:
        register = await self.register(caller, name)
        found = [each for each in register.links if each.how == query.how]
        end = query.cursor + query.limit
        items = [
            Link(
                pathology=Reported(**each.pathology.shown(register.names)),
                how=each.how,
                reason=each.reason,
                procedures=[Reported(**one.shown(register.names)) for one in each.procedures],
            )
            for each in found[query.cursor : end]
        ]
        return Page(items=items, next=str(end) if end < len(found) else None)

    async def decide(
        self, caller: Caller, name: str, pathology: str, procedure: str | None, keep: bool = True
    ) -> None:
        """With `keep` false, an earlier decision is taken back."""
        _require(await self._reader.project(caller, name), "adjudicator", "manager")
        register = await self.register(caller, name)
        report = _one([each.pathology for each in register.links], pathology, "pathology report")
        own = {"_id": f"{register.project}:{report.key}"}
        if keep:
            counted = [case.procedure for case in register.cases if not case.repeat]
            chosen = None if procedure is None else _one(counted, procedure, "colonoscopy").key
            saved = {"project": register.project, "pathology": report.key, "procedure": chosen}
            await self._decisions.replace_one(own, saved | {"document": pathology}, upsert=True)
        else:
            await self._decisions.delete_one(own)
        changed = {"$set": {"decided": new_id()}}
        await self._settings.update_one({"_id": register.project}, changed)
        await self.audit(caller, "pathology.link", report.project, pathology)

    async def audit(
        self, caller: Caller, action: str, project: str, document: str | None = None
    ) -> None:
        event = AuditEvent(user=caller.user, action=action, project=project, document=document)
        await self._reader.documents.audit(self._runtime.system, [event])

    async def register(self, caller: Caller, name: str) -> Register:
        projects, window, decided = await self._open(caller, name)
        own = projects[0].id
        marks = [window, decided, *[(it.id, await self._facts.current(it)) for it in projects]]
        register = self._held.pop(own, None)
        if register is None or register.marks != marks:
            procedures, *others = [await self._facts.load(each.id) for each in projects]
            _spell_alike(procedures)
            pathology = sorted((r for each in others for r in each), key=lambda r: (r.date, r.name))
            rows = self._decisions.find({"project": own})
            decisions = {row["pathology"]: row["procedure"] async for row in rows}
            cases, links = await asyncio.to_thread(link, procedures, pathology, decisions, window)
            register = Register(marks, cases, links, own)
        register.names = {each.id: each.name for each in projects}
        self._held = {**dict(list(self._held.items())[1 - PROJECTS_HELD :]), own: register}
        return register

    async def _open(self, caller: Caller, name: str) -> tuple[list[Project], int, str]:
        project = await self._reader.project(caller, name)
        await self._check_labels(project, in_pathology=False)
        row = await self._settings.find_one({"_id": project.id}) or {}
        settings = IndicatorSettings.model_validate(row)
        try:
            pathology = [await self._reader.project(caller, each) for each in settings.pathology]
        except NotFound:
            raise Forbidden("This needs a role in the pathology project too.") from None
        return [project, *pathology], settings.window_days, row.get("decided", "")

    async def _check_labels(self, project: Project, in_pathology: bool) -> None:
        declared = {each.name for each in (await self._reader.vocabulary(project)).schema.labels}
        all = figures.indicators().values()
        needed = [each.label for each in all if each.in_pathology == in_pathology]
        if not declared & set(needed):
            pack = "colon-pathology" if in_pathology else "colonoscopy"
            raise Invalid(
                f"{project.name} has none of the labels {', '.join(needed)}. "
                f"Use a project that started from the {pack} pack."
            )

    async def erase(self, changes: list[dict[str, Any]]) -> None:
        erased = [c["document"] for c in changes if c["kind"] == "erased" and c.get("document")]
        projects = [change["project"] for change in changes if change["kind"] == "project_erased"]
        if not (erased or projects):
            return
        self._held = {}
        for rows, id in ((self._facts.rows, "_id"), (self._decisions, "document")):
            await rows.delete_many({"$or": [{id: {"$in": erased}}, {"project": {"$in": projects}}]})
        for project in projects:
            await self._facts.forget(project)
            await self._settings.delete_one({"_id": project})
            await self._settings.update_many({}, {"$pull": {"pathology": project}})


def _require(project: Project, *roles: str) -> None:
    if project.role not in roles:
        raise Forbidden(f"This needs the role {roles[0]} in the project; yours is {project.role}.")


def _one(reports: list[Facts], id: str, kind: str) -> Facts:
    if found := next((each for each in reports if each.id == id), None):
        return found
    raise NotFound(f"These indicators count no {kind} with that id.")


def _spell_alike(procedures: list[Facts]) -> None:
    """Names that differ only in case are one endoscopist, under the commonest spelling."""
    counted = Counter(each.endoscopist for each in procedures).most_common()
    usual = {name.casefold(): name for name, _ in reversed(counted)}
    for each in procedures:
        each.endoscopist = usual[each.endoscopist.casefold()]
