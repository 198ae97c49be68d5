"""The main job with a marker in every text. Runs in a network namespace."""

import json
import os
import signal
import subprocess
import sys
import threading
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import psutil
import redis
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from pymongo import MongoClient

from goldnote import Client, http
from goldnote.local import processes
from goldnote.local.home import Home
from goldnote.topology import SERVICES
from tests.security.namespace import raise_loopback
from tests.support.main_job import main_job
from tests.support.outside import Quiet, serving
from tests.support.stack import command, eventually

MARKER = "Zyxqwvutsky"


class Collector(Quiet):
    def do_POST(self):
        self.server.bodies.append(self.body())
        self.answer({})


def environment_of(home, name):
    pid = json.loads((home.path / "processes.json").read_text())[name]["pid"]
    return psutil.Process(pid).environ()


def watch_redis(url, commands):
    with suppress(redis.RedisError), redis.Redis.from_url(url).monitor() as monitor:
        for each in monitor.listen():
            commands.append(each["command"])


def misuse(url, key, project, folder):
    """The marker in searches, in addresses and in input that is refused."""
    text = f"Mr {MARKER} has no fever."
    (folder / "bad").mkdir()
    (folder / "bad/1.txt").write_text(text)
    (folder / "bad/1.ann").write_text(f"T1\tDiagnosis 3 999\t{MARKER}\n{MARKER}\n")
    assert command(url, key, "import", project, folder / "bad", check=False).returncode
    with http.client(url, headers={"authorization": f"Bearer {key}"}) as api:
        inside = f"/v1/projects/{project}"
        assert api.post(f"{inside}/search", json={"words": MARKER}).json()["items"]
        assert api.post("/v1/suggest", json={"model": project, "texts": [text]}).is_success
        items = [{"text": text, "spans": [[3, 999]]}]
        assert api.post("/v1/context", json={"items": items}).is_client_error
        assert api.post(f"{inside}/documents", content=f'{{"text": "{text}').is_client_error
        assert api.get(f"{inside}/documents/{MARKER}", params={"q": MARKER}).is_client_error
        assert api.post("/v1/session", json={"username": MARKER, "password": MARKER}).is_error


def metrics(home, url, key):
    addresses = environment_of(home, "gateway")
    served = [f"{addresses[f'GOLDNOTE_{name.upper()}_URL']}/metrics" for name in SERVICES[1:]]
    with http.client() as plain:
        own = plain.get(f"{url}/metrics", headers={"authorization": f"Bearer {key}"})
        return own.text + "".join(plain.get(address).text for address in served)


def holding_the_marker(mongo):
    return [
        f"{service}.{name}"
        for service in SERVICES
        for name in mongo[f"goldnote_{service}"].list_collection_names()
        for batch in mongo[f"goldnote_{service}"][name].find_raw_batches()
        if MARKER.lower().encode() in batch.lower()
    ]


def processes_by_trace(bodies):
    found = defaultdict(set)
    for body in bodies:
        for group in ExportTraceServiceRequest.FromString(body).resource_spans:
            names = {each.key: each.value.string_value for each in group.resource.attributes}
            for span in (span for scope in group.scope_spans for span in scope.spans):
                found[span.trace_id].add(names["service.name"].removeprefix("goldnote-"))
    return found.values()


def run(folder, collector):
    home, port, commands = Home(folder / "home"), processes.free_port(), []
    url = f"http://127.0.0.1:{port}"
    up = subprocess.Popen(
        [sys.executable, "-m", "goldnote", "up", "--home", home.path, "--port", str(port)],
        env=os.environ
        | {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url, "GOLDNOTE_LOG_LEVEL": "debug"},
        stdout=subprocess.PIPE,
        text=True,
    )
    try:
        assert url in up.stdout.readline()
        key = command("", "", "token", "create", "--home", home.path).stdout.strip()
        stores = environment_of(home, "gateway")
        watching = [stores["GOLDNOTE_REDIS_URL"], commands]
        threading.Thread(target=watch_redis, args=watching, daemon=True).start()

        project = main_job(url, key, folder, signature=f"Copy to Dr {MARKER}.\n")
        misuse(url, key, project, folder)
        checks = json.loads(
            command("", "", "doctor", "--home", home.path, "--json", check=False).stdout
        )
        assert {"services", "MongoDB", "jobs"} <= {each["check"] for each in checks if each["ok"]}

        whole = {"gateway", "documents", "documents-worker"}
        eventually(lambda: any(whole <= each for each in processes_by_trace(collector.bodies)))
        measured = metrics(home, url, key)
        with MongoClient(stores["GOLDNOTE_MONGO_URL"]) as mongo:
            assert holding_the_marker(mongo)
            Client(url, key).projects.erase(project)

            def erased():
                assert holding_the_marker(mongo) == []
                return True

            eventually(erased, 60)
    finally:
        up.send_signal(signal.SIGTERM)
        assert up.wait() == 0

    outputs = {log.name: log.read_text() for log in home.folder("logs").iterdir()}
    outputs |= {"metrics": measured, "redis": "".join(commands), "traces": repr(collector.bodies)}
    assert "/v1/suggest" in outputs["gateway.log"]
    assert "/v1/suggest" in measured
    assert "goldnote.job" in outputs["redis"]
    assert [name for name, output in outputs.items() if MARKER.lower() in output.lower()] == []


if __name__ == "__main__":
    raise_loopback()
    with serving(Collector) as server:
        server.bodies = []
        run(Path(sys.argv[1]), server)
