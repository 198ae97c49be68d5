"""Running a module where there is no network but its own loopback."""

import fcntl
import shutil
import socket
import struct
import subprocess
import sys

import psutil
import pytest

UNSHARE = ["unshare", "--map-root-user", "--net"]


def run_without_network(module, *arguments):
    if not shutil.which("unshare") or subprocess.run([*UNSHARE, "true"]).returncode:
        pytest.skip("this system gives no network namespace")
    command = [*UNSHARE, sys.executable, "-m", module, *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def raise_loopback():
    assert not any(link.isup for link in psutil.net_if_stats().values()), "not in a new namespace"
    set_flags, up = 0x8914, 0x1
    with socket.socket() as control:
        fcntl.ioctl(control, set_flags, struct.pack("16sH22x", b"lo", up))
