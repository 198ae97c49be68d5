from pydantic import TypeAdapter, ValidationError
from pymongo.errors import DuplicateKeyError

from goldnote.api.accounts import Username
from goldnote.api.documents_layers import MODEL, OwnerKind
from goldnote.api.documents_projects import NewProject, Project, ProjectUpdate, Role
from goldnote.errors import Conflict, Forbidden, Invalid, NotFound
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, Session, new_id, now
from goldnote_documents.access import Access, is_id, role_in
from goldnote_documents.audit.events import event
from goldnote_documents.versions.names import Names
from goldnote_documents.versions.service import version_row

_USERNAME: TypeAdapter[str] = TypeAdapter(Username)


def describe(access: Access) -> Project:
    row = access.project
    fields = {"id": access.id, "role": access.role, "systems": [MODEL, *row["systems"]]}
    return Project.model_validate({**row, **fields})


def _check_name(name: str) -> None:
    if "/" in name or "\\" in name or not name.isprintable():
        raise Invalid("A project's name cannot hold a slash or a control character.")
    if name != name.strip() or not name.strip(".") or is_id(name):
        raise Invalid("A project's name cannot be dots, look like an id, or have outer spaces.")


def check_owner(name: str) -> None:
    try:
        _USERNAME.validate_python(name)
    except ValidationError:
        raise Invalid(
            "The name of a person or system holds letters, digits and . _ @ + -, and is not "
            "gold, model or me."
        ) from None


def _taken(name: str | None) -> Conflict:
    return Conflict(f"There is a project called {name} already. Choose another name.")


class ProjectService:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db

    async def visible(self, caller: Caller) -> list[Project]:
        named = {"$in": [name for name, _ in caller.roles]}
        held = [{"members.user": caller.user}, {"name": named}, {"_id": named}]
        query = {} if caller.admin else {"$or": held}
        return [
            describe(Access(row, caller, role))
            async for row in self._db["projects"].find(query, {"names": 0}).sort("name")
            if (role := role_in(row, caller))
        ]

    async def create(self, caller: Caller, new: NewProject) -> Project:
        if caller.projects is not None:
            raise Forbidden("This key is confined to its projects, so it cannot create one.")
        _check_name(new.name)
        names = Names().evolved(new.definition, 1, ())
        row = {
            "_id": f"p_{new_id()}",
            "name": new.name,
            "description": new.description,
            "settings": new.settings.model_dump(),
            "version": 1,
            "names": names.model_dump_json(),
            "members": [] if caller.service else [{"user": caller.user, "role": "manager"}],
            "systems": [],
            "created": now(),
        }
        access = Access(row, caller, "manager")
        first = version_row(row, caller.user, new.definition, new.guidelines, names, "")
        for example in first["examples"]:
            example["document"] = None

        async def write(session: Session) -> None:
            await self._db["projects"].insert_one(row, session=session)
            await self._db["counters"].insert_one({"_id": row["_id"], "seq": 0}, session=session)
            await self._db["versions"].insert_one(first, session=session)
            entry = event(access, "project.create", change="project")
            await self._db["events"].insert_one(entry, session=session)

        try:
            await self._runtime.transaction(write)
        except DuplicateKeyError:
            raise _taken(new.name) from None
        return describe(access)

    async def update(self, access: Access, update: ProjectUpdate) -> Project:
        if update.name is not None:
            _check_name(update.name)
        fields = update.model_dump(exclude_none=True, exclude={"settings"})
        if update.settings:
            given = update.settings.model_dump(exclude_unset=True)
            fields |= {f"settings.{name}": value for name, value in given.items()}
            unknown = set(update.settings.sections) - set(access.names.groups["sections"].since)
            if unknown:
                raise Invalid(f"The schema has no section {min(unknown)}. Add it there first.")
        try:
            return await self._change(access, "project.update", None, fields)
        except DuplicateKeyError:
            raise _taken(update.name) from None

    async def set_member(self, access: Access, user: str, role: Role | None) -> Project:
        """With no role, remove them. Their layers stay."""
        check_owner(user)
        if role is None and not access.is_member(user):
            raise NotFound(f"{user} is not a member of this project.")
        action = f"member.{role or 'remove'}"
        return await self._change(access, action, user, {}, role)

    async def admit(self, access: Access, owner: str, kind: OwnerKind) -> None:
        """Make sure that `owner` can have a layer of this kind."""
        if access.kind(owner) == kind and (kind != "person" or access.is_member(owner)):
            return
        if kind == "gold":
            raise Invalid("The owner of a gold layer is gold.")
        check_owner(owner)
        if kind == "person":
            await self.set_member(access, owner, "annotator")
            return
        person = {"project": access.id, "tags": f"person:{owner}"}
        if await self._db["documents"].find_one(person, {}):
            raise Conflict(f"{owner} is a person in this project. Give the system another name.")
        await self._change(access, "system.add", owner, {})

    async def _change(
        self, access: Access, action: str, owner: str | None, fields: Row, role: Role | None = None
    ) -> Project:
        async def write(session: Session) -> Row:
            row = await self._db["projects"].find_one({"_id": access.id}, session=session)
            if row is None:
                raise NotFound("This project has been erased.")
            changes = dict(fields)
            if owner and action == "system.add":
                changes = _with_system(row, owner)
            elif owner:
                changes = _with_member(row, owner, role, access.caller)
            if not changes:
                return row
            entry = event(access, action, owner=owner, change="project")
            await self._db["events"].insert_one(entry, session=session)
            saved: Row = await self._db["projects"].find_one_and_update(
                {"_id": access.id}, {"$set": changes}, return_document=True, session=session
            )
            return saved

        access.project = await self._runtime.transaction(write)
        return describe(access)


def _with_system(project: Row, name: str) -> Row:
    if any(member["user"] == name for member in project["members"]):
        raise Conflict(f"{name} is a person in this project. Give the system another name.")
    return {"systems": sorted({*project["systems"], name})}


def _with_member(project: Row, user: str, role: Role | None, caller: Caller) -> Row:
    if user in project["systems"]:
        raise Conflict(f"{user} is a system in this project, so it cannot be a person too.")
    members = [member for member in project["members"] if member["user"] != user]
    members += [{"user": user, "role": role}] if role else []
    if role_in({**project, "members": members}, caller) != "manager" and not any(
        member["role"] == "manager" for member in members
    ):
        raise Conflict("A project needs a manager. Make somebody else one first.")
    return {"members": sorted(members, key=lambda member: member["user"])}
