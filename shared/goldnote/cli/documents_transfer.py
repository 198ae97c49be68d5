"""`goldnote import`, `export`, `metadata` and `formats`"""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from goldnote.cli.common import connect, json_option, print_json, print_table

if TYPE_CHECKING:
    from goldnote.api.documents_transfer import ImportReport, MetadataReport

Command = Callable[..., None]
existing_file = click.Path(exists=True, dir_okay=False, path_type=Path)
_encoding = click.option("--encoding", default="utf-8-sig", help="If not UTF-8, such as cp1252.")
_date_order = click.option(
    "--date-order", type=click.Choice(["dmy", "mdy"]), help="For dates such as 03/04/2024."
)
_SHOWN = 20


def _layer_options(command: Command) -> Command:
    command = click.option("--gold", is_flag=True, help="The gold layer; the default.")(command)
    command = click.option("--system", metavar="NAME", help="A program's layer.")(command)
    return click.option("--annotator", metavar="USER", help="A person's layer.")(command)


def _check_one_layer(annotator: str | None, system: str | None, gold: bool) -> None:
    if "" in (annotator, system) or (annotator is not None) + (system is not None) + gold > 1:
        raise click.UsageError("Give one of --annotator USER, --system NAME and --gold.")


def pairs(_: click.Context, option: click.Parameter, given: Sequence[str]) -> dict[str, str]:
    if not all("=" in each for each in given):
        raise click.BadParameter(f"write it as {option.metavar}.")
    return dict(each.split("=", 1) for each in given)


@click.command("import")
@click.argument("name")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@_layer_options
@click.option("--metadata", type=existing_file, help="A table with a row for each document.")
@click.option("--preview", is_flag=True, help="Show what would happen, and store nothing.")
@click.option(
    "--type",
    "types",
    multiple=True,
    metavar="THEIRS=OURS",
    callback=pairs,
    help="Store a type under another name.",
)
@click.option("--finish-empty", is_flag=True, help="Texts with no annotations have none to find.")
@click.option("--supersede", is_flag=True, help="Other text under a known name is a correction.")
@click.option("--format", help="By default each file's own is found.")
@click.option("--text-column", "text_columns", multiple=True, help="In a table of notes.")
@click.option("--name-column", help="In a table of notes.")
@click.option(
    "--field",
    "fields",
    multiple=True,
    metavar="FIELD=COLUMN",
    callback=pairs,
    help="Keep only these columns as metadata.",
)
@_encoding
@_date_order
@json_option
def import_files(
    name: str,
    paths: tuple[Path, ...],
    annotator: str | None,
    system: str | None,
    gold: bool,
    metadata: Path | None,
    preview: bool,
    finish_empty: bool,
    supersede: bool,
    fields: dict[str, str],
    as_json: bool,
    **options: Any,
) -> None:
    """Import files, folders or archives into project NAME.

    Every good file is taken. Bad ones are listed, and the command then exits with 1.
    """
    _check_one_layer(annotator, system, gold)
    report = connect().documents.import_files(
        name,
        paths,
        annotator=annotator,
        system=system,
        metadata=metadata,
        preview=preview,
        finish_empty=finish_empty,
        supersede=supersede,
        options=options | {"metadata_columns": fields or None},
    )
    _warn(report)
    if as_json:
        print_json(report)
    else:
        _describe(report, preview)
    if not (report.documents or report.failed):
        raise click.ClickException(
            "No documents were found. `goldnote formats` lists what is read."
        )
    if report.failed or (report.metadata and report.metadata.problems):
        sys.exit(1)


def _list(kind: str, lines: Sequence[object], most: int | None = None) -> None:
    for line in lines[:most]:
        click.echo(f"{kind}: {line}", err=True)
    if most and len(lines) > most:
        click.echo(f"{kind}: {len(lines) - most:,} more, which --json lists.", err=True)


