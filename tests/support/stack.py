"""A real installation for tests and benchmarks. Services start when first asked for."""

import os
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from goldnote import Client, http
from goldnote.kit import store
from goldnote.kit.identity import Caller, Signer
from goldnote.local.home import Home
from goldnote.local.processes import free_port
from goldnote.local.supervisor import Supervisor
from goldnote.topology import SERVICES

ROOT = Path(__file__).parents[2]
PASSWORD = "correct horse battery"
os.environ.setdefault("GOLDNOTE_CACHE", str(ROOT / ".goldnote" / "cache"))
os.environ["PYTHONPATH"] = os.pathsep.join(str(ROOT / part) for part in ("shared", "services", "."))


def unique(prefix="p"):
    return f"{prefix}{secrets.token_hex(4)}"


def eventually(check, seconds=120):
    """What `check()` gives once it is true and asserts nothing false."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if result := check():
                return result
            raise AssertionError(f"still {result!r} after {seconds} s")
        except AssertionError:
            if time.monotonic() > deadline:
                raise
        time.sleep(0.1)


def command(url, key, *arguments, check=True):
    environment = os.environ | {"GOLDNOTE_URL": url, "GOLDNOTE_TOKEN": key}
    line = [sys.executable, "-m", "goldnote", *map(str, arguments)]
    result = subprocess.run(line, env=environment, capture_output=True, text=True)
    assert not (check and result.returncode), result.stderr
    return result


class Stack:
    def __init__(self, home, **settings):
        self.home = Home(Path(home))
        settings = {"GOLDNOTE_MLLP_PORT": str(free_port()), **settings}
        self.supervisor = Supervisor(self.home, free_port(), settings=settings)
        self.url = self.supervisor.url
        self.key = self.home.own_key()
        self.client = Client(self.url, self.key)
        self.http = self.http_as(self.key)

    def start(self, *services):
        """Make sure that these services and their workers run; with no names, all of them."""
        services = services or SERVICES
        self.supervisor.start_stores()
        if {"suggest", "ontology"} & set(services):
            from goldnote.local.up import prepare_encoder

            prepare_encoder(self.supervisor)
        self.supervisor.await_stores()
        self.supervisor.start_services(services)
        self.supervisor.await_services(services)
        return self

    def kill(self, name):
        """SIGKILL for `documents`, `train-worker`, `mongo`…; `start` brings it back."""
        self.supervisor.processes[name].kill()

    def http_as(self, key):
        return http.client(self.url, headers={"authorization": f"Bearer {key}"} if key else {})

    def user(self, username=None, admin=False):
        """A new account, as a client with `.username`, `.key` and a raw `.http`."""
        username = username or unique("user")
        self.client.accounts.create_user(username, PASSWORD, admin=admin)
        key = self.client.accounts.create_key("test", username=username).key
        client = Client(self.url, key)
        client.username, client.key, client.http = username, key, self.http_as(key)
        return client

    def direct(self, service, caller=None):
        """HTTP straight to a service, signed as `caller` or else as another service."""
        signer, caller = Signer(self.home.secret()), caller or Caller.system("test")

        def sign(request):
            request.headers["authorization"] = f"Bearer {signer.sign(caller)}"
            return request

        return http.client(self.supervisor.url_of(service), auth=sign)

    def database(self, service):
        """A service's database through PyMongo, for looking at what is stored."""
        url = self.supervisor.environment["GOLDNOTE_MONGO_URL"]
        return store.connect(url, f"goldnote_{service}").delegate

    def cli(self, *arguments, key=None, check=True):
        return command(self.url, key or self.key, *arguments, check=check)

    def logs(self, errors_only=False):
        return "\n".join(
            f"{log.stem}: {line}"
            for log in sorted(self.home.folder("logs").glob("*.log"))
            if not (errors_only and log.stem in ("mongo", "redis"))
            for line in log.read_text(errors="replace").splitlines()
            if not (errors_only and '"level":"info"' in line)
        )


@contextmanager
def running(*services, **settings):
    """An installation of one's own, in a folder that goes with it."""
    with tempfile.TemporaryDirectory(prefix="goldnote-") as home:
        stack = Stack(home, **settings)
        try:
            yield stack.start(*services)
        finally:
            stack.supervisor.stop()
