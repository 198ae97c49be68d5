"""`goldnote findings`, `goldnote timeline` and `goldnote indicators`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from goldnote.cli.common import connect, json_option, print_json, print_table

if TYPE_CHECKING:
    from goldnote.api.ehr_indicators import Figure


@click.command()
@click.argument("project")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--subject", metavar="Patient/ID", help="Whose note it is, unless it is FHIR.")
def findings(project: str, file: Path, subject: str | None) -> None:
    """Print a note's findings as a FHIR Bundle. Nothing is stored."""
    from goldnote import formats
    from goldnote.formats import fhir

    if file.suffix.lower() == ".json":
        return print_json(connect().ehr.extract(project, fhir.load(file.read_bytes())))
    match list(formats.read(file)):
        case [formats.Document() as note]:
            for warning in note.warnings:
                click.echo(f"Warning: {warning}", err=True)
            body = {"text": note.text, "subject": subject, "date": note.metadata.get("date")}
            print_json(connect().ehr.extract(project, body))
        case [formats.Problem() | formats.Skipped() as fault]:
            raise click.ClickException(f"{fault.file}: {fault.cause}")
        case _:
            raise click.ClickException(f"{file} does not hold exactly one note.")


@click.command()
@click.argument("projects", nargs=-1, required=True)
@click.option("--patient", required=True, help="As in the documents' metadata.")
@json_option
def timeline(projects: tuple[str, ...], patient: str, as_json: bool) -> None:
    """A patient's findings and devices across their dated reports."""
    found = connect().ehr.timeline(patient, projects)
    if as_json:
        return print_json(found)
    rows = (
        (track.name, track.side, found.reports[it.report].date[:10], it.course, it.sentence.text)
        for track in found.tracks
        for it in track.events
    )
    print_table(("finding", "side", "date", "course", "sentence"), rows)
    click.echo(f"Reports: {len(found.reports)} read, {len(found.undated)} with no date.", err=True)


@click.group()
def indicators() -> None:
    """Colonoscopy quality indicators. PROJECT holds the colonoscopies."""


@indicators.command("setup")
@click.argument("project")
@click.option("--pathology", multiple=True, required=True, help="A project of pathology reports.")
@click.option("--window", default=30, show_default=True, help="Days, for links by patient.")
def set_up_indicators(project: str, pathology: tuple[str, ...], window: int) -> None:
    """Say where the pathology is."""
    connect().ehr.indicators.set_up(project, pathology, window)


@indicators.command("show")
@click.argument("project")
@click.option("--period", type=click.Choice(["month", "quarter", "year"]), help="Split by this.")
@click.option("--from", "date_from", metavar="YYYY-MM-DD")
@click.option("--to", "date_to", metavar="YYYY-MM-DD")
@click.option("--reread", is_flag=True, help="Read every report again, with today's model.")
@click.option("--csv", type=click.Path(path_type=Path), help="Also save every figure.")
@click.option("--procedures", type=click.Path(path_type=Path), help="Also save a row for each.")
@json_option
def show_indicators(
    project: str,
    reread: bool,
    csv: Path | None,
    procedures: Path | None,
    as_json: bool,
    **query: Any,
) -> None:
    """Each indicator, for all and for each endoscopist."""
    quality = connect().ehr.indicators
    quality.refresh(project, everything=reread)
    report = quality.report(project, **query)
    for table, target in (("figures", csv), ("procedures", procedures)):
        if target:
            quality.export(project, target, table, **query)
    if as_json:
        return print_json(report)
    shown = [each for each in report.figures if query["period"] or each.period is None]
    for definition in report.definitions:
        style = "{:.1%}" if definition.unit == "share" else "{:.1f} min"
        click.echo(f"\n{definition.title} (target {style.format(definition.target)})")
        header = ["endoscopist", "period", "value", "95% interval", "of", "not stated"]
        rows = (_row(each, style) for each in shown if each.indicator == definition.name)
        print_table([*header, "pending", "doubtful", "excluded"], rows)
    if report.doubtful_links:
        click.echo(f"\nDoubtful links: {report.doubtful_links}. See `goldnote indicators links`.")


def _row(figure: "Figure", style: str) -> list[object]:
    value, low, high = (
        None if each is None else style.format(each)
        for each in (figure.value, figure.low, figure.high)
    )
    return [
        *("all" if it is None else it or "not given" for it in (figure.endoscopist, figure.period)),
        value,
        low and f"{low} to {high}",
        f"{figure.numerator:.10g}/{figure.denominator}",
        figure.not_stated,
        figure.pending,
        figure.doubtful,
        sum(figure.excluded.values()),
    ]


@indicators.command("links")
@click.argument("project")
@json_option
def list_links(project: str, as_json: bool) -> None:
    """Pathology reports whose colonoscopy is in doubt."""
    found = list(connect().ehr.indicators.links(project))
    rows = (
        (it.pathology.name, ", ".join(each.name for each in it.procedures), it.reason)
        for it in found
    )
    print_json(found) if as_json else print_table(("pathology", "candidates", "why"), rows)


@indicators.command("link")
@click.argument("project")
@click.argument("pathology")
@click.argument("colonoscopy", required=False)
@click.option("--undo", is_flag=True, help="Take an earlier decision back.")
def link_pathology(project: str, pathology: str, colonoscopy: str | None, undo: bool) -> None:
    """Link two reports, by name. With no COLONOSCOPY, say that it belongs to none."""
    from goldnote.api.documents_search import Search

    client = connect()
    quality, named = client.ehr.indicators, Search(names=[pathology])
    others = quality.settings(project).pathology
    found = [hit.id for other in others for hit in client.documents.search(other, named)]
    if len(found) != 1:
        raise click.ClickException(f"{len(found)} pathology reports have that name; one must.")
    if undo:
        return quality.unlink(project, found[0])
    quality.link(project, found[0], colonoscopy and client.documents.named(project, colonoscopy).id)
