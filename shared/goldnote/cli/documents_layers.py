"""`goldnote document …` and `goldnote layer …`"""

from typing import TYPE_CHECKING, Any

import click

from goldnote.cli.common import connect, json_option, print_json, print_table
from goldnote.cli.documents_transfer import Command, pairs

if TYPE_CHECKING:
    from goldnote.api.documents import Selection
    from goldnote.api.documents_layers import Saved
    from goldnote.client import Client


def _one_document(command: Command) -> Command:
    return click.argument("name")(click.argument("document")(command))


def _one_layer(command: Command) -> Command:
    help = "A person, me, gold or a system."
    return _one_document(
        click.option("--owner", default="gold", show_default=True, help=help)(command)
    )


def some_documents(command: Command) -> Command:
    patient = click.option("--patient", help="Every document of this patient.")
    return click.argument("documents", nargs=-1)(patient(command))


def selection(documents: tuple[str, ...], patient: str | None) -> "Selection":
    from goldnote.api.documents import Selection

    return Selection(ids=list(documents), names=list(documents), patient=patient)


def _open(name: str, document: str) -> "tuple[Client, str]":
    client = connect()
    return client, client.documents.id_of(name, document)


@click.group("document")
def documents_group() -> None:
    """Work on single documents, each by its name or id. `goldnote search` lists them."""


@documents_group.command("show")
@_one_document
@json_option
def show_document(name: str, document: str, as_json: bool) -> None:
    """Print a document's text. With --json, its metadata and status too."""
    client, id = _open(name, document)
    found = client.documents.get(name, id)
    if as_json:
        return print_json(found)
    click.echo(found.text.encode(), nl=False)


@documents_group.command("set")
@_one_document
@click.argument("fields", nargs=-1, required=True, metavar="FIELD=VALUE", callback=pairs)
def set_fields(name: str, document: str, fields: dict[str, Any]) -> None:
    """Set fields of a document's metadata. An empty value removes its field."""
    client, id = _open(name, document)
    client.documents.set_metadata(name, id, {field: v or None for field, v in fields.items()})


def _count(what: str, ids: list[str]) -> None:
    if not ids:
        raise click.ClickException(f"No document matched, or each was {what} already.")
    click.echo(f"Documents {what}: {len(ids):,}.")


@documents_group.command()
@click.argument("name")
@some_documents
def withdraw(name: str, documents: tuple[str, ...], patient: str | None) -> None:
    """Hide documents from lists, queues, exports and training. Nothing is deleted."""
    _count("withdrawn", connect().documents.withdraw(name, selection(documents, patient)))


@documents_group.command()
@click.argument("name")
@some_documents
def reinstate(name: str, documents: tuple[str, ...], patient: str | None) -> None:
    """Undo a withdrawal."""
    _count("reinstated", connect().documents.reinstate(name, selection(documents, patient)))


@click.group()
def layer() -> None:
    """Work on one owner's annotations of one document."""


def _print_saved(saved: "Saved") -> None:
    click.echo(f"Revision {saved.revision}, {saved.status}.")


@layer.command("show")
@_one_layer
@json_option
def show_layer(name: str, document: str, owner: str, as_json: bool) -> None:
    """Print a layer's annotations."""
    client, id = _open(name, document)
    found = client.layers.get(name, id, owner)
    if as_json:
        return print_json(found)
    rows: list[tuple[object, ...]] = [(e.id, e.type, e.text) for e in found.entities]
    rows += [(each.id, each.type, f"{each.source} → {each.target}") for each in found.relations]
    rows += [(each.id, each.type, "{}–{}".format(*each.span)) for each in found.sections]
    rows += [("label", *each) for each in found.labels.items()]
    print_table(["Id", "Type", "Value"], rows)


@layer.command()
@_one_layer
@json_option
def history(name: str, document: str, owner: str, as_json: bool) -> None:
    """List a layer's revisions, newest first."""
    client, id = _open(name, document)
    entries = list(client.layers.history(name, id, owner))
    if as_json:
        return print_json(entries)
    rows = [
        (e.revision, f"{e.at:%Y-%m-%d %H:%M} UTC", e.user, e.action, e.put, e.deleted, e.reason)
        for e in entries
    ]
    print_table(["Revision", "When", "Who", "Action", "Put", "Deleted", "Reason"], rows)


@layer.command()
@_one_layer
@click.argument("revision", type=click.IntRange(0))
def restore(name: str, document: str, owner: str, revision: int) -> None:
    """Go back to REVISION, as a new revision. 0 empties the layer."""
    client, id = _open(name, document)
    _print_saved(client.layers.restore(name, id, owner, revision))


@layer.command()
@_one_layer
@click.argument("source")
def copy(name: str, document: str, owner: str, source: str) -> None:
    """Fill an empty layer from that of SOURCE, to correct it."""
    client, id = _open(name, document)
    _print_saved(client.layers.copy(name, id, source, owner))


@layer.command()
@_one_layer
def finish(name: str, document: str, owner: str) -> None:
    """Mark a layer as finished, so that it is scored."""
    client, id = _open(name, document)
    _print_saved(client.layers.finish(name, id, owner))


@layer.command()
@_one_layer
def reopen(name: str, document: str, owner: str) -> None:
    """Mark a finished layer as open."""
    client, id = _open(name, document)
    _print_saved(client.layers.reopen(name, id, owner))
