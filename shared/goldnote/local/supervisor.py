"""Every process of a local installation, started in order and started again when one dies."""

import os
import sys
import time
from collections.abc import Iterable, Mapping

import httpx
from filelock import FileLock, Timeout

from goldnote import http
from goldnote.errors import Conflict, GoldnoteError, Invalid
from goldnote.kit.identity import Caller, Signer
from goldnote.local import processes, programs, stores
from goldnote.local.home import Home
from goldnote.local.processes import Process
from goldnote.topology import QUEUES, SERVICES


class Supervisor:
    def __init__(
        self, home: Home, port: int, host: str = "127.0.0.1", settings: Mapping[str, str] = {}
    ) -> None:
        """`settings` are environment variables for every service."""
        home.create()
        self.home = home
        self.processes: dict[str, Process] = {}
        self._lock = FileLock(home.path / "lock", thread_local=False)
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            raise Conflict(f"Goldnote is already running in {home.path}.") from None
        processes.end_leftovers(home)
        if not processes.is_free(port, host):
            self._lock.release()
            if not processes.is_free(0, host):
                raise Invalid(f"{host} is not an IPv4 address of this machine. Check --host.")
            raise Conflict(f"Port {port} is in use. Choose another with --port.")

        self.host = host
        processes.claim(port)
        kept: int = home.config().get("mongo_port", 0)
        reusable = kept and processes.claim(kept) and processes.is_free(kept)
        self.ports = {"gateway": port, "mongo": kept if reusable else processes.free_port()}
        self.ports |= {name: processes.free_port() for name in (*SERVICES[1:], "redis")}
        self.environment = {
            "GOLDNOTE_SECRET": home.secret(),
            "GOLDNOTE_ADMIN_PASSWORD": home.config()["admin_password"],
            "GOLDNOTE_MONGO_URL": stores.mongo_url(home, self.ports["mongo"]),
            "GOLDNOTE_REDIS_URL": stores.redis_url(home, self.ports["redis"]),
            "GOLDNOTE_CACHE": str(home.cache),
            **{name: value for name, value in os.environ.items() if value},
            # Unpacked uploads hold patient text, so they stay in the private home folder.
            "TMPDIR": str(home.folder("tmp")),
            **settings,
            **{f"GOLDNOTE_{name.upper()}_URL": self.url_of(name) for name in SERVICES[1:]},
        }
        scheme = "https" if "GOLDNOTE_TLS_CERTIFICATE" in self.environment else "http"
        self.url = f"{scheme}://{'127.0.0.1' if host == '0.0.0.0' else host}:{port}"
        home.remember(mongo_port=self.ports["mongo"])

    def url_of(self, service: str) -> str:
        return f"http://127.0.0.1:{self.ports[service]}"

    def start_stores(self) -> None:
        """Start MongoDB and Redis, unless the environment names existing ones."""
        for name, url, command in (
            ("mongo", stores.mongo_url, stores.mongo_command),
            ("redis", stores.redis_url, stores.redis_command),
        ):
            port = self.ports[name]
            if self.environment[f"GOLDNOTE_{name.upper()}_URL"] == url(self.home, port):
                folder = programs.install(self.home.cache, "stores")
                self._start(name, command(self.home, folder, port), self.environment)

    def await_stores(self) -> None:
        if "mongo" in self.processes:
            stores.await_mongo(self.home, self.ports["mongo"], self.processes["mongo"])

    def start_services(self, services: Iterable[str] = SERVICES) -> None:
        self.home.remember(url=self.url)
        for service in services:
            module = [sys.executable, "-m", f"goldnote_{service}"]
            address = {
                "GOLDNOTE_HOST": self.host if service == "gateway" else "127.0.0.1",
                "GOLDNOTE_PORT": str(self.ports[service]),
            }
            self._start(service, module, self.environment | address)
            for queue in (queue for queue, (owner, _) in QUEUES.items() if owner == service):
                self._start(f"{queue}-worker", [*module, "worker", queue], self.environment)

    def await_services(self, services: Iterable[str] = SERVICES, seconds: float = 600) -> None:
        deadline = time.monotonic() + seconds
        token = Signer(self.environment["GOLDNOTE_SECRET"]).sign(Caller.system("supervisor"))
        # The gateway's certificate names its public address; this only asks whether it is up.
        with http.client(headers={"authorization": f"Bearer {token}"}, verify=False) as client:
            for service in services:
                own = f"{self.url_of(service)}/internal/ready"
                while not _answers(client, f"{self.url}/health" if service == "gateway" else own):
                    self._refuse_dead()
                    if time.monotonic() > deadline:
                        log = self.processes[service].log
                        raise GoldnoteError(f"The {service} service is not ready. See {log}.")
                    time.sleep(0.1)

    def tend(self) -> list[str]:
        """Start again whatever has died, and give those names."""
        revived = []
        for name, process in self.processes.items():
            process.rotate_log()
            if not process.alive and time.monotonic() > process.started + 2:
                process.kill()
                process.start()
                revived.append(name)
        if revived:
            processes.record(self.home, self.processes)
        return revived

    def stop(self) -> None:
        """Callers end before what they call. A job that is cut short resumes at the next start."""
        last = ("mongo", "redis")
        processes.end((p for name, p in self.processes.items() if name not in last), 5)
        processes.end(self.processes.values(), 60)
        processes.record(self.home, {})
        self._lock.release()

    def _start(self, name: str, command: list[str], environment: Mapping[str, str]) -> None:
        if name not in self.processes:
            log = self.home.folder("logs") / f"{name}.log"
            self.processes[name] = Process(command, environment, log)
        if not (process := self.processes[name]).alive:
            process.kill()
            process.start()
            processes.record(self.home, self.processes)

    def _refuse_dead(self) -> None:
        for name, process in self.processes.items():
            if process.popen and not process.alive:
                raise GoldnoteError(f"{name} stopped. {process.log} ends:\n{process.last_lines()}")


def _answers(client: httpx.Client, url: str) -> bool:
    try:
        return client.get(url).is_success
    except httpx.TransportError:
        return False
