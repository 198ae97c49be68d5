"""Existing stores that insist on TLS, behind a gateway that speaks it."""

import os
import ssl
from contextlib import suppress
from pathlib import Path

import pytest
from pymongo import MongoClient
from pymongo.errors import PyMongoError

from goldnote import http
from goldnote.local import processes, programs
from tests.support.letters import CONFIGURATION, write_letters
from tests.support.outside import certificate
from tests.support.stack import eventually, running


@pytest.fixture
def stores(tmp_path):
    folder = programs.install(Path(os.environ["GOLDNOTE_CACHE"]), "stores")
    crt, key = certificate(tmp_path)
    (tmp_path / "both.pem").write_text(Path(crt).read_text() + Path(key).read_text())
    (tmp_path / "data").mkdir()
    mongo, redis = processes.free_port(), processes.free_port()
    commands = {
        "mongod": f"--dbpath {tmp_path}/data --port {mongo} --replSet tls --nounixsocket "
        f"--tlsMode requireTLS --tlsCertificateKeyFile {tmp_path}/both.pem --tlsCAFile {crt} "
        "--tlsAllowConnectionsWithoutCertificates",
        "redis-server": f"--bind 127.0.0.1 --port 0 --tls-port {redis} --tls-cert-file {crt} "
        f"--tls-key-file {key} --tls-auth-clients no --dir {tmp_path}",
    }
    started = [
        processes.Process([folder / name, *flags.split()], os.environ, tmp_path / f"{name}.log")
        for name, flags in commands.items()
    ]
    url = f"mongodb://127.0.0.1:{mongo}/?directConnection=true&tls=true&tlsCAFile={crt}"

    def initiated():
        members = {"_id": "tls", "members": [{"_id": 0, "host": f"127.0.0.1:{mongo}"}]}
        with suppress(PyMongoError), MongoClient(url, serverSelectionTimeoutMS=500) as client:
            return client.admin.command("replSetInitiate", members)

    try:
        for process in started:
            process.start()
        eventually(initiated)
        yield {
            "GOLDNOTE_MONGO_URL": url,
            "GOLDNOTE_REDIS_URL": f"rediss://127.0.0.1:{redis}/0",
            "GOLDNOTE_TLS_CERTIFICATE": crt,
            "GOLDNOTE_TLS_KEY": key,
            "SSL_CERT_FILE": crt,
        }
    finally:
        processes.end(started, 0)


def test_a_job_runs_with_tls_on_every_hop_outside(stores, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", stores["SSL_CERT_FILE"])
    (tmp_path / "annotation.conf").write_text(CONFIGURATION)
    with running("gateway", "documents", **stores) as stack:
        assert stack.url.startswith("https://")
        assert not {"mongo", "redis"} & set(stack.supervisor.processes)
        stack.cli("project", "create", "letters", "--schema", tmp_path / "annotation.conf")
        stack.cli("import", "letters", write_letters(tmp_path / "in", range(2)))
        stack.cli("export", "letters", "--format", "brat", "--out", tmp_path / "out")
        assert (tmp_path / "out/1.txt").read_text() == (tmp_path / "in/1.txt").read_text()

        trusting = ssl.create_default_context(cafile=stores["SSL_CERT_FILE"])
        form = {"username": "admin", "password": stack.home.config()["admin_password"]}
        answer = http.client(stack.url, verify=trusting).post("/v1/session", json=form)
        assert "Secure" in answer.headers["set-cookie"]
