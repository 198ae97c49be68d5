"""The main job on processes started from the rendered chart, two replicas of each."""

import base64
import itertools
import os
import re
import selectors
import socket
import socketserver
import sys
import threading
from contextlib import ExitStack, contextmanager, suppress

import httpx

from goldnote import http, keys
from goldnote.encoder.folder import source
from goldnote.kit.settings import Settings
from goldnote.local import processes
from goldnote.topology import SERVICES
from tests.support.main_job import main_job
from tests.support.stack import eventually, unique


class Relay(socketserver.BaseRequestHandler):
    """What a Kubernetes Service does: each connection goes to the next replica."""

    def handle(self):
        with (
            suppress(OSError),
            socket.create_connection(("127.0.0.1", next(self.server.replicas))) as replica,
            selectors.DefaultSelector() as selector,
        ):
            for one, other in ((self.request, replica), (replica, self.request)):
                one.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                selector.register(one, selectors.EVENT_READ, other)
            while True:
                for ready, _ in selector.select():
                    if not (chunk := ready.fileobj.recv(2**16)):
                        return
                    ready.data.sendall(chunk)


@contextmanager
def balanced(ports):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as server:
        server.replicas, server.daemon_threads = itertools.cycle(ports), True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{server.server_address[1]}"
        server.shutdown()


def is_ready(url):
    with suppress(httpx.TransportError), http.client(url) as client:
        return client.get("/ready").is_success


def test_two_replicas_of_everything_run_the_main_job(render, stack, tmp_path):
    objects = render(
        *("--set", "mongodb.existingSecret=mongodb,redis.existingSecret=redis"),
        *("--set", f"env.GOLDNOTE_DATABASE_PREFIX={unique()}"),
    )
    (own,) = [each["data"] for each in objects if each["kind"] == "Secret"]
    secrets = {
        "goldnote": {key: base64.b64decode(value).decode() for key, value in own.items()},
        "mongodb": {"url": stack.supervisor.environment["GOLDNOTE_MONGO_URL"]},
        "redis": {"url": stack.supervisor.environment["GOLDNOTE_REDIS_URL"]},
    }
    encoder = source(Settings.model_fields["encoder"].default, stack.home.cache)
    image = {"GOLDNOTE_ENCODER": str(encoder), "HF_HUB_OFFLINE": "1"}
    image |= {name: os.environ[name] for name in ("PATH", "PYTHONPATH")}
    ports = {name: [processes.free_port() for _ in range(2)] for name in SERVICES}

    def pod(container, component, replica, addresses):
        """Only addresses change, and /tmp, which becomes a folder that no other pod sees."""
        scratch = tmp_path / f"{component}-{replica}"
        scratch.mkdir()
        environment = image | {"TMPDIR": str(scratch), "HOME": str(scratch)}
        for variable in container["env"]:
            if reference := variable.get("valueFrom", {}).get("secretKeyRef"):
                value = secrets[reference["name"]][reference["key"]]
            else:
                value = re.sub(r"goldnote-(\w+):8000", lambda m: addresses[m[1]], variable["value"])
            environment[variable["name"]] = re.sub("^/tmp", str(scratch), value)
        environment["GOLDNOTE_HOST"] = "127.0.0.1"
        if component in ports:
            environment["GOLDNOTE_PORT"] = str(ports[component][replica])
            environment["GOLDNOTE_METRICS_PORT"] = str(processes.free_port())
        command = [sys.executable, *container["command"][1:]]
        return processes.Process(command, environment, scratch / "log")

    with ExitStack() as undo:
        addresses = {name: undo.enter_context(balanced(ports[name])) for name in SERVICES}
        containers = {
            each["metadata"]["name"].removeprefix("goldnote-"): container
            for each in objects
            if each["kind"] == "Deployment"
            for container in each["spec"]["template"]["spec"]["containers"]
        }
        pods = {
            (component, replica): pod(container, component, replica, addresses)
            for component, container in containers.items()
            for replica in range(2)
        }
        undo.callback(processes.end, pods.values(), 0)
        for each in pods.values():
            each.start()
        for port in itertools.chain(*ports.values()):
            eventually(lambda port=port: is_ready(f"http://127.0.0.1:{port}"), 300)

        key = keys.vouched_key(secrets["goldnote"]["secret"])
        main_job(f"http://{addresses['gateway']}", key, tmp_path)
        assert [name for name, each in pods.items() if not each.alive] == []
        for replica in range(2):
            assert '"route":"/v1/projects/' in pods["gateway", replica].log.read_text()
