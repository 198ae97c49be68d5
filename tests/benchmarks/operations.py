"""Start-up time, memory, storage, and saves under load.

    python -m tests.benchmarks.operations [--data DIR]

DIR holds exect/.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from goldnote.local.processes import free_port
from tests.benchmarks.documents_letters import Letters
from tests.support.crowd import Crowd
from tests.support.stack import eventually, running

LETTERS = 2000


def start(home):
    """Seconds until `goldnote up` is ready, and the MiB that its processes then hold."""
    command = [sys.executable, "-m", "goldnote", "up", "--home", home, "--port", str(free_port())]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as up:
        assert "ready" in up.stdout.readline()
        seconds = time.perf_counter() - began
        children = psutil.Process(up.pid).children(recursive=True)
        memory = sum(child.memory_full_info().uss for child in children) / 2**20
        up.terminate()
    return seconds, memory


def saves(stack, size, pause, during):
    with Crowd(stack, size, pause) as crowd:
        began = time.perf_counter()
        during()
        seconds = time.perf_counter() - began
    crowd.assert_nothing_lost_or_doubled()
    taken = [1000 * each for annotator in crowd.annotators for each in annotator.seconds]
    percentiles = statistics.quantiles(taken, n=100)
    return {
        "seconds": round(seconds),
        "saves a second": round(len(taken) / seconds),
        "median ms": round(percentiles[49], 1),
        "95th ms": round(percentiles[94], 1),
    }


def stored(stack, letters, folder):
    """KiB a letter, with its gold, history, audit entries and search index."""
    stack.client.projects.create("stored", letters.schema)
    stack.client.documents.import_files("stored", letters.write(folder, LETTERS))
    db = stack.database("documents")
    eventually(lambda: not db["backlog"].find_one({}, {}), 600)
    db.client.admin.command("fsync")
    sizes = db.command("dbStats")
    names = {"data": "dataSize", "on disk": "storageSize", "indexes": "indexSize"}
    return {name: round(sizes[field] / LETTERS / 1024, 1) for name, field in names.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    letters = Letters(parser.parse_args().data)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        start(folder / "home")
        print("A warm start: {:.1f} s, {:.0f} MiB".format(*start(folder / "home")))
        with running("gateway", "documents") as stack:
            print("KiB a letter:", json.dumps(stored(stack, letters, folder)))
            print("8 callers with no pause:", json.dumps(saves(stack, 8, 0, lambda: time.sleep(8))))
        with running() as stack:
            stack.client.projects.create("trained", letters.schema)
            (folder / "gold").mkdir()
            stack.client.documents.import_files("trained", letters.write(folder / "gold", 150))
            load = saves(stack, 50, 2, lambda: stack.client.models.train("trained"))
            print("50 annotators, a save every 2 s each, and a training:", json.dumps(load))


if __name__ == "__main__":
    main()
