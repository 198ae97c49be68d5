"""`goldnote up`: everything in the foreground until SIGINT or SIGTERM."""

import shutil
import signal
import sys
import time

from goldnote.kit.settings import Settings
from goldnote.local.home import Home
from goldnote.local.supervisor import Supervisor


def prepare_encoder(supervisor: Supervisor) -> None:
    from goldnote.encoder import prepare

    name = supervisor.environment.get("GOLDNOTE_ENCODER", Settings.model_fields["encoder"].default)
    prepare(name, supervisor.home.cache)


def up(home: Home, host: str, port: int, demo: bool) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    supervisor = Supervisor(home, port, host)
    try:
        shutil.rmtree(home.folder("tmp"))
        home.folder("tmp")
        supervisor.start_stores()
        prepare_encoder(supervisor)
        supervisor.await_stores()
        supervisor.start_services()
        supervisor.await_services()
        if demo:
            from goldnote.local.demo_project import load_demo

            load_demo(supervisor.url, home.own_key())
        password = supervisor.environment["GOLDNOTE_ADMIN_PASSWORD"]
        print(
            f"Goldnote is ready at {supervisor.url}\n"
            f"Sign in as admin. The first password is {password or 'the one in the backup'}\n"
            f"Data and logs are in {home.path}. Ctrl-C stops it.",
            flush=True,
        )
        while True:
            time.sleep(0.5)
            for name in supervisor.tend():
                print(f"{name} stopped, and was started again.", file=sys.stderr, flush=True)
    except KeyboardInterrupt:
        pass
    finally:
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.SIG_IGN)
        supervisor.stop()
