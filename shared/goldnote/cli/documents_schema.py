"""`goldnote schema …` and `goldnote guidelines …`"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from goldnote.cli.common import connect, json_option, print_json, print_table
from goldnote.cli.documents_transfer import existing_file

if TYPE_CHECKING:
    from goldnote.api.documents_projects import SchemaDifference

_version = click.option("--version", type=click.IntRange(1), help="By default the current one.")
_message = click.option("--message", "-m", default="", help="Why it changes.")


def _print_differences(differences: "list[SchemaDifference]") -> None:
    if differences:
        rows = [(each.group, each.name, each.change, each.detail) for each in differences]
        print_table(["Group", "Type", "Change", "Detail"], rows)


@click.group()
def schema() -> None:
    """Read and change a project's schema. It is versioned with the guidelines."""


@schema.command("show")
@click.argument("name")
@_version
@click.option("--brat", is_flag=True, help="As annotation.conf, instead of JSON.")
def show_schema(name: str, version: int | None, brat: bool) -> None:
    """Print project NAME's schema."""
    from goldnote.formats import write_brat_configuration

    found = connect().projects.version(name, version).definition
    if brat:
        return click.echo(write_brat_configuration(found), nl=False)
    print_json(found.model_dump(exclude_defaults=True))


@schema.command("set")
@click.argument("name")
@click.argument("file", type=existing_file)
@_message
def set_schema(name: str, file: Path, message: str) -> None:
    """Save FILE as the next version. Annotations of a type that it lacks are kept."""
    from goldnote.formats import read_schema

    definition = read_schema(file.read_bytes(), str(file))
    click.echo(
        f"Version {connect().projects.add_version(name, definition, message=message).version}"
    )


@schema.command("versions")
@click.argument("name")
@json_option
def list_versions(name: str, as_json: bool) -> None:
    """List the versions of the schema and guidelines."""
    found = connect().projects.versions(name)
    if as_json:
        return print_json(found)
    rows = [(each.version, each.created.date(), each.user, each.message) for each in found]
    print_table(["Version", "Date", "By", "Message"], rows)


@schema.command("diff")
@click.argument("name")
@_version
@click.option("--old", type=click.IntRange(1), help="By default the version before.")
@json_option
def diff_versions(name: str, version: int | None, old: int | None, as_json: bool) -> None:
    """Show what a version changed, in the schema and in the guidelines."""
    projects = connect().projects
    diff = projects.diff(name, version or projects.get(name).version, old)
    if as_json:
        return print_json(diff)
    _print_differences(diff.types)
    click.echo("\n".join(diff.guidelines))


@schema.command("change")
@click.argument("name")
@click.argument("action", type=click.Choice(["rename", "merge", "split", "move"]))
@click.argument("type")
@click.argument("to", nargs=-1)
@click.option(
    "--group", type=click.Choice(["entities", "relations", "sections"]), default="entities"
)
@click.option("--preview", is_flag=True, help="Show what it touches, and change nothing.")
@_message
@json_option
def change_type(name: str, as_json: bool, **change: Any) -> None:
    """Rename TYPE to TO, merge it into TO, move it below TO, or split it into several."""
    from goldnote.api.documents_projects import TypeChange

    report = connect().projects.change_type(name, TypeChange(**change))
    if as_json:
        return print_json(report)
    _print_differences(report.differences)
    click.echo(
        f"{f'Version {report.version}' if report.version else 'Preview'}: "
        f"{'about ' * report.estimated}{report.annotations:,} annotations "
        f"in {report.documents:,} documents."
    )
    if report.revisit:
        print_table(["Documents to revisit"], [[each.name] for each in report.revisit])


@click.group()
def guidelines() -> None:
    """Read and change a project's guidelines, which are Markdown."""


_of_type = click.option("--type", help="One type's guideline, instead of the general one.")


@guidelines.command("show")
@click.argument("name")
@_version
@_of_type
@json_option
def show_guidelines(name: str, version: int | None, type: str | None, as_json: bool) -> None:
    """Print project NAME's guidelines. With --json, every type's and the examples too."""
    found = connect().projects.version(name, version).guidelines
    if as_json:
        return print_json(found)
    click.echo(found.types.get(type, "") if type else found.text)


@guidelines.command("set")
@click.argument("name")
@click.argument("file", type=existing_file)
@_of_type
@_message
def set_guidelines(name: str, file: Path, type: str | None, message: str) -> None:
    """Save FILE as the next version."""
    from goldnote.formats.source import decode

    text, projects = decode(file.read_bytes(), file=str(file)), connect().projects
    current = projects.version(name)
    changed = {"types": current.guidelines.types | {type: text}} if type else {"text": text}
    new = current.guidelines.model_copy(update=changed)
    saved = projects.add_version(name, guidelines=new, message=message, base=current.version)
    click.echo(f"Version {saved.version}")


@guidelines.command("example")
@click.argument("name")
@click.argument("type")
@click.argument("text")
@click.option("--counter", is_flag=True, help="It shows what not to annotate.")
@click.option("--note", default="")
def add_example(name: str, type: str, text: str, counter: bool, note: str) -> None:
    """Add an example of TYPE, with its words in brackets: 'Takes [aspirin] daily'."""
    import re

    from goldnote.api.documents_projects import Example

    marked = re.compile(r"\[([^][]*)\]")
    found = enumerate(marked.finditer(text))
    spans = [(each.start() - 2 * at, each.end() - 2 * at - 2) for at, each in found]
    example = Example(
        type=type, text=marked.sub(r"\1", text), spans=spans, counter=counter, note=note
    )
    click.echo(f"Version {connect().projects.add_example(name, example).version}")
