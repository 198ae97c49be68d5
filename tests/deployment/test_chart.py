"""The chart against a real kube-apiserver. There is no kubelet, so no pod runs here."""

import json
import os
import sys

import httpx
import pytest

from goldnote import http
from goldnote.local import processes
from goldnote.topology import QUEUES, SERVICES
from tests.support.outside import certificate
from tests.support.stack import eventually

EVERYTHING = ("-f", "tests/deployment/everything.yaml")


@pytest.fixture(scope="module")
def cluster(tool, tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("kube-apiserver runs only on Linux")
    folder = tmp_path_factory.mktemp("cluster")
    crt, key = certificate(folder)
    (folder / "tokens").write_text("token,admin,1,system:masters\n")
    store, peer, port = (processes.free_port() for _ in range(3))
    etcd, url = f"http://127.0.0.1:{store}", f"https://127.0.0.1:{port}"
    commands = {
        "etcd": f"--data-dir {folder}/etcd --listen-client-urls {etcd} "
        f"--advertise-client-urls {etcd} --listen-peer-urls http://127.0.0.1:{peer}",
        "kube-apiserver": f"--etcd-servers {etcd} --bind-address 127.0.0.1 --secure-port {port} "
        "--advertise-address 127.0.0.1 --endpoint-reconciler-type none "
        f"--tls-cert-file {crt} --tls-private-key-file {key} --token-auth-file {folder}/tokens "
        f"--service-account-key-file {crt} --service-account-signing-key-file {key} "
        f"--service-account-issuer {url} --disable-admission-plugins ServiceAccount",
    }
    running = [
        processes.Process([tool.folder / name, *flags.split()], os.environ, folder / f"{name}.log")
        for name, flags in commands.items()
    ]
    api = http.client(url, verify=False, headers={"authorization": "Bearer token"})

    def ready():
        try:
            return api.get("/readyz").is_success
        except httpx.TransportError:
            return False

    try:
        for process in running:
            process.start()
        eventually(ready)
        labels = {"pod-security.kubernetes.io/enforce": "restricted"}
        api.post("/api/v1/namespaces", json={"metadata": {"name": "g", "labels": labels}})
        access = f"--kube-apiserver {url} --kube-token token --kube-ca-file {crt} -n g".split()
        api.helm = lambda *options: tool(
            "helm",
            "upgrade",
            "--install",
            "goldnote",
            "charts/goldnote",
            "--no-hooks",
            *access,
            *options,
        )
        yield api
    finally:
        processes.end(running, 0)


def test_it_installs_and_its_secrets_survive_an_upgrade(cluster):
    def secrets():
        found = cluster.get("/api/v1/namespaces/g/secrets?fieldSelector=type=Opaque").json()
        return {each["metadata"]["name"]: each["data"] for each in found["items"]}

    cluster.helm()
    first = secrets()
    cluster.helm(*EVERYTHING)
    assert len(first) == 3
    assert secrets() == first
    deployments = cluster.get("/apis/apps/v1/namespaces/g/deployments").json()["items"]
    expected = [*SERVICES, *(f"{queue}-worker" for queue in QUEUES)]
    assert {each["metadata"]["name"] for each in deployments} == {f"goldnote-{n}" for n in expected}


def test_every_pod_is_admitted_under_the_restricted_profile(cluster, render):
    def admit(spec):
        pod = {"metadata": {"name": "trial"}, "spec": spec}
        return cluster.post("/api/v1/namespaces/g/pods?dryRun=All&fieldValidation=Strict", json=pod)

    specs = []
    for each in render(*EVERYTHING):
        if each["kind"] in ("Deployment", "StatefulSet", "Job", "Pod"):
            spec = each["spec"].get("template", each)["spec"]
            for claim in each["spec"].get("volumeClaimTemplates", []):
                name = claim["metadata"]["name"]
                spec["volumes"].append({"name": name, "persistentVolumeClaim": {"claimName": name}})
            specs.append(spec)
    assert len(specs) == 16
    assert [answer.text for answer in map(admit, specs) if answer.is_error] == []
    assert "PodSecurity" in admit(specs[0] | {"securityContext": {}}).text


def test_existing_stores_and_optional_kinds(render):
    kinds = [
        each["kind"]
        for each in render(
            *("--set", "mongodb.existingSecret=m,redis.existingSecret=r,existingSecret=s"),
            *("--set", "autoscaling.keda.enabled=true,monitoring.prometheus=true"),
            *("--set", "route.enabled=true,route.host=g.example.org,route.parentRefs[0].name=main"),
        )
    ]
    assert not {"Secret", "StatefulSet"} & set(kinds)
    assert {"HTTPRoute", "PodMonitor", "PrometheusRule", "TriggerAuthentication"} <= set(kinds)
    assert kinds.count("ScaledObject") == len(QUEUES)


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ("defaults.replica=3", "replica"),
        ("ingress.enabled=true,ingress.host=g.example.org", "tlsSecret"),
        ("mllp.enabled=true", "mllpFrom"),
    ],
)
def test_mistaken_values_are_named(tool, values, named):
    assert named in tool("helm", "template", "charts/goldnote", "--set", values, check=False).stderr


def test_compose_runs_every_process_and_publishes_only_on_loopback(tool):
    services = json.loads(tool("docker-compose", "config", "--format", "json").stdout)["services"]
    assert set(services) >= {*SERVICES, *(f"{queue}-worker" for queue in QUEUES)}
    addresses = {port["host_ip"] for each in services.values() for port in each.get("ports", [])}
    assert addresses == {"127.0.0.1"}
