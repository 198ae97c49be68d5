"""`goldnote release` and `goldnote discover`."""

from typing import Any

import click

from goldnote.cli.agreement_rounds import where_option
from goldnote.cli.common import connect, json_option, print_json, print_table


@click.group()
def release() -> None:
    """Unchangeable versions of the gold corpus."""


@release.command("create")
@click.argument("project")
@click.argument("name")
@click.option(
    "--shares",
    type=(float, float, float),
    default=(0.8, 0.1, 0.1),
    metavar="TRAIN DEV TEST",
    show_default=True,
)
@click.option("--seed", default=0)
@click.option("--round", "rounds", multiple=True, help="Only these rounds' documents.")
@click.option("--description", default="")
@json_option
def create_release(project: str, name: str, shares: Any, as_json: bool, **options: Any) -> None:
    """Freeze the finished gold, in splits that share no patient."""
    shares = dict(zip(("train", "dev", "test"), shares, strict=True))
    sheet = connect().agreement.releases.create(project, name, shares=shares, **options)
    rows = ((s, c.documents, c.patients, sum(c.entities.values())) for s, c in sheet.splits.items())
    header = ("split", "documents", "patients", "entities")
    print_json(sheet) if as_json else print_table(header, rows)


@release.command("list")
@click.argument("project")
@json_option
def list_releases(project: str, as_json: bool) -> None:
    """A project's releases."""
    found = connect().agreement.releases.all(project)
    rows = ((r.name, r.documents, r.version, f"{r.created:%Y-%m-%d}", r.user) for r in found)
    header = ("release", "documents", "guidelines", "made", "by")
    print_json(found) if as_json else print_table(header, rows)


@release.command("show")
@click.argument("project")
@click.argument("name")
@json_option
def show_release(project: str, name: str, as_json: bool) -> None:
    """A release's datasheet, as Markdown."""
    releases = connect().agreement.releases
    if as_json:
        print_json(releases.get(project, name))
    else:
        click.echo(releases.markdown(project, name), nl=False)


@click.command()
@click.argument("project")
@click.option("--topics", default=12, show_default=True)
@click.option("--phrases", default=40, show_default=True)
@click.option("--sample", default=2000, show_default=True, help="The most documents to read.")
@click.option("--seed", default=0)
@where_option
@click.option("--new-type", metavar="TYPE", help="Add this type, with any --term, instead.")
@click.option("--parent", metavar="TYPE", help="Where the new type goes in the hierarchy.")
@click.option("--type", "existing", metavar="TYPE", help="Add each --term to this type instead.")
@click.option("--term", "terms", multiple=True)
@json_option
def discover(
    project: str,
    new_type: str | None,
    parent: str | None,
    existing: str | None,
    terms: tuple[str, ...],
    as_json: bool,
    **options: Any,
) -> None:
    """Find a corpus's topics and its frequent unannotated phrases, or adopt what was found."""
    if (terms and not (new_type or existing)) or (existing and (new_type or not terms)):
        raise click.UsageError("Give --term with either --type or --new-type.")
    client = connect().agreement.discovery
    if name := new_type or existing:
        adopted = (
            client.add_type(project, name, terms, parent)
            if new_type
            else client.add_terms(project, name, terms)
        )
        message = f"{name} has {adopted.terms} terms, in schema version {adopted.version}."
        return print_json(adopted) if as_json else click.echo(message)
    found = client.run(project, **options)
    if as_json:
        return print_json(found)
    print_table(("share", "topic"), ((t.share, ", ".join(t.words)) for t in found.topics))
    click.echo()
    rows = ((phrase.documents, phrase.count, phrase.text) for phrase in found.phrases)
    return print_table(("documents", "times", "phrase"), rows)
