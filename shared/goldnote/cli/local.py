"""Commands for whoever runs the installation."""

import os
import sys
from pathlib import Path

import click

from goldnote.cli.common import json_option, print_json, print_table

home_option = click.option(
    "--home",
    type=click.Path(file_okay=False, path_type=Path),
    help="The installation's folder. [default: GOLDNOTE_HOME, or ~/.goldnote]",
)


@click.command()
@home_option
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--demo", is_flag=True, help="Load a small project of synthetic letters.")
def up(home: Path | None, port: int, host: str, demo: bool) -> None:
    """Run everything on this machine, until Ctrl-C.

    GOLDNOTE_MONGO_URL and GOLDNOTE_REDIS_URL name existing stores to use in place of local ones.
    """
    from goldnote.local import up as local
    from goldnote.local.home import Home

    local.up(Home.find(home), host, port, demo)


@click.group()
def token() -> None:
    """Make an administrator's API key from the installation's secret."""


@token.command()
@home_option
def create(home: Path | None) -> None:
    """Print a new administrator's key. It can be revoked once it has been used."""
    from goldnote.keys import vouched_key
    from goldnote.local.home import Home

    click.echo(vouched_key(Home.find(home).secret()))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@home_option
def backup(file: Path, home: Path | None) -> None:
    """Write everything stored, as of one instant, while people work.

    The file holds patient text and the installation's secret. Keep it as you keep the database.
    """
    from goldnote.local import backup as backups
    from goldnote.local import database
    from goldnote.local.home import Home

    folder = Home.find(home)
    secret = folder.secret()
    with database.opened(folder) as mongo:
        count = backups.backup(mongo, database.prefix(), secret, file)
    click.echo(f"Wrote {count:,} records to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@home_option
def restore(file: Path, home: Path | None) -> None:
    """Fill a new or empty installation, which must be stopped, from a backup."""
    from goldnote.local import backup as backups
    from goldnote.local import database
    from goldnote.local.home import Home

    folder, manifest = Home.find(home), backups.read_manifest(file)
    given = os.environ.get("GOLDNOTE_SECRET")
    if given and given != manifest["secret"]:
        raise click.ClickException(
            "Stored connector secrets and the audit log depend on the installation's secret. "
            "Set GOLDNOTE_SECRET to the `secret` in the backup's manifest.json, then restore."
        )
    with database.opened(folder) as mongo:
        count = backups.restore(mongo, database.prefix(), file, manifest)
    if not given:
        folder.create()
        folder.remember(secret=manifest["secret"], admin_password="")
    click.echo(f"Restored {count:,} records, as of {manifest['made']}.")


@click.command()
@home_option
@json_option
def doctor(home: Path | None, as_json: bool) -> None:
    """Check an installation, and say what to do about each fault."""
    from goldnote.local.doctor import examine
    from goldnote.local.home import Home

    findings = list(examine(Home.find(home)))
    if as_json:
        print_json([finding._asdict() for finding in findings])
    else:
        rows = [(each.check, "ok" if each.ok else "FAULT", each.detail) for each in findings]
        print_table(["Check", "Result", "Detail"], rows)
    sys.exit(not all(finding.ok for finding in findings))
