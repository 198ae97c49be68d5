from goldnote.api.documents_projects import (
    Example,
    Guidelines,
    NewVersion,
    TypeChange,
    TypeChangeReport,
    Version,
    VersionDiff,
    VersionSummary,
)
from goldnote.errors import Conflict, NotFound
from goldnote.graph import check_spans
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session, new_id, now
from goldnote.schema import Schema
from goldnote_documents.access import Access, enter
from goldnote_documents.audit.events import event
from goldnote_documents.storage import Moved, until_settled
from goldnote_documents.versions.changes import changed
from goldnote_documents.versions.diff import guideline_differences, schema_differences
from goldnote_documents.versions.impact import impact
from goldnote_documents.versions.names import GROUPS, Names


def version_row(
    project: Row, user: str, schema: Schema, guidelines: Guidelines, names: Names, message: str
) -> Row:
    declared = {each.name for group in GROUPS for each in getattr(schema, group)}
    heirs = {
        former: each.name
        for group in GROUPS
        for each in getattr(schema, group)
        for former in each.former_names
        if former not in declared
    }
    types: dict[str, str] = {}
    for name, text in guidelines.types.items():
        heir = heirs.get(name, name)
        types[heir] = f"{types.get(heir, '')}\n\n{text}" if heir in types else text
    for number, example in enumerate(guidelines.examples, 1):
        check_spans(example.spans, len(example.text), f"Example {number}")
        example.id, example.type = example.id or new_id(), heirs.get(example.type, example.type)
    return {
        "project": project["_id"],
        "version": project["version"],
        "user": user,
        "created": now(),
        "message": message,
        "schema": schema.model_dump_json(),
        "names": names.model_dump_json(),
        "text": guidelines.text,
        "types": list(types.items()),
        "examples": [example.model_dump() for example in guidelines.examples],
    }


def _version(row: Row) -> Version:
    guidelines = {"text": row["text"], "types": dict(row["types"]), "examples": row["examples"]}
    schema = Schema.model_validate_json(row["schema"])
    return Version.model_validate({**row, "definition": schema, "guidelines": guidelines})


class VersionService:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db

    async def row(self, access: Access, number: int | None = None) -> Row:
        number = access.project["version"] if number is None else number
        row = await self._db["versions"].find_one({"project": access.id, "version": number})
        if row is None:
            raise NotFound(
                f"There is no version {number}; the last is {access.project['version']}."
            )
        return row

    async def schema(self, access: Access, number: int | None = None) -> Schema:
        return Schema.model_validate_json((await self.row(access, number))["schema"])

    async def get(self, access: Access, number: int | None = None) -> Version:
        version = _version(await self.row(access, number))
        hidden = await self._hidden(access, version.guidelines.examples)
        version.guidelines.examples = [e for e in version.guidelines.examples if e not in hidden]
        return version

    async def _hidden(self, access: Access, examples: list[Example]) -> list[Example]:
        """An example gives away its document's gold, so it is hidden whenever that is."""
        ids = [example.document for example in examples if example.document]
        if not ids:
            return []
        rows = self._db["documents"].find({"_id": {"$in": ids}})
        hidden = {
            row["_id"]
            async for row in rows
            if row["state"] == "withdrawn" or not access.sees(row | {"superseded_by": None}, "gold")
        }
        return [example for example in examples if example.document in hidden]

    async def summaries(self, access: Access) -> list[VersionSummary]:
        fields = list(VersionSummary.model_fields)
        rows = self._db["versions"].find({"project": access.id}, fields).sort("version", -1)
        return [VersionSummary.model_validate(row) async for row in rows]

    async def diff(self, access: Access, old: int, new: int) -> VersionDiff:
        before, after = await self.get(access, old), await self.get(access, new)
        return VersionDiff(
            old=old,
            new=new,
            types=schema_differences(before.definition, after.definition),
            guidelines=guideline_differences(before.guidelines, after.guidelines),
        )

    async def add(self, access: Access, new: NewVersion, example: Example | None = None) -> Version:
        async def attempt() -> Version:
            entered = await enter(self._db, access.caller, access.id)
            current = _version(await self.row(entered))
            if new.base not in (None, current.version):
                raise Conflict(
                    f"{current.user} saved version {current.version} while you were editing "
                    f"version {new.base}. Load it, and make your change again.",
                    version=current.version,
                )
            guidelines = (new.guidelines or current.guidelines).model_copy(deep=True)
            hidden = await self._hidden(entered, current.guidelines.examples)
            guidelines.examples += [each for each in hidden if each not in guidelines.examples]
            guidelines.examples += [example] if example else []
            schema = Schema.model_validate((new.definition or current.definition).model_dump())
            names = entered.names
            if new.definition:
                imported = await self._db["imported_types"].distinct("key", {"project": access.id})
                names = names.evolved(schema, current.version + 1, imported)
            if (schema.model_dump(), guidelines) != (
                current.definition.model_dump(),
                current.guidelines,
            ):
                await self._save(entered, schema, guidelines, names, new.message)
            return await self.get(entered)

        return await until_settled(attempt)

    async def _save(
        self, access: Access, schema: Schema, guidelines: Guidelines, names: Names, message: str
    ) -> None:
        project, previous = access.project, access.project["version"]
        project["version"] += 1
        row = version_row(project, access.caller.user, schema, guidelines, names, message)
        sources = list({example.document for example in guidelines.examples if example.document})
        sections = [names.groups["sections"].current(s) for s in project["settings"]["sections"]]
        moved = {"version": row["version"], "names": row["names"], "settings.sections": sections}

        async def write(session: Session) -> None:
            mine = {"_id": {"$in": sources}, "project": access.id}
            # Touching the documents makes this wait for, or be seen by, their erasure.
            touched = await self._db["documents"].update_many(
                mine, {"$inc": {"stamp": 1}}, session=session
            )
            if touched.matched_count < len(sources):
                raise NotFound("An example names a document that is not in this project.")
            result = await self._db["projects"].update_one(
                {"_id": access.id, "version": previous}, {"$set": moved}, session=session
            )
            if not result.matched_count:
                raise Moved
            await self._db["versions"].insert_one(row, session=session)
            entry = event(access, "schema.save", change="schema")
            await self._db["events"].insert_one(entry, session=session)

        await self._runtime.transaction(write)

    async def change(self, access: Access, change: TypeChange) -> TypeChangeReport:
        old = await self.schema(access)
        new = changed(old, change)
        keyed = new.model_copy(deep=True)
        access.names.evolved(keyed, access.project["version"] + 1, ())
        report = await impact(self._runtime, access, change)
        report.differences = schema_differences(old, keyed)
        if not change.preview:
            message = change.message or (
                f"{change.action.capitalize()} {change.type}: {', '.join(change.to) or 'top'}"
            )
            base = access.project["version"] if change.base is None else change.base
            saved = await self.add(access, NewVersion(base=base, definition=new, message=message))
            report.version = saved.version
        return report
