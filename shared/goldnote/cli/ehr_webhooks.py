"""`goldnote host` and `goldnote webhook`."""

from itertools import islice

import click

from goldnote.cli.common import connect, json_option, print_json, print_table


@click.group()
def host() -> None:
    """Outside hosts that webhooks and pulls may call. For administrators."""


@host.command("allow")
@click.argument("name", metavar="HOST[:PORT]")
def allow_host(name: str) -> None:
    """Allow a host. With no port, only 443 and 80."""
    connect().ehr.webhooks.allow_host(name)


@host.command("list")
@json_option
def list_hosts(as_json: bool) -> None:
    """The allowed hosts."""
    found = connect().ehr.webhooks.hosts()
    print_json(found) if as_json else print_table(("host",), ([each] for each in found))


@host.command("remove")
@click.argument("name", metavar="HOST[:PORT]")
def remove_host(name: str) -> None:
    """Stop all calls to a host."""
    connect().ehr.webhooks.remove_host(name)


@click.group()
def webhook() -> None:
    """Signed calls to other systems when work is done. For administrators."""


@webhook.command("create")
@click.argument("project")
@click.argument("url")
@click.option(
    "--event",
    "events",
    multiple=True,
    type=click.Choice(["annotated", "gold", "model_ready"]),
    help="By default, all.",
)
@json_option
def create_webhook(project: str, url: str, events: tuple[str, ...], as_json: bool) -> None:
    """Add a webhook, and print its secret this once."""
    made = connect().ehr.webhooks.create(project, url, events)
    print_json(made) if as_json else print_table(("webhook", "secret"), [(made.id, made.secret)])


@webhook.command("list")
@json_option
def list_webhooks(as_json: bool) -> None:
    """Every webhook."""
    found = connect().ehr.webhooks.all()
    rows = ((each.id, each.project, ", ".join(each.events), each.url) for each in found)
    print_json(found) if as_json else print_table(("webhook", "project", "events", "url"), rows)


@webhook.command("test")
@click.argument("id")
@json_option
def test_webhook(id: str, as_json: bool) -> None:
    """Send a test event."""
    sent = connect().ehr.webhooks.test(id)
    print_json(sent) if as_json else click.echo(sent.answer)
    raise SystemExit(int(sent.status != "delivered"))


@webhook.command("deliveries")
@click.argument("id")
@click.option("--status", type=click.Choice(["pending", "delivered", "failed"]))
@click.option("--limit", default=50, show_default=True, type=click.IntRange(0))
@json_option
def list_deliveries(id: str, status: str | None, limit: int, as_json: bool) -> None:
    """Recent calls, and how each ended."""
    found = list(islice(connect().ehr.webhooks.deliveries(id, status), limit))
    rows = (
        (
            f"{it.event.timestamp:%Y-%m-%d %H:%M:%S}",
            it.event.type,
            it.status,
            it.attempts,
            it.answer,
        )
        for it in found
    )
    header = ("time (UTC)", "event", "status", "attempts", "answer")
    print_json(found) if as_json else print_table(header, rows)


@webhook.command("retry")
@click.argument("id")
def retry_webhook(id: str) -> None:
    """Send now all that failed or is waiting."""
    connect().ehr.webhooks.retry(id)


@webhook.command("delete")
@click.argument("id")
def delete_webhook(id: str) -> None:
    """Delete a webhook, with what it has not yet sent."""
    connect().ehr.webhooks.delete(id)
