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


def _text(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise click.ClickException(f"{file} is not UTF-8. Save it as UTF-8.") from None


def _read(file: Path) -> "Templates":
    from goldnote.packs.folder import parse, validate
    from goldnote.packs.pack import TemplateFile
    from goldnote.templates import Templates

    written = parse(file.name, _text(file), TemplateFile)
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
def set_templates(project: str, file: Path) -> None:
    """Replace the templates, lists and terms with a YAML or JSON file's, and train."""
    models = connect().models
    models.set_templates(project, _read(file))
    click.echo(f"Version {models.train(project).model_version} serves.")


@templates.command("preview")
@click.argument("project")
@click.argument("file", type=FILE)
@click.option("--count", default=10, show_default=True)
@json_option
def preview_templates(project: str, file: Path, count: int, as_json: bool) -> None:
    """Draw sentences from a file's templates, and save nothing."""
    drawn = connect().models.preview(project, _read(file), count)
    rows = ((each.text, "; ".join(f"{e.type}: {e.text}" for e in each.entities)) for each in drawn)
    print_json(drawn) if as_json else print_table(("sentence", "entities"), rows)


@templates.command("terms")
@click.argument("project")
@click.argument("type")
@click.argument("file", type=FILE, required=False)
@click.option("--ontology", help="Use this ontology's terms.")
@click.option("--root", help="Only this code and those below it.")
def set_terms(
    project: str, type: str, file: Path | None, ontology: str | None, root: str | None
) -> None:
    """Set an entity type's terms from a file with one on each line, or an ontology, and train."""
    from goldnote.templates import Subset, WordList

    if not (file or ontology):
        raise click.UsageError("Give a FILE or --ontology.")
    lines = [line.strip() for line in _text(file).splitlines()] if file else []
    subset = Subset(ontology=ontology, root=root) if ontology else None
    models = connect().models
    models.set_terms(project, type, WordList(items=[*filter(None, lines)], subset=subset))
    click.echo(f"Version {models.train(project).model_version} serves.")
