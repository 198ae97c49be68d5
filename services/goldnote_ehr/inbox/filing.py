"""Turning a batch of notices into documents. Doing it again after a crash does no harm."""

from collections import defaultdict
from dataclasses import dataclass, replace

from pymongo import ReplaceOne

from goldnote.api.documents import Added, CorpusQuery, NewDocument, Selection
from goldnote.api.ehr import Outcome
from goldnote.formats.ehr_notes import Note, Withdrawal, digest
from goldnote.kit.documents import Documents
from goldnote.kit.runtime import Runtime
from goldnote_ehr.connectors.repository import Stored
from goldnote_ehr.inbox import reports
from goldnote_ehr.inbox.reports import Handles, Registry, Report


@dataclass
class Entry:
    """A notice, and the outcome that filing fills in."""

    connector: Stored
    notice: Note | Withdrawal
    handles: Handles
    outcome: Outcome

    def ends(self, result: str, report: Report | None, reason: str | None = None) -> None:
        document = report.documents[-1] if report and report.documents else None
        self.outcome = Outcome.model_validate(
            {
                "name": (report and report.name) or self.notice.name,
                "result": result,
                "reason": reason,
                "project": report.project if report and document else None,
                "document": document,
            }
        )


class Filing:
    """Notes of unrelated reports are written together; related ones wait for each other."""

    def __init__(self, runtime: Runtime) -> None:
        self._system = runtime.system
        self._documents = Documents(runtime.peer("documents"))
        self._rows = runtime.db["reports"]
        self._registry = Registry([])
        self._waiting: list[tuple[Entry, Report, NewDocument]] = []
        self._busy: set[str] = set()
        self._changed: dict[str, Report] = {}

    async def file(self, entries: list[Entry]) -> None:
        handles = list({handle for entry in entries for handle in entry.handles.all})
        rows = self._rows.find({"handles": {"$in": handles}}, {"_id": 0})
        self._registry = Registry([Report(**row) async for row in rows])
        for entry in entries:
            report = self._find(entry)
            if entry.handles.all & self._busy or (report and report.id in self._busy):
                await self._flush()
                report = self._find(entry)
            if isinstance(entry.notice, Note):
                await self._note(entry, entry.notice, report)
            else:
                await self._withdrawal(entry, entry.notice, report)
        await self._flush()

    def _find(self, entry: Entry) -> Report | None:
        return self._registry.find(entry.notice, entry.handles, entry.connector)

    def _fresh(self, entry: Entry) -> Report:
        return Report(entry.connector.name, entry.handles.patient, entry.handles.key)

    async def _note(self, entry: Entry, note: Note, report: Report | None) -> None:
        handles = entry.handles
        if report and (reason := reports.why_not(note, handles, report)):
            self._save(reports.known_as(report, handles))
            return entry.ends(
                "duplicate" if report.state == "active" else "passed_over", report, reason
            )
        for wrong in self._registry.misfiled(note, handles, entry.connector.name):
            await self._withdraw(wrong, note.changed)
        if report and report.state == "active":
            name = report.name
        elif project := entry.connector.project_for(note.kinds):
            report = replace(report or self._fresh(entry), project=project)
            taken = self._registry.name_taken(project, note.name)
            name = self._other_name(entry) if taken else note.name
        else:
            kinds = ", ".join(note.kinds[:6])[:300] or "none is stated"
            return entry.ends("passed_over", None, f"No route takes its kind ({kinds}).")
        new = NewDocument.model_validate(
            {"name": name, "text": note.text, "metadata": note.metadata}
        )
        new.supersede = report.state == "active" and bool(report.documents)
        self._waiting.append((entry, report, new))
        self._busy |= {*handles.all, report.id}

    @staticmethod
    def _other_name(entry: Entry) -> str:
        handles = entry.handles
        mark = digest(handles.key, handles.patient, handles.text, str(entry.notice.changed))
        return f"{entry.notice.name}-{mark[:8]}"

    async def _withdrawal(self, entry: Entry, notice: Withdrawal, report: Report | None) -> None:
        if report is None:
            report = self._fresh(entry)
            for project in dict.fromkeys(route.project for route in entry.connector.routes):
                if not self._registry.name_taken(project, notice.name) and (
                    document := await self._imported(project, notice)
                ):
                    report = replace(report, project=project, documents=[document])
                    report.name, report.handles = notice.name, [entry.handles.name]
        elif report.state != "active":
            return entry.ends(
                "passed_over", report, f"{notice.reason} It was already {report.state}."
            )
        elif entry.handles.key in report.replaced or (
            entry.handles.key == report.owner and reports.older(notice, report)
        ):
            return entry.ends("passed_over", report, f"{notice.reason} A later version stands.")
        await self._withdraw(reports.known_as(report, entry.handles), notice.changed)
        if report.documents:
            return entry.ends("withdrawn", report, notice.reason)
        return entry.ends("passed_over", None, f"{notice.reason} No such report is stored.")

    async def _withdraw(self, report: Report, changed: float | None) -> None:
        if report.documents:
            current = Selection(ids=report.documents[-1:])
            await self._documents.withdraw(self._system, report.project, current)
        self._save(replace(report, state="withdrawn", changed=changed or report.changed))

    async def _imported(self, project: str, notice: Note | Withdrawal) -> str | None:
        """The same report, if it came in earlier as a saved file."""
        query = CorpusQuery(names=[notice.name], text=False, layers=False)
        found = [each async for each in self._documents.corpus(self._system, project, query)]
        same = found and notice.patient and found[0].metadata.get("patient") == notice.patient
        return found[0].id if same else None

    def _save(self, report: Report) -> None:
        self._registry.put(report)
        self._changed[report.id] = report

    async def _flush(self) -> None:
        by_project = defaultdict(list)
        for waiting in self._waiting:
            by_project[waiting[1].project].append(waiting)
        for project, group in by_project.items():
            answers = await self._documents.add_many(self._system, project, [w[2] for w in group])
            for (entry, report, new), added in zip(group, answers, strict=True):
                await self._added(entry, report, new, added)
        if self._changed:
            changed = self._changed.items()
            await self._rows.bulk_write(
                [ReplaceOne({"_id": id}, vars(each), upsert=True) for id, each in changed]
            )
        self._waiting, self._busy, self._changed = [], set(), {}

    async def _added(self, entry: Entry, report: Report, new: NewDocument, added: Added) -> None:
        note = entry.notice
        assert isinstance(note, Note)
        if added.error and added.error.status == 409:
            if note.status == "corrected" and await self._imported(report.project, note):
                new.supersede = True
            else:
                new.name, new.supersede = self._other_name(entry), False
            [added] = await self._documents.add_many(self._system, report.project, [new])
        if added.error or not added.id:
            return entry.ends("refused", None, added.error.detail if added.error else None)
        report = reports.holding(report, note, entry.handles, new.name, added.id)
        self._save(report)
        if added.outcome == "withdrawn":
            return entry.ends("passed_over", report, "Its document was withdrawn.")
        result = "duplicate" if added.outcome == "existing" else added.outcome
        return entry.ends(result, report, note.warning)
