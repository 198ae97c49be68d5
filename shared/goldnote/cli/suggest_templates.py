"""`goldnote templates`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from goldnote.cli.common import connect, json_option, print_json, print_table

if TYPE_CHECKING:
    from goldnote.templates import Templates

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group()
def templates() -> None:
    """Sentence templates and term lists, which give suggestions before anyone has annotated."""


encoding_option = click.option("--encoding", default="utf-8-sig", help="If it is not UTF-8.")


def _read(file: Path, encoding: str) -> "Templates":
    from goldnote.formats.records import loads
    from goldnote.formats.source import decode, refusing
    from goldnote.packs.folder import parse, validate
    from goldnote.packs.pack import TemplateFile
    from goldnote.templates import Templates

    if not (text := decode(file.read_bytes(), encoding, file.name)).strip():
        raise click.ClickException(f"{file} is empty. To remove every template, write {{}} in it.")
    if file.suffix.lower() == ".json":
        with refusing("JSON file", file.name):
            written = validate(file.name, loads(text), TemplateFile)
    else:
        written = parse(file.name, text, TemplateFile)
    lists = {
        group: {k: {"items": v} if isinstance(v, list) else v for k, v in each.items()}
        for group, each in (("lists", written.lists), ("terms", written.terms))
    }
    return validate(file.name, {"templates": written.templates, **lists}, Templates)


@templates.command("show")
@click.argument("project")
def show_templates(project: str) -> None:
    """Print them as JSON, which `set` reads."""
    print_json(connect().models.templates(project).model_dump(exclude_defaults=True))


@templates.command("set")
@click.argument("project")
@click.argument("file", type=FILE)
@encoding_option
def set_templates(project: str, file: Path, encoding: str) -> None:
    """Replace the templates, lists and terms with a YAML or JSON file's, and train."""
    models = connect().models
    models.set_templates(project, _read(file, encoding))
    click.echo(f"Version {models.train(project).model_version} serves.")


@templates.command("preview")
@click.argument("project")
@click.argument("file", type=FILE)
@click.option("--count", default=10, show_default=True)
@encoding_option
@json_option
def preview_templates(project: str, file: Path, count: int, encoding: str, as_json: bool) -> None:
    """Draw sentences from a file's templates, and save nothing."""
    drawn = connect().models.preview(project, _read(file, encoding), count)
    rows = ((each.text, "; ".join(f"{e.type}: {e.text}" for e in each.entities)) for each in drawn)
    print_json(drawn) if as_json else print_table(("sentence", "entities"), rows)


@templates.command("terms")
@click.argument("project")
@click.argument("type")
@click.argument("file", type=FILE, required=False)
@click.option("--ontology", help="Use this ontology's terms.")
@click.option("--root", help="Only this code and those below it.")
@encoding_option
def set_terms(
    project: str,
    type: str,
    file: Path | None,
    ontology: str | None,
    root: str | None,
    encoding: str,
) -> None:
    """Set an entity type's terms from a file or an ontology, and train.

    FILE has a term on each line, or is a table with a column named term.
    """
    from goldnote.tables import read_terms
    from goldnote.templates import Subset, WordList

    if not (file or ontology):
        raise click.UsageError("Give a FILE or --ontology.")
    terms = read_terms(file, encoding) if file else []
    subset = Subset(ontology=ontology, root=root) if ontology else None
    models = connect().models
    models.set_terms(project, type, WordList(items=[*terms], subset=subset))
    click.echo(f"Version {models.train(project).model_version} serves.")
