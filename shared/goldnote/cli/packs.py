"""`goldnote pack`: see the built-in packs, and work on your own."""

from pathlib import Path

import click

from goldnote.cli.common import json_option, print_json, print_table


@click.group()
def pack() -> None:
    """List, copy and check packs. These commands need no server."""


@pack.command("list")
@json_option
def list_packs(as_json: bool) -> None:
    """The built-in packs."""
    from goldnote import packs

    found = [packs.builtin(name).summary() for name in packs.builtin_names()]
    if as_json:
        return print_json(found)
    rows = [(each.name, each.entities, len(each.labels), each.title) for each in found]
    print_table(["Pack", "Types", "Labels", "Title"], rows)


@pack.command("copy")
@click.argument("name")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def copy_pack(name: str, folder: Path) -> None:
    """Write a built-in pack into a new folder, to make it your own."""
    from goldnote import packs

    files = packs.builtin(name).files
    if folder.exists() and any(folder.iterdir()):
        raise click.ClickException(f"{folder} is not empty. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for file, content in files.items():
        (folder / file).write_text(content, "utf-8")
    click.echo(f"Copied {name} to {folder}.")


@pack.command("check")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--text", help="Show what the lexicon and the rules alone make of this text.")
@json_option
def check_pack(folder: Path, text: str | None, as_json: bool) -> None:
    """Read a pack's folder, and name the place of its first fault."""
    from goldnote import packs

    own = packs.Pack(packs.read_folder(folder))
    own.check()
    if text is None:
        return print_json(own.summary()) if as_json else click.echo(f"{own.name} is sound.")
    graph = own.rules.annotate_alone(text)
    if as_json:
        return print_json(graph)
    rows = [(e.text, e.type, " ".join(map(str, e.attributes.values()))) for e in graph.entities]
    print_table(["Text", "Type", "Attributes"], rows)
    click.echo()
    print_table(["Label", "Value"], graph.labels.items())
