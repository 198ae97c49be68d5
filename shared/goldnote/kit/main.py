"""`python -m goldnote_<service> [serve | worker QUEUE | migrate | openapi]`"""

import argparse
import asyncio
import gc
import json
import os
import pkgutil
from typing import TYPE_CHECKING

from goldnote.kit import logs, tracing
from goldnote.kit.settings import Settings
from goldnote.topology import QUEUES

if TYPE_CHECKING:
    from goldnote.kit.service import Service


def main(name: str) -> None:
    queues = [queue for queue, (service, _) in QUEUES.items() if service == name]
    parser = argparse.ArgumentParser(prog=f"python -m goldnote_{name}")
    commands = ["serve", "worker", "migrate", "openapi"]
    parser.add_argument("command", nargs="?", default="serve", choices=commands)
    parser.add_argument("queue", nargs="?", choices=queues)
    arguments = parser.parse_args()
    os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

    if arguments.command == "openapi":
        logs.configure(name, "warning")
        print(json.dumps(_service(name).app().openapi(), indent=1))
        return
    settings = Settings()
    if arguments.command == "worker":
        queue = arguments.queue or name
        logs.configure(f"{name}/{queue}-worker", settings.log_level)
        from goldnote.kit.worker import work

        work(queue, settings)
        return
    logs.configure(name, settings.log_level)
    if arguments.command == "migrate":
        asyncio.run(_migrate(_service(name), settings))
    else:
        _serve(name, settings)


def _service(name: str) -> "Service":
    # Importing makes many objects and no garbage; collecting meanwhile slows the start.
    gc.disable()
    service: Service = pkgutil.resolve_name(f"goldnote_{name}.app:service")
    gc.freeze()
    gc.enable()
    return service


async def _migrate(service: "Service", settings: Settings) -> None:
    from goldnote.kit.runtime import Runtime

    await service.migrate(Runtime(service.name, settings))


def _serve(name: str, settings: Settings) -> None:
    import uvicorn

    tracing.configure(name)
    public = name == "gateway"
    uvicorn.run(
        _service(name).app(),
        host=settings.host,
        port=settings.port,
        ssl_certfile=settings.tls_certificate if public else None,
        ssl_keyfile=settings.tls_key if public else None,
        log_config=None,
        access_log=False,
        server_header=False,
        ws="none",
        # Longer than a client keeps a connection, so that none is closed while being reused.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=settings.shutdown_seconds,
    )
