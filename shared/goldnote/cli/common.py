"""What commands share: the client, progress, and output."""

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from goldnote.api.common import Job
    from goldnote.client import Client

json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")


def connect() -> "Client":
    """A client that shows each job's progress on a terminal."""
    from goldnote.client import Client

    client = click.get_current_context().with_resource(Client())
    if sys.stderr.isatty():
        client.connection.on_progress = _show_progress
    return client


def _show_progress(job: "Job") -> None:
    count = f" {job.done:,}" if job.done else ""
    count = f" {job.done:,} of {job.total:,}" if job.total else count
    line = f"{job.kind}: {job.stage or job.status}{count}" if job.finished is None else ""
    click.echo(f"\r\x1b[K{line}", nl=False, err=True)


def print_json(value: Any) -> None:
    from pydantic_core import to_json

    click.echo(to_json(value, indent=2).decode())


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns for a person to read. None shows as a dash, and control characters as spaces."""
    lines = [list(header), *([cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())


def cell(value: object) -> str:
    text = "–" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
    return "".join(character if character.isprintable() else " " for character in text)
