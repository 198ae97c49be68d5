"""`goldnote train`, `goldnote suggest` and `goldnote annotate`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from goldnote.cli.common import cell, connect, json_option, print_json

if TYPE_CHECKING:
    from goldnote.formats import Document

confidence_option = click.option(
    "--min-confidence", type=click.FloatRange(0, 1), help="By default, the model's own threshold."
)


@click.command()
@click.argument("name")
@click.option("--full", is_flag=True, help="Tune the encoder too; slower.")
@click.option("--release", help="Learn from this release's train split.")
@click.option("--force", is_flag=True, help="Serve it even if it scores worse.")
@json_option
def train(name: str, as_json: bool, **options: Any) -> None:
    """Train a project's model on its annotations and templates."""
    trained = connect().models.train(name, **options)
    if as_json:
        return print_json(trained)
    model = trained.model
    click.echo(
        f"Model {model.number} learned from {model.documents:,} documents and "
        f"{model.generated:,} generated sentences in {model.seconds:.0f} s."
    )
    if model.held_out:
        scores = ", ".join(f"{part} {cell(s.f1)}" for part, s in model.held_out.parts.items())
        click.echo(f"F1 on {model.held_out.documents} held-out documents: {scores}.")
    if not model.serving:
        click.echo(f"{model.note} To serve it: goldnote model pin {name} {model.number}")
    return click.echo(f"Version {trained.model_version} serves.")


@click.command()
@click.argument("name")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--format", default="brat", show_default=True, help="Any format that we export.")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option("--version", help="An earlier answer's model version.")
@click.option("--overwrite", is_flag=True, help="Allow --out to be among the PATHS.")
@confidence_option
@json_option
def suggest(
    name: str,
    paths: tuple[Path, ...],
    format: str,
    out: Path,
    version: str | None,
    overwrite: bool,
    min_confidence: float | None,
    as_json: bool,
) -> None:
    """Annotate files with a project's model. The server stores none of their text."""
    from goldnote import formats
    from goldnote.batching import batches
    from goldnote.client.models import BATCH_CHARACTERS
    from goldnote.errors import Forbidden

    sources = {(path if path.is_dir() else path.parent).resolve() for path in paths}
    if out.resolve() in sources and not overwrite:
        raise click.UsageError(
            "--out holds the input, whose annotations would be replaced. "
            "Name another folder, or add --overwrite."
        )
    client, problems = connect(), list[str]()
    version = client.models.suggest(name, [], version=version).model_version
    try:
        schema = client.projects.schema(name)
    except Forbidden:
        # A key that may only ask for suggestions cannot read the schema.
        schema = None
    entities = 0
    with formats.writer(format, out, schema) as writer:
        for batch in batches(_documents(paths, problems), BATCH_CHARACTERS, lambda d: len(d.text)):
            texts = [document.text for document in batch]
            answer = client.models.suggest(
                name, texts, version=version, min_confidence=min_confidence
            )
            for document, graph in zip(batch, answer.results, strict=True):
                writer.add(formats.Document(document.name, document.text, graph, document.metadata))
                entities += len(graph.entities)
    if not (writer.count or problems):
        problems.append("No documents were found in those paths.")
    if as_json:
        counts = {"documents": writer.count, "entities": entities}
        print_json({"model_version": version, **counts, "problems": problems})
    else:
        click.echo(f"{entities:,} entities in {writer.count:,} documents, by version {version}.")
    if problems:
        click.echo("\n".join(problems), err=True)
        raise SystemExit(1)


def _documents(paths: tuple[Path, ...], problems: list[str]) -> Iterator["Document"]:
    from goldnote import formats

    for path in paths:
        for item in formats.read(path):
            if isinstance(item, formats.Document):
                yield item
            elif isinstance(item, formats.Problem):
                problems.append(str(item))


@click.command()
@click.argument("name")
@click.option("--again", is_flag=True, help="Also documents that this version has annotated.")
@confidence_option
@json_option
def annotate(name: str, as_json: bool, **options: Any) -> None:
    """Fill the `model` layer of every document in a project, for people to correct."""
    done = connect().models.annotate(name, **options)
    if as_json:
        print_json(done)
    else:
        click.echo(
            f"Version {done.model_version} annotated {done.documents:,} documents; "
            f"{done.skipped:,} had its annotations already, and {done.refused:,} were refused."
        )
    for problem in done.problems:
        click.echo(f"{problem.document}: {problem.cause}", err=True)
    if done.refused:
        raise SystemExit(1)
