"""`goldnote agreement` and `goldnote evaluate`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from goldnote.cli.common import connect, json_option, print_json, print_table

TABLES = ["types", "pairs", "documents", "confusion", "reliability", "annotators"]
csv_option = click.option("--csv", type=click.File("wb"), help="Write the table to a CSV file.")


@click.command()
@click.argument("project")
@click.option("--match", type=click.Choice(["exact", "overlap", "token"]), default="exact")
@click.option("--round", help="Only this round, pooled by team.")
@click.option("--kind", help="Only documents of this kind.")
@click.option("--by", type=click.Choice(TABLES), default="types", help="Which table to show.")
@csv_option
@json_option
def agreement(project: str, match: Any, by: Any, csv: Any, as_json: bool, **scope: Any) -> None:
    """Agreement between annotators: F1 as the mean over pairs, IAA, kappa and alpha."""
    from goldnote.api import agreement_tables as tables
    from goldnote.api.agreement import DocumentScore

    client = connect().agreement
    if csv:
        csv.write(client.csv(project, by, match, **scope))
    if by == "documents":
        scores = list(client.documents(project, match, **scope))
        print_json(scores) if as_json else print_table(*tables.records(DocumentScore, scores))
        return
    report = client.report(project, match, **scope)
    _warn_of(report.left_out)
    if as_json:
        print_json(report)
    elif report.documents:
        click.echo(
            f"Documents: {report.documents:,}. Pairs: {len(report.pairs)}. Match: {match}.\n"
        )
        print_table(*tables.named(report, by))
    else:
        click.echo("No score: no document has been finished by two annotators.")


@click.command()
@click.argument("gold")
@click.argument("predicted", required=False)
@click.option(
    "--match", type=click.Choice(["exact", "overlap", "token", "ctakes"]), default="exact"
)
@click.option("--radgraph", is_flag=True, help="Folders: add the three RadGraph F1 measures.")
@click.option("--system", help="Project: whose layer to score. By default, the model's.")
@click.option("--release", help="Project: score against this release.")
@click.option("--split", type=click.Choice(["train", "dev", "test"]), help="Project: only this.")
@click.option(
    "--unanswered",
    type=click.Choice(["skip", "miss"]),
    help="Project: where the system has no layer. By default, skip.",
)
@click.option("--errors", is_flag=True, help="List each error instead of the scores.")
@csv_option
@json_option
def evaluate(
    gold: str,
    predicted: str | None,
    match: Any,
    radgraph: bool,
    errors: bool,
    csv: Any,
    as_json: bool,
    **query: Any,
) -> None:
    """Score predictions against gold.

    GOLD and PREDICTED are two brat folders, and need no server. Or give a project's name alone,
    to score a layer there.
    """
    from goldnote import evaluation, tables
    from goldnote.api import agreement_tables
    from goldnote.matching.report import score_table

    query = {name: value for name, value in query.items() if value}
    if predicted and query:
        raise click.UsageError(f"--{next(iter(query))} goes with a project, not with two folders.")
    result: Any
    folders = evaluation.Folders(Path(gold), Path(predicted)) if predicted else None
    if folders:
        result = list(folders.errors(match)) if errors else folders.score(match, radgraph=radgraph)
    else:
        server = connect().agreement.evaluation
        read = server.errors if errors else server.report
        result = read(gold, match=match, **query)
        result = list(result) if errors else result
        _warn_of([] if errors else result.left_out)
    header, rows = agreement_tables.instances(result) if errors else score_table(result)
    if csv:
        csv.writelines(tables.write_csv([header, *rows]))
    if as_json:
        print_json(result)
    else:
        print_table(header, rows)
        for line in () if errors else _remarks(result):
            click.echo(line)
    for line in [*folders.warnings, *folders.refused] if folders else ():
        click.echo(line, err=True)
    if folders and folders.refused:
        sys.exit(1)


def _warn_of(left_out: list[str]) -> None:
    for name in left_out:
        click.echo(f"Warning: {name} is left out: too many annotations lie on one place.", err=True)


def _remarks(result: Any) -> Iterable[str]:
    yield f"\n{result.documents:,} documents, {result.match} match."
    for variant, scores in (getattr(result, "radgraph", None) or {}).items():
        named = (f"{name} {'–' if f1 is None else f'{f1:.3f}'}" for name, f1 in scores.items())
        yield f"RadGraph F1, {variant}: {', '.join(named)}"
    if missing := getattr(result, "without_answer", 0):
        counted = "count as missed" if result.unanswered == "miss" else "are left out"
        yield f"{missing:,} gold documents have no layer from {result.system}, and {counted}."
    if trained := getattr(result, "trained", 0):
        f1 = result.unseen.entities.f1
        rest = "none is unseen" if f1 is None else f"entity F1 on the others is {f1:.3f}"
        yield f"The model trained on {trained:,} of them; {rest}."
