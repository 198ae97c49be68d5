"""`goldnote doctor`: what is wrong with an installation, and what to do about it."""

import os
import shutil
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import psutil

from goldnote import Client
from goldnote.errors import GoldnoteError
from goldnote.local import database
from goldnote.local.home import Home
from goldnote.topology import QUEUES


class Finding(NamedTuple):
    check: str
    ok: bool
    detail: str


def examine(home: Home) -> Iterator[Finding]:
    checks: list[Callable[[Home], Iterator[Finding]]] = [_services]
    if (home.path / "config.json").exists():
        checks += [_machine, _database]
    elif os.environ.get("GOLDNOTE_MONGO_URL"):
        checks += [_database]
    for check in checks:
        try:
            yield from check(home)
        except GoldnoteError as error:
            yield Finding(check.__name__.strip("_"), False, error.message)


def _services(home: Home) -> Iterator[Finding]:
    url, token = os.environ.get("GOLDNOTE_URL"), os.environ.get("GOLDNOTE_TOKEN")
    with Client(url or home.url(), token if url else home.own_key(), patience=0) as client:
        client.connection.send("GET", "/ready")
        yield Finding(
            "services", True, f"Every service and worker serves at {client.connection.url}."
        )
        client.connection.send("GET", "/")
        yield Finding("web app", True, "It is built.")
        yield Finding("key", True, f"It is {client.accounts.me().username}'s.")


def _machine(home: Home) -> Iterator[Finding]:
    disk, memory = shutil.disk_usage(home.path).free / 2**30, psutil.virtual_memory().total / 2**30
    yield Finding("disk", disk > 5, f"{disk:.0f} GiB are free; keep 5 or more.")
    yield Finding("memory", memory > 5.5, f"The machine has {memory:.0f} GiB; it needs 6.")
    private = not any(
        p.stat().st_mode & 0o077 for p in (home.path / "config.json", home.folder("mongo"))
    )
    advice = "Only its owner can read it." if private else f"Run: chmod -R go-rwx {home.path}"
    yield Finding("home folder", private, advice)


def _database(home: Home) -> Iterator[Finding]:
    with database.opened(home) as mongo:
        hello, now = mongo.admin.command("hello"), datetime.now(UTC)
        replicated = "setName" in hello
        advice = "It is a replica set." if replicated else "Transactions need a replica set."
        yield Finding("MongoDB", replicated, advice)
        skew = abs((hello["localTime"].replace(tzinfo=UTC) - now).total_seconds())
        yield Finding(
            "clock", skew < 5, f"MongoDB's is {skew:.1f} s from this one; keep it under 5."
        )
        old = {"status": "queued", "created": {"$lt": now - timedelta(hours=1)}}
        services = {service for service, _ in QUEUES.values()}
        waiting = sum(
            mongo[f"{database.prefix()}_{s}"]["jobs"].count_documents(old) for s in services
        )
        advice = f"{waiting} have waited over an hour." + " Add workers." * bool(waiting)
        yield Finding("jobs", not waiting, advice)
