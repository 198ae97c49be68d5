"""`goldnote project …` and `goldnote members …`"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from goldnote.cli.common import connect, json_option, print_json, print_table
from goldnote.cli.documents_transfer import existing_file

if TYPE_CHECKING:
    from goldnote.api.documents_projects import Role


@click.group()
def project() -> None:
    """Create and manage projects."""


@project.command("create")
@click.argument("name")
@click.option("--schema", type=existing_file, help="Ours, or a brat or Markup configuration.")
@click.option("--pack", help="A built-in pack's name, or a folder.")
@click.option("--description", default="")
@json_option
def create_project(
    name: str, schema: Path | None, pack: str | None, description: str, as_json: bool
) -> None:
    """Create a project from a schema file, from a pack, or with no types yet."""
    if schema and pack:
        raise click.UsageError("A pack has its own schema. Give --schema or --pack, not both.")
    if pack:
        created = connect().packs.create_project(name, pack, description)
    else:
        from goldnote.formats import read_schema

        definition = read_schema(schema.read_bytes(), str(schema)) if schema else None
        created = connect().projects.create(name, definition, description=description)
    if as_json:
        return print_json(created)
    click.echo(f"Created the project {created.name}.")


@project.command("list")
@json_option
def list_projects(as_json: bool) -> None:
    """List your projects."""
    projects = connect().projects.all()
    if as_json:
        return print_json(projects)
    rows = [(each.name, each.role, len(each.members), each.description) for each in projects]
    print_table(["Name", "Your role", "Members", "Description"], rows)


@project.command("show")
@click.argument("name")
@json_option
def show_project(name: str, as_json: bool) -> None:
    """Show a project's settings, and how many documents have each status."""
    projects = connect().projects
    found, progress = projects.get(name), projects.progress(name)
    if as_json:
        return print_json(found.model_dump() | progress.model_dump())
    facts = {"id": found.id, "version": found.version, **found.settings.model_dump()}
    facts |= {"documents": progress.documents, **progress.statuses}
    facts["sections"] = ", ".join(found.settings.sections) or None
    print_table([found.name, found.description], facts.items())


@project.command("set")
@click.argument("name")
@click.option("--name", "new_name", help="Rename it.")
@click.option("--description")
@click.option("--suggestions/--no-suggestions", default=None)
@click.option("--sections", help="Confine annotation to these, joined by commas; '' lifts that.")
def change_project(
    name: str,
    new_name: str | None,
    description: str | None,
    suggestions: bool | None,
    sections: str | None,
) -> None:
    """Change a project's name or settings."""
    from goldnote.api.documents_projects import ProjectSettings, ProjectUpdate

    given: dict[str, Any] = {} if suggestions is None else {"suggestions": suggestions}
    if sections is not None:
        given["sections"] = [each.strip() for each in sections.split(",") if each.strip()]
    update = ProjectUpdate(
        name=new_name, description=description, settings=ProjectSettings(**given)
    )
    connect().projects.update(name, update)


@click.group()
def members() -> None:
    """Say who may do what in a project."""


@members.command("list")
@click.argument("name")
@json_option
def list_members(name: str, as_json: bool) -> None:
    """List the members of project NAME."""
    found = connect().projects.get(name).members
    if as_json:
        return print_json(found)
    print_table(["User", "Role"], [(member.user, member.role) for member in found])


@members.command("add")
@click.argument("name")
@click.argument("users", nargs=-1, required=True)
@click.option(
    "--role",
    type=click.Choice(["viewer", "annotator", "adjudicator", "manager"]),
    default="annotator",
    show_default=True,
)
def add_members(name: str, users: tuple[str, ...], role: "Role") -> None:
    """Add people to project NAME, or change their role. They need no account yet."""
    projects = connect().projects
    for user in users:
        projects.set_member(name, user, role)


@members.command("remove")
@click.argument("name")
@click.argument("user")
def remove_member(name: str, user: str) -> None:
    """Remove a person from project NAME. Their layers stay."""
    connect().projects.remove_member(name, user)
