"""Reaching an installation's MongoDB from the command line."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from pymongo import MongoClient
from pymongo.errors import PyMongoError

from goldnote.errors import Conflict, NotReady
from goldnote.local import stores
from goldnote.local.home import Home
from goldnote.local.processes import free_port
from goldnote.local.supervisor import Supervisor


def prefix() -> str:
    return os.environ.get("GOLDNOTE_DATABASE_PREFIX") or "goldnote"


@contextmanager
def opened(home: Home) -> Iterator[MongoClient[dict[str, Any]]]:
    """GOLDNOTE_MONGO_URL, or else the home's own MongoDB, which is started if need be."""
    with ExitStack() as stack:
        if not (url := os.environ.get("GOLDNOTE_MONGO_URL")):
            try:
                supervisor = Supervisor(home, free_port())
            except Conflict:
                pass
            else:
                stack.callback(supervisor.stop)
                supervisor.start_stores()
                supervisor.await_stores()
            url = stores.mongo_url(home, home.config()["mongo_port"])
        try:
            yield stack.enter_context(MongoClient(url, serverSelectionTimeoutMS=10_000))
        except PyMongoError as error:
            raise NotReady(f"MongoDB refused or is away ({type(error).__name__}).") from None
