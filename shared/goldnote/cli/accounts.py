"""`goldnote user …` and `goldnote key …`"""

from typing import Literal

import click

from goldnote.cli.common import connect, json_option, print_json, print_table


@click.group()
def user() -> None:
    """Manage accounts."""


@user.command("create")
@click.argument("username")
@click.option("--name", default="", help="The person's full name.")
@click.option("--admin", is_flag=True)
def create_user(username: str, name: str, admin: bool) -> None:
    """Create an account, and print its generated password."""
    click.echo(connect().accounts.create_user(username, name=name, admin=admin).password)


@user.command("list")
@json_option
def list_users(as_json: bool) -> None:
    """List accounts."""
    users = list(connect().accounts.users())
    if as_json:
        return print_json(users)
    rows = [(each.username, each.name, each.admin, each.disabled) for each in users]
    print_table(["Username", "Name", "Administrator", "Disabled"], rows)


@user.command()
@click.argument("username")
def reset(username: str) -> None:
    """Print a new password for an account, unlock it, and sign it out everywhere."""
    from goldnote.keys import new_password

    password = new_password()
    connect().accounts.change_user(username, password=password)
    click.echo(password)


@user.command("set")
@click.argument("username")
@click.option("--admin/--no-admin", default=None)
@click.option("--disable/--enable", default=None, help="A disabled account's keys stop too.")
def change(username: str, admin: bool | None, disable: bool | None) -> None:
    """Change an account."""
    connect().accounts.change_user(username, admin=admin, disabled=disable)


@click.group()
def key() -> None:
    """Manage API keys."""


@key.command("create")
@click.argument("name")
@click.option("--scope", type=click.Choice(["full", "suggest"]), default="full", show_default=True)
@click.option("--project", help="Confine the key to this project.")
@click.option("--days", type=float, default=365, show_default=True, help="0 never expires.")
@click.option("--user", "username", help="Its owner, if not you.")
def create_key(
    name: str,
    scope: Literal["full", "suggest"],
    project: str | None,
    days: float,
    username: str | None,
) -> None:
    """Create a key, and print it."""
    created = connect().accounts.create_key(
        name, scope=scope, project=project, days=days or None, username=username
    )
    click.echo(created.key)


@key.command("list")
@json_option
def list_keys(as_json: bool) -> None:
    """List your keys, or everyone's if you are an administrator."""
    keys = list(connect().accounts.keys())
    if as_json:
        return print_json(keys)
    rows = [
        (k.id, k.name, k.username, k.scope, k.project, k.expires and k.expires.date()) for k in keys
    ]
    print_table(["Id", "Name", "Owner", "Scope", "Project", "Expires"], rows)


@key.command()
@click.argument("id")
def revoke(id: str) -> None:
    """Stop a key from working."""
    connect().accounts.revoke_key(id)
