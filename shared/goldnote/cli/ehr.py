"""`goldnote connector` and `goldnote message`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from goldnote.cli.common import connect, json_option, print_json, print_table

if TYPE_CHECKING:
    from goldnote.api.ehr import Connector, Message

_TYPES = click.Choice(["DocumentReference", "DiagnosticReport"])
_OPTIONS = [
    click.option(
        "--route",
        "routes",
        multiple=True,
        metavar="PROJECT[=KIND,…]",
        help="Where notes go. The first that fits is taken; * is a wildcard.",
    ),
    click.option("--account", "accounts", multiple=True, help="May send over HTTP."),
    click.option("--enabled/--paused", default=None),
    click.option("--mllp/--no-mllp", default=None, help="HL7: also listen on the MLLP port."),
    click.option("--sender", "senders", multiple=True, help="HL7: its MSH-3 or MSH-4."),
    click.option("--charset", help="HL7: for messages that name none. By default UTF-8."),
    click.option("--server", "url", help="FHIR: the base address to pull from."),
    click.option("--client-id", help="FHIR: sign in as this SMART backend service."),
    click.option("--token-url", help="FHIR: discovered if left out."),
    click.option("--algorithm", type=click.Choice(["RS384", "ES384"])),
    click.option("--private-key", type=click.File(), help="PEM or JWK. One is made if left out."),
    click.option("--scope"),
    click.option("--method", type=click.Choice(["search", "bulk"])),
    click.option("--type", "types", multiple=True, type=_TYPES),
    click.option("--query", help="FHIR: such as category=RAD."),
    click.option("--group", help="FHIR: export this Group only."),
    click.option("--every", "every_minutes", type=int, metavar="MINUTES", help="0 for never."),
    json_option,
]


def _settings_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def _settings(options: dict[str, Any]) -> dict[str, Any]:
    from goldnote.api.ehr import FhirServer

    given = {name: value for name, value in options.items() if value not in (None, ())}
    if "routes" in given:
        routes = (route.partition("=") for route in given["routes"])
        given["routes"] = [
            {"project": project, "kinds": [kind for kind in kinds.split(",") if kind.strip()]}
            for project, _, kinds in routes
        ]
    if "private_key" in given:
        given["private_key"] = given["private_key"].read()
    if given.get("every_minutes") == 0:
        given["every_minutes"] = None
    if server := {name: given.pop(name) for name in FhirServer.model_fields if name in given}:
        given["server"] = server
    return given


def _counted(counts: dict[Any, int]) -> str:
    return ", ".join(f"{n:,} {what.replace('_', ' ')}" for what, n in counts.items()) or "none"


def _print_connectors(found: Iterable["Connector"]) -> None:
    rows = (
        (
            each.name,
            each.protocol,
            "on" if each.enabled else "paused",
            ", ".join(route.project for route in each.routes),
            _counted(each.messages),
        )
        for each in found
    )
    print_table(("connector", "protocol", "state", "projects", "messages"), rows)


def _print_messages(found: Iterable["Message"]) -> None:
    rows = (
        (
            each.id,
            f"{each.received:%Y-%m-%d %H:%M:%S}",
            each.connector,
            each.type,
            each.status,
            " ".join(f"{o.name}: {o.reason or o.result}" for o in each.outcomes[:3]),
        )
        for each in found
    )
    print_table(("message", "received (UTC)", "connector", "type", "status", "outcome"), rows)


@click.group()
def connector() -> None:
    """Feeds of HL7 v2 or FHIR notes. For administrators."""


@connector.command("create")
@click.argument("name")
@click.argument("protocol", type=click.Choice(["hl7", "fhir"], case_sensitive=False))
@_settings_options
def create_connector(name: str, protocol: str, as_json: bool, **options: Any) -> None:
    """Set up a feed."""
    if not options["routes"]:
        raise click.UsageError("Say where its notes go, with --route PROJECT.")
    made = connect().ehr.create_connector(name, protocol, **_settings(options))
    print_json(made) if as_json else _print_connectors([made])
    if made.jwks and not as_json:
        click.echo(f"Register its public key at the server: goldnote connector key {name}")


@connector.command("set")
@click.argument("name")
@_settings_options
def set_connector(name: str, as_json: bool, **options: Any) -> None:
    """Change a connector. What is left out stays."""
    changed = connect().ehr.update_connector(name, **_settings(options))
    print_json(changed) if as_json else _print_connectors([changed])


@connector.command("list")
@json_option
def list_connectors(as_json: bool) -> None:
    """Every connector, with its messages counted."""
    found = connect().ehr.connectors()
    print_json(found) if as_json else _print_connectors(found)


@connector.command("key")
@click.argument("name")
def connector_key(name: str) -> None:
    """Print the public key set to register at the FHIR server."""
    if not (keys := connect().ehr.connector(name).jwks):
        raise click.ClickException(f"{name} has no key. Give it a --server and a --client-id.")
    print_json(keys)


@connector.command("test")
@click.argument("name")
@json_option
def test_connector(name: str, as_json: bool) -> None:
    """Test the connection, step by step. Nothing is stored."""
    found = connect().ehr.test_connector(name)
    rows = ((each.name, "ok" if each.ok else "FAILED", each.detail) for each in found.checks)
    print_json(found) if as_json else print_table(("check", "result", "detail"), rows)
    raise SystemExit(0 if found.ok else 1)


@connector.command("pull")
@click.argument("name")
@click.option("--restart", is_flag=True, help="Forget the cursor, and read everything again.")
@json_option
def pull_connector(name: str, restart: bool, as_json: bool) -> None:
    """Read what is new at the FHIR server."""
    pulled = connect().ehr.pull(name, restart)
    print_json(pulled) if as_json else click.echo(f"New messages: {_counted(pulled.messages)}.")
    for warning in pulled.warnings:
        click.echo(warning, err=True)


def _payloads(file: Path) -> Iterator[tuple[str, bytes]]:
    """A Bulk Data file has a resource on each line."""
    if file.suffix.lower() not in (".ndjson", ".jsonl"):
        yield str(file), file.read_bytes()
        return
    with file.open("rb") as lines:
        yield from ((f"{file} line {n}", line) for n, line in enumerate(lines, 1) if line.strip())


@connector.command("send")
@click.argument("name")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@json_option
def send_files(name: str, paths: tuple[Path, ...], as_json: bool) -> None:
    """Pass saved messages through a connector, with their corrections and withdrawals."""
    from goldnote.errors import Invalid, TooLarge
    from goldnote.formats import files_below

    ehr, sent, failed = connect().ehr, [], False
    for _, file in (each for path in paths for each in files_below(path)):
        for place, content in _payloads(file):
            try:
                sent += ehr.send(name, content)
            except (Invalid, TooLarge) as error:
                failed = True
                click.echo(f"{place}: {error.message}", err=True)
    if as_json:
        print_json(sent)
    else:
        if others := [each for each in sent if each.status != "stored"]:
            _print_messages(others)
        click.echo(f"Messages: {_counted(Counter(each.status for each in sent))}.")
    raise SystemExit(int(failed or any(each.status == "refused" for each in sent)))


@connector.command("delete")
@click.argument("name")
def delete_connector(name: str) -> None:
    """Delete a connector and its kept messages. Its documents stay."""
    connect().ehr.delete_connector(name)


@click.group()
def message() -> None:
    """Messages that connectors received. For administrators."""


@message.command("list")
@click.option("--connector", "name")
@click.option("--status", type=click.Choice(["pending", "stored", "passed_over", "refused"]))
@click.option("--limit", default=50, show_default=True, type=click.IntRange(0))
@json_option
def list_messages(name: str | None, status: Any, limit: int, as_json: bool) -> None:
    """Recent messages, and what became of each."""
    found = list(islice(connect().ehr.messages(name, status), limit))
    print_json(found) if as_json else _print_messages(found)


@message.command("save")
@click.argument("id")
@click.argument("file", type=click.File("wb"))
def save_message(id: str, file: Any) -> None:
    """Write a message as it came. The audit log records this."""
    file.write(connect().ehr.message_content(id))


@message.command("replay")
@click.argument("ids", nargs=-1)
@click.option("--connector", "name", help="With no ids: only this connector's.")
@click.option("--status", type=click.Choice(["refused", "passed_over"]), default="refused")
@json_option
def replay_messages(ids: tuple[str, ...], name: str | None, status: str, as_json: bool) -> None:
    """Read messages again with today's settings; with no ids, all that were refused."""
    ehr = connect().ehr
    counts = Counter(ehr.replay(id).status for id in ids) or ehr.replay_all(name, status).messages
    print_json({"messages": counts}) if as_json else click.echo(f"Replayed: {_counted(counts)}.")
    raise SystemExit(int("refused" in counts))


@message.command("delete")
@click.argument("id")
def delete_message(id: str) -> None:
    """Delete a kept message. Its document stays."""
    connect().ehr.delete_message(id)
