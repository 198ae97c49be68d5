"""Projects, members, the schema and guidelines, and the audit log."""

from collections.abc import Iterator
from pathlib import Path

from goldnote.api.common import Job
from goldnote.api.documents_audit import AuditCheck, AuditEntry, AuditFilter
from goldnote.api.documents_projects import (
    Example,
    Guidelines,
    NewProject,
    NewVersion,
    Progress,
    Project,
    ProjectSettings,
    ProjectUpdate,
    Role,
    TypeChange,
    TypeChangeReport,
    Version,
    VersionDiff,
    VersionSummary,
)
from goldnote.client.core import Resource
from goldnote.http import inside
from goldnote.schema import Schema


class Projects(Resource):
    def create(
        self,
        name: str,
        schema: Schema | None = None,
        *,
        description: str = "",
        guidelines: Guidelines | None = None,
        settings: ProjectSettings | None = None,
    ) -> Project:
        new = NewProject(
            name=name,
            description=description,
            definition=schema or Schema(),
            guidelines=guidelines or Guidelines(),
            settings=settings or ProjectSettings(),
        )
        return self._api.call(Project, "POST", "/v1/projects", json=new)

    def all(self) -> list[Project]:
        return list(self._api.pages(Project, "GET", "/v1/projects"))

    def get(self, project: str) -> Project:
        return self._api.call(Project, "GET", inside(project))

    def update(self, project: str, update: ProjectUpdate) -> Project:
        body = update.model_dump(exclude_unset=True)
        return self._api.call(Project, "PATCH", inside(project), json=body)

    def erase(self, project: str) -> None:
        """Delete the project and all that is in it, for good."""
        self._api.wait(self._api.call(Job, "DELETE", inside(project)))

    def progress(self, project: str) -> Progress:
        return self._api.call(Progress, "GET", inside(project, "progress"))

    def set_member(self, project: str, user: str, role: Role = "annotator") -> Project:
        return self._api.call(Project, "PUT", inside(project, "members", user), json={"role": role})

    def remove_member(self, project: str, user: str) -> Project:
        return self._api.call(Project, "DELETE", inside(project, "members", user))

    def schema(self, project: str) -> Schema:
        return self.version(project).definition

    def version(self, project: str, version: int | None = None) -> Version:
        return self._api.call(Version, "GET", inside(project, "versions", version or "current"))

    def versions(self, project: str) -> list[VersionSummary]:
        return list(self._api.pages(VersionSummary, "GET", inside(project, "versions")))

    def add_version(
        self,
        project: str,
        schema: Schema | None = None,
        guidelines: Guidelines | None = None,
        *,
        message: str = "",
        base: int | None = None,
    ) -> Version:
        new = NewVersion(definition=schema, guidelines=guidelines, message=message, base=base)
        return self._api.call(Version, "POST", inside(project, "versions"), json=new)

    def add_example(self, project: str, example: Example) -> Version:
        return self._api.call(Version, "POST", inside(project, "examples"), json=example)

    def diff(self, project: str, version: int, old: int | None = None) -> VersionDiff:
        address = inside(project, "versions", version, "diff")
        return self._api.call(VersionDiff, "GET", address, params={"old": old})

    def change_type(self, project: str, change: TypeChange) -> TypeChangeReport:
        address = inside(project, "type-changes")
        return self._api.call(TypeChangeReport, "POST", address, json=change)

    def audit(self, wanted: AuditFilter | None = None) -> Iterator[AuditEntry]:
        """Newest first."""
        params = (wanted or AuditFilter()).model_dump(mode="json")
        return self._api.pages(AuditEntry, "GET", "/v1/audit", params=params)

    def export_audit(self, target: Path, wanted: AuditFilter | None = None) -> None:
        params = (wanted or AuditFilter()).model_dump(mode="json")
        self._api.download("/v1/audit/export", target, params=params)

    def check_audit(self, head: str | None = None) -> AuditCheck:
        return self._api.call(AuditCheck, "GET", "/v1/audit/check", params={"head": head})
