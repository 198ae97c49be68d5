"""Starting, watching and ending child processes."""

import ctypes
import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from goldnote.local.home import Home

LOG_BYTES = 50 * 2**20
# Below the range that outgoing connections take theirs from.
PORTS = range(15_000, 32_000)
_claimed: list[socket.socket] = []
_PR_SET_PDEATHSIG = 1
_libc = ctypes.CDLL(None)


def is_free(port: int, host: str = "127.0.0.1") -> bool:
    try:
        socket.create_server((host, port)).close()
    except OSError:
        return False
    return True


def claim(port: int) -> bool:
    """Keep `free_port` off a port, in every process, for as long as this process lives.

    A server binds its port only later, and lets go of it when it restarts. The UDP port of the
    same number stands in for it meanwhile.
    """
    marker = socket.socket(type=socket.SOCK_DGRAM)
    try:
        marker.bind(("127.0.0.1", port))
    except OSError:
        marker.close()
        return False
    _claimed.append(marker)
    return True


def free_port() -> int:
    while True:
        port = random.SystemRandom().choice(PORTS)
        if claim(port) and is_free(port):
            return port


def _end_with_parent() -> None:
    _libc.prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


@dataclass
class Process:
    command: Sequence[str]
    environment: Mapping[str, str]
    log: Path
    popen: subprocess.Popen[bytes] | None = None
    started: float = 0

    @property
    def alive(self) -> bool:
        return self.popen is not None and self.popen.poll() is None

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                # Ctrl-C reaches only the supervisor, which ends its children in order.
                process_group=0,
                preexec_fn=_end_with_parent if sys.platform == "linux" else None,
            )
        self.started = time.monotonic()

    def kill(self) -> None:
        if self.popen:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()
            self.popen = None

    def last_lines(self) -> str:
        return "\n".join(self.log.read_text(errors="replace").splitlines()[-15:])

    def rotate_log(self) -> None:
        if self.log.exists() and self.log.stat().st_size > LOG_BYTES:
            self.log.with_suffix(".old.log").write_bytes(self.log.read_bytes())
            os.truncate(self.log, 0)


def end(processes: Iterable[Process], seconds: float) -> None:
    """Ask these processes to end, and kill those that take longer than `seconds`."""
    running = [(process, process.popen) for process in processes if process.popen]
    for _, popen in running:
        popen.terminate()
    deadline = time.monotonic() + seconds
    for process, popen in running:
        with suppress(subprocess.TimeoutExpired):
            popen.wait(max(0, deadline - time.monotonic()))
        process.kill()


def record(home: Home, processes: Mapping[str, Process]) -> None:
    running = {}
    for name, process in processes.items():
        if process.popen:
            with suppress(psutil.Error):
                born = psutil.Process(process.popen.pid).create_time()
                running[name] = {"pid": process.popen.pid, "born": born}
    home.write("processes.json", json.dumps(running, indent=2))


def end_leftovers(home: Home) -> None:
    """End what a killed supervisor left. The birth time tells our process from a reused id."""
    file = home.path / "processes.json"
    left = []
    for entry in json.loads(file.read_bytes()).values() if file.exists() else ():
        with suppress(psutil.Error):
            process = psutil.Process(entry["pid"])
            if process.create_time() == entry["born"] and process.status() != psutil.STATUS_ZOMBIE:
                left += [process, *process.children()]
    for process in left:
        with suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(left, timeout=5)
