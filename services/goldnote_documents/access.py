"""Who may do what in a project. Every route that can reveal a layer asks `Access.sees`."""

from dataclasses import dataclass
from typing import get_args

from goldnote.api.documents_layers import GOLD, ME, MODEL, OwnerKind
from goldnote.api.documents_projects import Role
from goldnote.errors import Forbidden, NotFound
from goldnote.kit.identity import Caller
from goldnote.kit.running import Running
from goldnote.kit.store import Database, Row
from goldnote_documents.versions.names import Names, names_of

ROLES: tuple[Role, ...] = get_args(Role)


def role_in(project: Row, caller: Caller) -> Role | None:
    if caller.projects is not None and project["_id"] not in caller.projects:
        return None
    if caller.admin:
        return "manager"
    held = {member["role"] for member in project["members"] if member["user"] == caller.user}
    held.update(role for name, role in caller.roles if name in (project["name"], project["_id"]))
    return next((role for role in reversed(ROLES) if role in held), None)


@dataclass
class Access:
    """A caller inside a project."""

    project: Row
    caller: Caller
    role: Role

    @property
    def id(self) -> str:
        return str(self.project["_id"])

    @property
    def names(self) -> Names:
        return names_of(self.project["names"])

    def at_least(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)

    def require(self, role: Role) -> None:
        if not self.at_least(role):
            raise Forbidden(f"This needs the role {role} in the project; yours is {self.role}.")

    def owner(self, name: str) -> str:
        return self.caller.user if name == ME else name

    def kind(self, owner: str) -> OwnerKind:
        if owner == GOLD:
            return "gold"
        return "system" if owner == MODEL or owner in self.project["systems"] else "person"

    def is_member(self, user: str) -> bool:
        return any(member["user"] == user for member in self.project["members"])

    def _assigned(self, document: Row) -> list[Row]:
        return [row for row in document["assignments"] if row["user"] == self.caller.user]

    def is_blind_to(self, document: Row) -> bool:
        """Whoever is assigned is blind like the rest, whatever their role."""
        return document["blind"] and (
            not self.at_least("adjudicator") or bool(self._assigned(document))
        )

    def gets_suggestions(self, document: Row) -> bool:
        wanted: bool = self.project["settings"]["suggestions"]
        return wanted and all(row["suggestions"] for row in self._assigned(document))

    def guidelines_for(self, document: Row) -> int | None:
        return max(filter(None, (row["version"] for row in self._assigned(document))), default=None)

    def sees(self, document: Row, owner: str) -> bool:
        if self.caller.service or owner == self.caller.user:
            return True
        kind = self.kind(owner)
        if kind == "system":
            annotating = self.role == "annotator" or self.is_blind_to(document)
            return not annotating or self.gets_suggestions(document)
        if self.is_blind_to(document):
            return False
        if document["superseded_by"] and self.role == "annotator":
            # Its correction may be blind, and the old layers would give the answers away.
            return False
        if kind == "person" and self.role == "annotator":
            # Double annotation stays independent even where nobody set up a round.
            return {"owner": self.caller.user, "kind": kind, "status": "finished"} in document[
                "owners"
            ]
        return True

    def check_read(self, document: Row, owner: str) -> None:
        if self.sees(document, owner):
            return
        if self.kind(owner) == "system":
            raise Forbidden("Suggestions are switched off for you on this document.")
        if document["blind"]:
            raise Forbidden("This document is blind until everyone assigned to it has finished.")
        if document["superseded_by"]:
            raise Forbidden("This document has been corrected. Read its new version's layers.")
        raise Forbidden("Finish your own layer on this document before reading a colleague's.")

    def check_write(self, document: Row, owner: str) -> None:
        if owner == self.caller.user:
            self.require("annotator")
        else:
            self.require("adjudicator" if owner == GOLD else "manager")
            if self.kind(owner) == "person" and not self.is_member(owner):
                raise NotFound(f"{owner} is not a member of this project. Add them first.")
        self.check_read(document, owner)


async def enter(db: Database, caller: Caller, project: str) -> Access:
    """A stranger learns nothing, not even that the project exists."""
    row = await db["projects"].find_one({"_id" if is_id(project) else "name": project})
    role = role_in(row, caller) if row else None
    if row is None or role is None:
        raise NotFound(f"There is no project {project[:256]}, or you are not a member of it.")
    return Access(row, caller, role)


async def enter_job(job: Running, role: Role) -> Access:
    """Asked again when the job starts, since roles change while it waits."""
    access = await enter(job.runtime.db, job.caller, job.project or "")
    access.require(role)
    return access


def is_id(project: str) -> bool:
    return len(project) == 26 and project[:2] == "p_" and not project[2:].strip("0123456789abcdef")
