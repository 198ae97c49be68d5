"""The second process that reads an import's files."""

import asyncio
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from itertools import count

import psutil
import pytest

from goldnote.errors import GoldnoteError
from goldnote_documents.transfer.ahead import read_ahead
from goldnote_documents.transfer.reading import Batch


def take(batches, most=None):
    """On a thread of its own, since a browser's event loop may be running on this one."""

    async def work():
        taken = []
        async with aclosing(read_ahead(batches)) as received:
            async for batch in received:
                taken.append(batch.sources)
                if len(taken) == most:
                    break
        return taken

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work()).result()


def test_batches_come_whole_and_in_order():
    assert take(Batch(n, last=n == 49) for n in range(50)) == list(range(50))


def test_a_reader_that_dies_fails_the_import_rather_than_ending_it():
    def batches():
        yield Batch()
        os.kill(os.getpid(), signal.SIGKILL)

    with pytest.raises(GoldnoteError, match="stopped early"):
        take(batches())


def test_an_import_that_stops_leaves_no_reader():
    ours, reader = take((Batch(os.getpid()) for _ in count()), 2)
    assert (ours, psutil.pid_exists(reader)) == (os.getpid(), False)
