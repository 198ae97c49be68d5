"""`goldnote audit …` and `goldnote erase …`"""

import sys
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from goldnote.cli.common import connect, json_option, print_json, print_table
from goldnote.cli.documents_layers import selection, some_documents
from goldnote.cli.documents_transfer import Command

if TYPE_CHECKING:
    from goldnote.api.documents_transfer import Erased


def _filters(command: Command) -> Command:
    for flag in ("--until", "--since"):
        command = click.option(flag, type=click.DateTime(), help="In UTC.")(command)
    command = click.option("--document", metavar="ID")(command)
    command = click.option("--action", help="Such as document.read or layer.edit.")(command)
    command = click.option("--user")(command)
    return click.option("--project", help="A name, or an erased project's id.")(command)


@click.group()
def audit() -> None:
    """Who read or changed what. Managers see their project, and administrators everything."""


@audit.command("list")
@_filters
@click.option("--limit", type=click.IntRange(1), default=50, show_default=True)
@json_option
def list_entries(limit: int, as_json: bool, **wanted: Any) -> None:
    """List entries, newest first."""
    from goldnote.api.documents_audit import AuditFilter

    entries = list(islice(connect().projects.audit(AuditFilter(**wanted)), limit))
    if as_json:
        return print_json(entries)
    rows = [
        (
            *(f"{each.at:%Y-%m-%d %H:%M:%S}", each.user, each.action, each.project, each.owner),
            each.documents[0] if len(each.documents) == 1 else len(each.documents) or None,
        )
        for each in entries
    ]
    print_table(["When (UTC)", "Who", "Action", "Project", "Owner", "Documents"], rows)


@audit.command("export")
@_filters
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
def export_entries(out: Path, **wanted: Any) -> None:
    """Write entries as JSON Lines, oldest first."""
    from goldnote.api.documents_audit import AuditFilter

    connect().projects.export_audit(out, AuditFilter(**wanted))


@audit.command("check")
@click.option("--head", help="From an earlier check: shows that nothing since has cut the log.")
@json_option
def check_chain(head: str | None, as_json: bool) -> None:
    """Check that no entry was changed, added or removed. Exits with 1 if one was."""
    check = connect().projects.check_audit(head)
    if as_json:
        print_json(check)
    else:
        click.echo(check.problem or f"Intact: {check.entries:,} entries. Head: {check.head}")
    if not check.intact:
        sys.exit(1)


@click.group()
def erase() -> None:
    """Delete for good: texts, layers, history and copies in releases. Backups are not touched."""


_sure = click.confirmation_option(prompt="This cannot be undone. Erase?")


def _report(erased: "Erased", as_json: bool) -> None:
    if as_json:
        print_json(erased)
    elif erased.documents:
        click.echo(f"Documents erased: {len(erased.documents):,}.")
        for release in erased.releases:
            click.echo(f"The release {release} has lost documents.")
        for name in erased.projects:
            click.echo(f"If {name} has a model, retrain it: goldnote train {name}")
    if not erased.documents:
        raise click.ClickException("No document matched. A patient's id must match in case too.")


@erase.command("documents")
@click.argument("name")
@some_documents
@_sure
@json_option
def erase_documents(
    name: str, documents: tuple[str, ...], patient: str | None, as_json: bool
) -> None:
    """Erase documents of project NAME, by name or id, with their earlier versions."""
    _report(connect().documents.erase(name, selection(documents, patient)), as_json)


@erase.command("patient")
@click.argument("patient")
@_sure
@json_option
def erase_patient(patient: str, as_json: bool) -> None:
    """Erase a patient in every project. For administrators."""
    _report(connect().documents.erase_patient(patient), as_json)


@erase.command("project")
@click.argument("name")
@_sure
def erase_project(name: str) -> None:
    """Erase a project and all that is in it. Its audit entries stay."""
    connect().projects.erase(name)
    click.echo(f"Erased the project {name}.")
