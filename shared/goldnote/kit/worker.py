"""A Celery worker for one queue."""

import asyncio
import functools
import os
import pkgutil
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from celery import signals
from redis import RedisError

from goldnote.kit import tracing
from goldnote.kit.broker import TASK, Broker
from goldnote.kit.running import execute
from goldnote.kit.runtime import Runtime
from goldnote.kit.settings import Settings
from goldnote.topology import QUEUES


def work(queue: str, settings: Settings) -> None:
    service, concurrency = QUEUES[queue]
    handlers: Mapping[str, str] = pkgutil.resolve_name(f"goldnote_{service}.jobs:HANDLERS")
    broker = Broker(settings)

    @functools.cache
    def forked() -> tuple[asyncio.Runner, Runtime]:
        """Clients cannot cross a fork or an event loop, so each child makes its own."""

        async def build() -> Runtime:
            return Runtime(service, settings)

        # Somebody waits for an import, an export or a score; other jobs give way to annotators.
        awaited = queue in ("documents", "agreement")
        os.nice(settings.worker_nice // 2 if awaited else settings.worker_nice)
        tracing.configure(f"{queue}-worker")
        runner = asyncio.Runner()
        return runner, runner.run(build())

    def run(job: str) -> None:
        runner, runtime = forked()
        runner.run(execute(runtime, handlers, job))

    def announce() -> None:
        while True:
            with suppress(RedisError):
                broker.announce(queue)
            if settings.worker_pulse:
                settings.worker_pulse.touch()
            time.sleep(2)

    def ready(**_: Any) -> None:
        threading.Thread(target=announce, daemon=True).start()

    broker.celery.task(name=TASK)(run)
    signals.worker_ready.connect(ready, weak=False)
    # With a listener here, Celery leaves our logging as it is.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    broker.celery.worker_main(
        [
            *("--quiet", "worker", "--pool=prefork", f"--concurrency={concurrency}"),
            *(f"--queues={broker.queue_name(queue)}", f"--hostname={queue}@%h"),
            *("--without-gossip", "--without-mingle", "--without-heartbeat"),
        ]
    )
