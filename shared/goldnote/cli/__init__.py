"""The `goldnote` command.

Every command at the top of a module here, that no group holds, becomes a subcommand. Modules
import only click when loaded, so that `--help` is instant.
"""

import pkgutil
import sys
from importlib import import_module

import click

import goldnote
from goldnote.errors import GoldnoteError


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(goldnote.__version__)
def cli() -> None:
    """Turn clinical text into gold-standard annotations, and into models.

    GOLDNOTE_URL and GOLDNOTE_TOKEN say where to call and as whom. With neither, commands call
    the installation in GOLDNOTE_HOME (~/.goldnote) as its administrator.
    """


def gathered() -> click.Group:
    """The program, with every command that a module of this package defines."""
    commands = [
        value
        for module in pkgutil.iter_modules(__path__)
        for value in vars(import_module(f"{__name__}.{module.name}")).values()
        if isinstance(value, click.Command) and value is not cli
    ]
    held = [
        child
        for group in commands
        if isinstance(group, click.Group)
        for child in group.commands.values()
    ]
    for command in commands:
        if command not in held:
            cli.add_command(command)
    return cli


def main() -> None:
    try:
        gathered()(prog_name="goldnote")
    except (GoldnoteError, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(1)
