"""Commands for whoever runs the installation."""

from pathlib import Path

import click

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
