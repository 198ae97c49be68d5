"""`goldnote round`."""

from typing import TYPE_CHECKING, Any

import click

from goldnote.cli.common import connect, json_option, print_json, print_table
from goldnote.cli.documents_transfer import pairs

if TYPE_CHECKING:
    from goldnote.api.agreement_rounds import Round


where_option = click.option(
    "--where",
    "metadata",
    multiple=True,
    metavar="FIELD=VALUE",
    callback=pairs,
    help="Only documents with this metadata.",
)


@click.group("round")
def rounds() -> None:
    """Blind rounds of annotation."""


@rounds.command("create")
@click.argument("project")
@click.argument("name")
@click.option("--annotator", "annotators", multiple=True, help="Repeat it for each.")
@click.option("--team", "teams", multiple=True, metavar="TEAM=USER,USER", callback=pairs)
@click.option("--size", type=int, help="How many documents. By default, all that are left.")
@click.option("--copies", type=int, help="How many sides annotate each. By default, two.")
@click.option("--seed", default=0)
@click.option("--stratify", multiple=True, metavar="FIELD", help="Draw in proportion by this.")
@where_option
@click.option("--document", "documents", multiple=True, help="Draw only among these names.")
@click.option("--repeat", is_flag=True, help="Draw also what has gold or was in an earlier round.")
@click.option("--threshold", default=0.85, show_default=True, help="The gate.")
@click.option("--review-share", default=0.1, show_default=True, help="Of the consensus set.")
@click.option("--suggestions/--no-suggestions", default=True)
@click.option("--practice", is_flag=True, help="Score trainees against hidden gold.")
@json_option
def create_round(project: str, name: str, as_json: bool, **options: Any) -> None:
    """Draw a sample and assign it blind."""
    options["teams"] = {
        team: [user.strip() for user in users.split(",")]
        for team, users in options["teams"].items()
    }
    options["documents"] = options["documents"] or None
    _show(connect().agreement.rounds.create(project, name, **options), as_json)


@rounds.command("list")
@click.argument("project")
@json_option
def list_rounds(project: str, as_json: bool) -> None:
    """The trend across rounds and guideline versions."""
    found = connect().agreement.rounds.all(project)
    if as_json:
        return print_json(found)
    return print_table(
        ("round", "state", "guidelines", "documents", "entity F1", "consensus", "adjudication"),
        (
            (
                *(r.name, r.state + ", practice" * r.practice, r.version, r.documents),
                r.scores["entities"].f1 if r.scores else None,
                *(r.routes.get("consensus"), r.routes.get("adjudication")),
            )
            for r in found
        ),
    )


@rounds.command("show")
@click.argument("project")
@click.argument("name")
@click.option("--documents", is_flag=True, help="List each document with its route and review.")
@json_option
def show_round(project: str, name: str, documents: bool, as_json: bool) -> None:
    """A round's queues, gate and review."""
    client = connect().agreement.rounds
    if not documents:
        return _show(client.get(project, name), as_json)
    found = list(client.documents(project, name))
    if as_json:
        return print_json(found)
    verdicts = {True: "passed", False: "failed", None: "due"}
    return print_table(
        ("document", "annotators", "F1", "route", "review"),
        (
            (
                *(d.name, ", ".join(d.annotators), d.f1, d.route),
                verdicts[d.verdict.passed if d.verdict else None] if d.sampled else None,
            )
            for d in found
        ),
    )


@rounds.command("queue")
@click.argument("project")
@json_option
def show_queue(project: str, as_json: bool) -> None:
    """What you have yet to finish."""
    found = connect().agreement.rounds.queue(project)
    rows = ((item.name, item.round) for item in found)
    print_json(found) if as_json else print_table(("document", "round"), rows)


@rounds.command("reassign")
@click.argument("project")
@click.argument("name")
@click.argument("user")
@click.option("--to", multiple=True, help="By default, their teammates or the other annotators.")
@json_option
def reassign_round(project: str, name: str, user: str, to: tuple[str, ...], as_json: bool) -> None:
    """Hand on what USER has not finished."""
    _show(connect().agreement.rounds.reassign(project, name, user, to), as_json)


@rounds.command("close")
@click.argument("project")
@click.argument("name")
@click.option("--force", is_flag=True, help="Even with work unfinished.")
@json_option
def close_round(project: str, name: str, force: bool, as_json: bool) -> None:
    """Freeze its layers and scores, apply the gate, and merge what agrees."""
    _show(connect().agreement.rounds.close(project, name, force=force), as_json)


@rounds.command("cancel")
@click.argument("project")
@click.argument("name")
def cancel_round(project: str, name: str) -> None:
    """End an open round. The layers made so far stay."""
    connect().agreement.rounds.cancel(project, name)


@rounds.command("review")
@click.argument("project")
@click.argument("name")
@click.argument("document")
@click.argument("verdict", type=click.Choice(["pass", "fail"]))
@click.option("--note", default="")
@json_option
def review_round(
    project: str, name: str, document: str, verdict: str, note: str, as_json: bool
) -> None:
    """Pass or fail a document of the review sample."""
    client = connect().agreement.rounds
    ids = {each.name: each.document for each in client.documents(project, name)}
    review = client.review(project, name, ids.get(document, document), verdict == "pass", note)
    left = review.sample - review.passed - review.failed
    message = f"{left} left to review." if left else "The review is complete."
    print_json(review) if as_json else click.echo(message)


def _show(round: "Round", as_json: bool) -> None:
    if as_json:
        return print_json(round)
    click.echo(
        f"{round.name}: {round.state}, {round.documents:,} documents, "
        f"guidelines version {round.version}\n"
    )
    print_table(
        ("annotator", "team", "assigned", "finished", *["F1 against gold"] * round.practice),
        (
            (
                q.user,
                q.team,
                q.assigned,
                q.finished,
                *[round.trainees.get(q.team or q.user)] * round.practice,
            )
            for q in round.queues
        ),
    )
    if round.scores and (f1 := round.scores["entities"].f1) is not None:
        click.echo(f"\nEntity F1 {f1:.3f}.")
    if round.routes:
        click.echo(", ".join(f"{route}: {count:,}" for route, count in round.routes.items()))
    if (review := round.review) and review.sample:
        click.echo(f"Review: {review.passed} passed and {review.failed} failed of {review.sample}.")
    return None
