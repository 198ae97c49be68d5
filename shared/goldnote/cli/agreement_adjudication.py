"""`goldnote adjudicate`."""

from typing import TYPE_CHECKING, Any

import click

from goldnote.cli.common import connect, json_option, print_json, print_table
from goldnote.errors import Invalid, NotFound

if TYPE_CHECKING:
    from goldnote.api.agreement_adjudication import Case, Difference
    from goldnote.client.agreement_adjudication import Adjudication


@click.group()
def adjudicate() -> None:
    """Merge what annotators agree on into gold, and decide the rest."""


@adjudicate.command("list")
@click.argument("project")
@click.option("--round")
@click.option(
    "--state", type=click.Choice(["open", "review", "ready", "done", "waiting", "crowded"])
)
@json_option
def list_cases(project: str, as_json: bool, **query: Any) -> None:
    """Documents that two people or more annotate."""
    found = list(connect().agreement.adjudication.cases(project, **query))
    header = ("document", "state", "open", "settled", "F1", "round", "route")
    rows = ((c.name, c.state, c.open, c.settled, c.f1, c.round, c.route) for c in found)
    print_json(found) if as_json else print_table(header, rows)


@adjudicate.command("merge")
@click.argument("project")
@click.option("--round", help="Only this round's documents.")
@click.option(
    "--prefer", metavar="OWNER", help="Settle every open difference their way, or gold's."
)
@click.option("--reason")
@json_option
def merge_cases(project: str, as_json: bool, **options: Any) -> None:
    """Put what agrees into gold, and finish the gold that needs nothing more."""
    merged = connect().agreement.adjudication.merge(project, **options)
    if as_json:
        return print_json(merged)
    return click.echo(
        f"Merged {merged.merged:,} annotations on {merged.documents:,} documents, and finished "
        f"{merged.finished:,}. Open differences: {merged.open:,}."
        + f" Still being annotated: {merged.waiting:,}."
        * bool(merged.waiting)
    )


@adjudicate.command("show")
@click.argument("project")
@click.argument("document")
@json_option
def show_case(project: str, document: str, as_json: bool) -> None:
    """A document's differences, each with its id and options."""
    case = _case(connect().agreement.adjudication, project, document)
    if not as_json:
        for difference in case.differences:
            _print(case, difference)
    _report(case, as_json)


@adjudicate.command("decide")
@click.argument("project")
@click.argument("document")
@click.argument("difference")
@click.argument("choice")
@click.option("--reason")
@click.option("--overturn", is_flag=True, help="Replace an earlier decision.")
@click.option("--example", is_flag=True, help="Add the case to the guidelines.")
@json_option
def decide_case(
    project: str,
    document: str,
    difference: str,
    choice: str,
    reason: str | None,
    overturn: bool,
    example: bool,
    as_json: bool,
) -> None:
    """Settle one DIFFERENCE, named by the start of its id.

    CHOICE is an option (1, 2, none, all, gold) or an annotator whose reading you take.
    """
    client = connect().agreement.adjudication
    case = _case(client, project, document)
    found = [each for each in case.differences if each.id.startswith(difference)]
    if len(found) != 1:
        raise Invalid(f"{len(found)} differences start with {difference}. See `adjudicate show`.")
    options = {owner: option.id for option in found[0].options for owner in option.owners}
    options |= {option.id: option.id for option in found[0].options}
    replaces = found[0].ruling.id if overturn and found[0].ruling else None
    option = options.get(choice, choice)
    case = client.decide(project, case.document, found[0].id, option, reason, replaces=replaces)
    if example:
        client.add_example(project, case.document, found[0].id)
    _report(case, as_json)


@adjudicate.command("run")
@click.argument("project")
@click.option("--round")
def run_cases(project: str, round: str | None) -> None:
    """Go through the open differences one by one. A reason may follow the option."""
    client = connect().agreement.adjudication
    for summary in list(client.cases(project, round=round, state="open")):
        case, skipped = client.get(project, summary.document), set[str]()
        while due := [
            d for d in case.differences if not (d.ruling or d.waiting or d.id in skipped)
        ]:
            _print(case, due[0])
            offered, option, reason = [each.id for each in due[0].options], "", ""
            while option not in (*offered, "skip", "quit"):
                answer = click.prompt(", ".join([*offered, "skip", "quit"]))
                option, _, reason = answer.strip().partition(" ")
            if option == "quit":
                return
            if option == "skip":
                skipped.add(due[0].id)
            else:
                case = client.decide(project, case.document, due[0].id, option, reason or None)
        _report(case, as_json=False)


@adjudicate.command("finish")
@click.argument("project")
@click.argument("document")
@json_option
def finish_case(project: str, document: str, as_json: bool) -> None:
    """Finish a document's gold, as after correcting a failed review."""
    client = connect().agreement.adjudication
    _report(client.finish(project, _case(client, project, document).document), as_json)


def _case(client: "Adjudication", project: str, document: str) -> "Case":
    for case in client.cases(project):
        if document in (case.name, case.document):
            return client.get(project, case.document)
    raise NotFound(f"{project} has no document {document} that two people have finished.")


def _report(case: "Case", as_json: bool) -> None:
    summary = f"{case.name}: {case.open} open, {case.settled} settled; gold is {case.gold_status}."
    print_json(case) if as_json else click.echo(summary)


def _print(case: "Case", difference: "Difference") -> None:
    from goldnote.api.agreement_tables import describe
    from goldnote.excerpts import excerpt

    ruling = difference.ruling
    state = f"{ruling.user} chose {ruling.option}" if ruling else "open"
    title = f"{difference.id[:8]}  {difference.subject}: {', '.join(difference.kinds)} ({state})"
    click.secho(title, bold=True)
    if difference.span:
        around = excerpt(case.text, difference.span).text
        click.echo("".join(c if c.isprintable() else " " for c in around))
    rows = ((o.id, ", ".join(o.owners), describe(o.graph)) for o in difference.options)
    print_table(("option", "by", "reading"), rows)
    click.echo()
