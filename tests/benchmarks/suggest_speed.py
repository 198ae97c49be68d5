"""Training and serving through the gateway of a real installation."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle, islice
from statistics import median

import psutil

from goldnote import text as splitter
from goldnote.encoder import Encoder
from tests.support.stack import running

SENTENCES = 55


def letters(examples):
    """Real sentences. A number in each makes it new to every cache."""
    real = cycle(e.text[a:b] for e in examples for a, b in splitter.sentences(e.text))
    numbers = count(1000)
    while True:
        yield "\n\n".join(f"{next(numbers)} {each}" for each in islice(real, SENTENCES))


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def training(stack):
    """Its seconds, and the worker's peak memory."""
    worker = psutil.Process(stack.supervisor.processes["train-worker"].popen.pid)
    sizes, ended = [], threading.Event()

    def watch():
        while not ended.wait(0.2):
            sizes.append(sum(p.memory_info().rss for p in (worker, *worker.children(True))))

    threading.Thread(target=watch, daemon=True).start()
    taken = seconds(stack.client.models.train, "letters")
    ended.set()
    return taken, max(sizes) / 1e9


def measure(folder, examples, encoder_folders):
    with running("gateway", "documents", "suggest") as stack:
        stack.cli("project", "create", "letters", "--schema", folder / "annotation.conf")
        stack.cli("import", "letters", folder)
        taken, gigabytes = training(stack)
        yield f"Training on {len(examples)} letters, s", taken, None
        yield "The training worker's peak memory, GB", gigabytes, None

        def ask(text):
            body = {"model": "letters", "texts": [text]}
            stack.http.post("/v1/suggest", json=body).raise_for_status()

        threads, new = min(os.cpu_count(), 4), letters(examples)
        encoders = {name: Encoder(folder, threads) for name, folder in encoder_folders.items()}
        served, bare = [], {name: [] for name in encoders}
        for text in islice(new, 60):
            words = [splitter.words(text[a:b]) for a, b in splitter.sentences(text)]
            served.append(seconds(ask, text))
            for name, encoder in encoders.items():
                bare[name].append(seconds(encoder.token_vectors, words))
        served = median(served[10:])
        yield f"A new {SENTENCES}-sentence letter through HTTP, median ms", served * 1000, None
        for name, times in bare.items():
            yield f"The bare encoder on it, {name}, median ms", median(times[10:]) * 1000, None
            yield f"HTTP over the bare encoder, {name}", served / median(times[10:]), None
        for callers in (1, 16):
            batch = list(islice(new, 128))
            with ThreadPoolExecutor(callers) as pool:
                taken = seconds(lambda texts: list(pool.map(ask, texts)), batch)
            yield f"New letters a second, {callers} at a time", len(batch) / taken, None
