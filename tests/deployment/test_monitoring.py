"""The alerts and the dashboard against a real Prometheus that scrapes a real service."""

import json
import os
import re
from contextlib import suppress

import httpx
import pytest
import yaml

from goldnote import http
from goldnote.local import processes
from tests.support.stack import ROOT, eventually

FILES = ROOT / "charts/goldnote/files"


@pytest.fixture(scope="module")
def prometheus(tool, stack, tmp_path_factory):
    folder, address = tmp_path_factory.mktemp("prometheus"), f"127.0.0.1:{processes.free_port()}"
    target = {"targets": [f"127.0.0.1:{stack.supervisor.ports['documents']}"]}
    config = {
        "global": {"scrape_interval": "1s"},
        "rule_files": [str(FILES / "alerts.yaml")],
        "scrape_configs": [{"job_name": "goldnote", "static_configs": [target]}],
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    flags = f"--config.file={folder}/config.yaml --storage.tsdb.path={folder}/data"
    command = [tool.folder / "prometheus", *flags.split(), f"--web.listen-address={address}"]
    process, api = (
        processes.Process(command, os.environ, folder / "log"),
        http.client(f"http://{address}"),
    )

    def ready():
        assert process.alive, process.last_lines()
        with suppress(httpx.TransportError):
            return api.get("/-/ready").is_success

    process.start()
    try:
        eventually(ready, 60)
        yield api
    finally:
        process.kill()


def test_every_query_is_valid_and_asks_for_metrics_that_are_served(prometheus, stack):
    (group,) = prometheus.get("/api/v1/rules").json()["data"]["groups"]
    panels = json.loads((FILES / "dashboard.json").read_text())["panels"]
    queries = [rule["query"] for rule in group["rules"]]
    queries += [target["expr"] for panel in panels for target in panel["targets"]]
    for query in queries:
        answer = prometheus.get("/api/v1/query", params={"query": query})
        assert answer.is_success, answer.text

    stack.client.documents.erase_patient("nobody, so that there has been a job")
    asked = set(re.findall(r"goldnote_\w+", " ".join(queries)))
    assert asked
    eventually(lambda: asked <= set(prometheus.get("/api/v1/label/__name__/values").json()["data"]))
