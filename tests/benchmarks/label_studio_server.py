"""A real Label Studio on loopback, with its telemetry and version checks off."""

import argparse
import os
import secrets
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from goldnote import http
from goldnote.local.processes import free_port

USER, PASSWORD = "benchmark@example.org", "correct horse battery"
SETTINGS = {
    "COLLECT_ANALYTICS": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "LATEST_VERSION_CHECK": "false",
    # By default it calls no private address, and the Goldnote beside it is on loopback.
    "ML_BLOCK_LOCAL_IP": "false",
    "SSRF_PROTECTION_ENABLED": "false",
}


def arguments(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--label-studio", default="label-studio", help="its command")
    parser.add_argument("--home", type=Path, help="keep its database here, to start faster")
    parser.add_argument("--data", type=Path, help="a folder that holds exect/")
    return parser


@contextmanager
def label_studio(options):
    """An HTTP client that is signed in, and that raises for any answer but success."""
    port = free_port()
    with tempfile.TemporaryDirectory() as scratch:
        home = options.home or Path(scratch)
        home.mkdir(parents=True, exist_ok=True)
        if not (token := home / "token").exists():
            token.write_text(secrets.token_hex(20))
        command = [options.label_studio, "start", "--no-browser", "--enable-legacy-api-token"]
        command += ["--internal-host", "127.0.0.1", "--port", str(port), "--data-dir", str(home)]
        command += ["--username", USER, "--password", PASSWORD, "--user-token", token.read_text()]
        environment = {"PATH": os.environ["PATH"], "HOME": str(home), **SETTINGS}
        with (home / "server.log").open("w") as log:
            server = subprocess.Popen(
                command, env=environment, stdout=log, stderr=log, start_new_session=True
            )
        headers = {"authorization": f"Token {token.read_text()}"}
        client = http.client(f"http://127.0.0.1:{port}", headers=headers)
        client.timeout, client.event_hooks = 600, {"response": [_succeed]}
        try:
            _await(client, server, home)
            yield client
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()


def _succeed(response):
    assert response.is_success, f"{response.url}: {response.read()[:2000]}"


def _await(client, server, home):
    while server.poll() is None:
        with suppress(httpx.TransportError):
            return client.get("/health")
        time.sleep(1)
    raise SystemExit((home / "server.log").read_text()[-3000:])


def new_project(theirs, configuration):
    body = {"title": secrets.token_hex(4), "label_config": configuration}
    return theirs.post("/api/projects/", json=body).json()["id"]


def export(theirs, project):
    return theirs.get(f"/api/projects/{project}/export", params={"exportType": "JSON"}).content
