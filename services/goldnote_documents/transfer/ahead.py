"""Reading on in a second process while this one stores, since threads would only take turns."""

import asyncio
import logging
import os
import signal
from collections.abc import AsyncGenerator, Iterator
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection, Pipe
from typing import NoReturn

from goldnote.errors import GoldnoteError
from goldnote_documents.transfer.reading import Batch

log = logging.getLogger(__name__)


async def read_ahead(batches: Iterator[Batch]) -> AsyncGenerator[Batch, None]:
    """The first batch is read here, so that this process keeps the code that reading loads."""
    batch = next(batches)
    if batch.last:
        yield batch
        return
    ours, theirs = Pipe(duplex=False)
    if not (child := os.fork()):
        ours.close()
        _send(batches, theirs)
    theirs.close()
    try:
        yield batch
        while not batch.last:
            batch = await asyncio.to_thread(_receive, ours)
            yield batch
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        ours.close()


def _send(batches: Iterator[Batch], parent: Connection) -> NoReturn:
    """Uses none of the parent's clients. If the parent dies, the next send ends this too."""
    try:
        with ThreadPoolExecutor(1) as sender:
            sending = None
            for batch in batches:
                if sending:
                    sending.result()
                sending = sender.submit(parent.send, batch)
    except Exception:
        log.exception("Reading an import's files failed")
    finally:
        os._exit(0)


def _receive(child: Connection) -> Batch:
    try:
        batch: Batch = child.recv()
    except (EOFError, OSError):
        raise GoldnoteError(
            "Reading the files stopped early: is the worker out of memory? What was read is "
            "stored, and importing the files again goes on from there."
        ) from None
    return batch