def _warn(report: "ImportReport") -> None:
    _list("Skipped", report.skipped, _SHOWN)
    _list("Warning", report.warnings, 50 * _SHOWN)
    _list("Warning", [f"{what} Kept, in {n:,} documents." for what, n in report.departures.items()])
    _list("Error", report.problems)
    if report.metadata:
        _warn_of_rows(report.metadata)


def _warn_of_rows(report: "MetadataReport") -> None:
    _list("Warning", report.warnings, _SHOWN)
    _list("Unmatched", report.unmatched)
    _list("Error", report.problems)


def _describe(report: "ImportReport", preview: bool) -> None:
    if preview:
        rows = [
            (use.group, use.name, use.count, "yes" if use.declared else "no", use.suggestion)
            for use in report.types
        ]
        print_table(["Group", "Type", "Count", "In the schema", "Closest"], rows)
    counts = {
        "there already": report.existing,
        "corrected": report.superseded,
        "left withdrawn": report.withdrawn,
        "refused": report.failed,
    }
    others = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
    lead = "Preview, with nothing stored. " if preview else ""
    click.echo(f"{lead}Documents: {report.created:,} new{others}. Layers: {report.layers:,}.")
    if report.unannotated:
        click.echo(
            f"Texts with no annotations, left untouched: {report.unannotated:,}. "
            "If they have nothing to annotate, import again with --finish-empty."
        )
    if report.metadata:
        _describe_rows(report.metadata)


def _describe_rows(report: "MetadataReport") -> None:
    click.echo(
        f"Metadata rows: {report.rows:,}, of which {report.missed:,} match no document. "
        f"Documents changed: {report.updated:,}."
    )


@click.command("export")
@click.argument("name")
@click.option("--format", default="jsonl", show_default=True, help="See `goldnote formats`.")
@click.option("--out", required=True, type=click.Path(path_type=Path), help="A folder or a .zip.")
@_layer_options
@click.option("--others", is_flag=True, help="The other layers too, if the format can hold them.")
@click.option("--release", help="A release or a closed round, instead of today's layers.")
@click.option("--split", type=click.Choice(["train", "dev", "test"]))
@json_option
def export(
    name: str,
    format: str,
    out: Path,
    annotator: str | None,
    system: str | None,
    gold: bool,
    others: bool,
    release: str | None,
    split: str | None,
    as_json: bool,
) -> None:
    """Export every document of project NAME, with one layer."""
    _check_one_layer(annotator, system, gold)
    terms = {"others": others, "snapshot": release, "documents": {"split": split}}
    report = connect().documents.export(name, format, out, annotator or system or "gold", **terms)
    _list(f"Not held by {format}", [f"{what} ({n:,})" for what, n in report.losses.items()])
    if as_json:
        return print_json(report)
    click.echo(
        f"Documents: {report.documents:,}, in {out}. "
        f"The layer is untouched on {report.unannotated:,} and unfinished on {report.unfinished:,}."
    )


@click.command("metadata")
@click.argument("name")
@click.argument("table", type=existing_file)
@click.option("--column", help="The column that says which document a row is about.")
@click.option("--by", "field", default="name", help="What it holds, if not names: patient, say.")
@_encoding
@_date_order
@json_option
def set_metadata(name: str, table: Path, as_json: bool, **options: Any) -> None:
    """Set or correct the metadata of project NAME's documents from a CSV, TSV or xlsx table."""
    report = connect().documents.set_metadata_from(name, table, **options)
    _warn_of_rows(report)
    if as_json:
        print_json(report)
    else:
        _describe_rows(report)
    if report.rows and report.missed == report.rows:
        raise click.ClickException("No row matches a document. Check --column and --by.")
    if report.problems:
        sys.exit(1)


@click.command("formats")
@json_option
def list_formats(as_json: bool) -> None:
    """List the formats that import reads and export writes."""
    known = connect().documents.formats()
    if as_json:
        return print_json(known)
    rows = [(each.name, each.title, "yes" if each.writes else "no") for each in known]
    print_table(["Name", "Format", "Export"], rows)
