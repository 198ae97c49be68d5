"""`goldnote model`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from goldnote.cli.common import connect, json_option, print_json, print_table

if TYPE_CHECKING:
    from goldnote.api.suggest import ModelStatus


@click.group()
def model() -> None:
    """A project's models: versions, scores, pinning, and the error finder."""


def _print_status(status: "ModelStatus", as_json: bool) -> None:
    if as_json:
        return print_json(status)
    pinned = ", pinned" if status.pinned else ""
    serves = (
        f"Version {status.model_version} serves{pinned}." if status.number else "No model serves."
    )
    click.echo(" ".join(filter(None, [serves, status.job and "One is training.", status.failure])))
    if status.retrain:
        click.echo(
            f"Learned from erased text, to be deleted: {', '.join(map(str, status.retrain))}."
        )


@model.command("list")
@click.argument("project")
@json_option
def list_models(project: str, as_json: bool) -> None:
    """Every version, newest first."""
    models = connect().models
    status, found = models.status(project), models.all(project)
    if as_json:
        return print_json(found)
    rows = (
        (
            m.number,
            m.kind,
            f"{m.created:%Y-%m-%d %H:%M}",
            m.documents,
            m.held_out and m.held_out.overall,
            "serving" if m.serving else m.note,
        )
        for m in found
    )
    print_table(("model", "kind", "made", "documents", "held-out F1", ""), rows)
    return _print_status(status, False)


@model.command("show")
@click.argument("project")
@click.argument("number", type=int)
@json_option
def show_model(project: str, number: int, as_json: bool) -> None:
    """A model's held-out scores by type. With --json, its training set too."""
    found = connect().models.get(project, number)
    if as_json:
        return print_json(found)
    if not found.held_out:
        return click.echo(
            f"Model {number} has no held-out scores: it needs ten finished documents."
        )
    rows = (
        (part, name, score.gold, score.precision, score.recall, score.f1)
        for part, scores in found.held_out.parts.items()
        for name, score in [("all", scores), *scores.types.items()]
    )
    return print_table(("part", "type", "gold", "precision", "recall", "F1"), rows)


@model.command("pin")
@click.argument("project")
@click.argument("version")
@json_option
def pin_model(project: str, version: str, as_json: bool) -> None:
    """Serve this version, whatever is trained or fed back later."""
    _print_status(connect().models.pin(project, version), as_json)


@model.command("unpin")
@click.argument("project")
@json_option
def unpin_model(project: str, as_json: bool) -> None:
    """Let feedback and better models change the answers again."""
    _print_status(connect().models.unpin(project), as_json)


@model.command("rollback")
@click.argument("project")
@json_option
def roll_back_model(project: str, as_json: bool) -> None:
    """Pin the model that served before this one."""
    _print_status(connect().models.roll_back(project), as_json)


@model.command("delete")
@click.argument("project")
@click.argument("number", type=int)
def delete_model(project: str, number: int) -> None:
    """Delete a model for good. Its versions can no longer be asked for."""
    connect().models.delete(project, number)


@model.command("download")
@click.argument("project")
@click.option("--number", type=int, help="By default, the one that serves.")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path))
def download_model(project: str, number: int | None, out: Path) -> None:
    """Write a model as a folder of ONNX files."""
    click.echo(f"Model {connect().models.download(project, out, number)} is in {out}.")


@model.command("upload")
@click.argument("project")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@json_option
def upload_model(project: str, source: Path, as_json: bool) -> None:
    """Load a downloaded folder, or a zip of one."""
    loaded = connect().models.upload(project, source)
    message = f"Loaded as model {loaded.number}. {loaded.note or 'It serves.'}"
    print_json(loaded) if as_json else click.echo(message)


@model.command("next")
@click.argument("project")
@click.option("--limit", default=10, show_default=True)
@json_option
def next_documents(project: str, limit: int, as_json: bool) -> None:
    """The documents that would teach the model most."""
    found = connect().models.next_documents(project, limit)
    rows = ((each.name, each.score) for each in found)
    print_json(found) if as_json else print_table(("document", "doubt"), rows)


@model.command("curve")
@click.argument("project")
@json_option
def learning_curve(project: str, as_json: bool) -> None:
    """Measure how the score grows with the number of documents."""
    curve = connect().models.curve(project, measure=True)
    rows = ((point.documents, point.f1, point.overall) for point in curve.points)
    print_json(curve) if as_json else print_table(("documents", "entities F1", "overall F1"), rows)


@model.command("doubts")
@click.argument("project")
@click.option("--limit", default=30, show_default=True, help="Rows to print; --json gives all.")
@click.option("--last", is_flag=True, help="Show the last result instead of searching again.")
@json_option
def find_doubts(project: str, limit: int, last: bool, as_json: bool) -> None:
    """Find likely errors in the finished annotations."""
    found = connect().models.doubts(project, find=not last)
    if as_json:
        return print_json(found)
    rows = (
        (d.score, d.name, d.span[0], d.type, d.suggested, d.text[:50]) for d in found.doubts[:limit]
    )
    print_table(("doubt", "document", "at", "labelled", "model says", "text"), rows)
    click.echo()
    phrases = (
        (each.text[:50], ", ".join(f"{kind or 'nothing'} {n}" for kind, n in each.counts.items()))
        for each in found.inconsistencies[:limit]
    )
    return print_table(("phrase", "labelled as"), phrases)
