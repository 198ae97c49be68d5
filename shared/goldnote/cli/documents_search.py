"""`goldnote search`"""

from collections.abc import Callable
from itertools import islice
from typing import Any

import click

from goldnote.cli.common import connect, json_option, print_json, print_table
from goldnote.cli.documents_transfer import Command, pairs


def _pairs_option(flag: str, name: str, help: str) -> Callable[[Command], Command]:
    return click.option(flag, name, multiple=True, metavar="NAME=VALUE", callback=pairs, help=help)


@click.command()
@click.argument("project", metavar="NAME")
@click.argument("words", nargs=-1)
@click.option("--type", help="An entity of this type, or of one below it.")
@click.option("--text", help="…that contains these words.")
@_pairs_option("--attribute", "attributes", "…that has this attribute.")
@click.option("--concept", metavar="CODE", help="…that is mapped to this code.")
@click.option("--relation", help="…that has a relation of this type.")
@click.option("--target-type", help="…to an entity of this type.")
@click.option("--target-text", help="…to an entity that contains these words.")
@_pairs_option("--label", "labels", "A layer has this document label.")
@click.option("--owner", help="Look only in this layer: a person, gold or a system.")
@click.option("--flagged", is_flag=True, help="Somebody asks the adjudicator.")
@_pairs_option("--where", "metadata", "The document's metadata.")
@click.option("--name", default="", help="The start of the document's name.")
@click.option("--from", "date_from", metavar="DATE")
@click.option("--to", "date_to", metavar="DATE")
@click.option("--status", type=click.Choice(["untouched", "open", "finished", "gold"]))
@click.option("--queue", metavar="USER", help="Assigned to this person, or `me`, and unfinished.")
@click.option("--state", type=click.Choice(["active", "superseded", "withdrawn"]), default="active")
@click.option("--limit", type=click.IntRange(0), default=50, show_default=True, help="0 gives all.")
@json_option
def search(project: str, words: tuple[str, ...], limit: int, as_json: bool, **given: Any) -> None:
    """Find the documents of project NAME that meet every condition; with none, list them.

    An argument of several WORDS is a phrase.
    """
    from goldnote.api.documents_search import Search

    pattern = {k: v for k in ("type", "text", "attributes", "concept") if (v := given.pop(k))}
    target = {k: v for k in ("type", "text") if (v := given.pop(f"target_{k}"))}
    if (relation := given.pop("relation")) or target:
        pattern["relations"] = [{"type": relation, "target": target}]
    quoted = " ".join(each if '"' in each else f'"{each}"' for each in words)
    given |= {
        "words": quoted,
        "pattern": pattern or None,
        "limit": min(limit + 1, 500) if limit else 500,
    }
    found = connect().documents.search(project, Search.model_validate(given))
    hits = list(islice(found, limit or None))
    if as_json:
        print_json(hits)
    else:
        quotes = (
            "".join(f"{m.before[-30:]}[{m.text}]{m.after[:30]}" for m in hit.matches[:1])
            for hit in hits
        )
        rows = [(hit.name, hit.status, quote) for hit, quote in zip(hits, quotes, strict=True)]
        print_table(["Document", "Status", "First match"], rows)
    if next(found, None):
        click.echo(f"These are the first {limit:,}. --limit 0 gives all.", err=True)
