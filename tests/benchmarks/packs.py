"""The packs' accuracy and speed, through a real installation and beside medspaCy.

    uv venv /tmp/medspacy && uv pip install --python /tmp/medspacy medspacy==1.3.1 "numpy<2"
    python -m tests.benchmarks.packs accuracy --data DIR --medspacy /tmp/medspacy/bin/python
    python -m tests.benchmarks.packs speed --data DIR --medspacy /tmp/medspacy/bin/python
    python -m tests.benchmarks.packs job --data DIR [--reports 220000]

Several measures can share one run. DIR holds negex.jsonl, openi.jsonl, mtsamples.jsonl and exect/.
"""

import argparse
import json
import os
import random
import re
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import psutil

from goldnote.packs import builtin_names
from tests.benchmarks import packs_accuracy as accuracy
from tests.support.stack import running

CHEST = "chest-radiology"
_BATCH = 250


class Installation:
    """A project for each pack, named after it."""

    def __init__(self, stack, packs):
        self.context, self._models = stack.client.packs.context, stack.client.models
        made = {project["name"] for project in stack.http.get("/v1/projects").json()["items"]}
        for pack in sorted(set(packs) - made):
            start = time.perf_counter()
            stack.client.packs.create_project(pack, pack)
            print(f"{pack}: first model in {time.perf_counter() - start:.0f} s", flush=True)

    def suggest(self, pack, texts):
        return self._models.suggest(pack, texts).results


def medspacy(python, reports, negation=()):
    script = Path(__file__).with_name("packs_medspacy.py")
    request = json.dumps({"reports": reports, "negation": list(negation)})
    # -I keeps this folder, and Goldnote's, out of its path.
    run = subprocess.run([python, "-I", script], input=request.encode(), stdout=subprocess.PIPE)
    run.check_returncode()
    return json.loads(run.stdout)


def measure_accuracy(stack, options):
    corpora = accuracy.Corpora(options.data, options.part)
    installation = Installation(stack, builtin_names())
    for measure in accuracy.MEASURES:
        for table in measure(corpora, installation):
            table.print()
    if options.medspacy:
        items, reports = list(corpora.negation()), corpora.openi()
        spans = ((row["text"], row["span"]) for row in items)
        answer = medspacy(options.medspacy, [row["text"] for row in reports], spans)
        accuracy.negation("medspaCy: negation", items, answer["negated"]).print()
        accuracy.finding_labels("medspaCy: finding labels", reports, answer["found"]).print()


def measure_speed(stack, options):
    """Each report once, with no sentence seen before. medspaCy gets a process for each core."""
    texts = [row["text"] for row in accuracy.rows(options.data / "openi.jsonl")]
    Installation(stack, [CHEST]).suggest(CHEST, ["Load the model."])
    cores = len(os.sched_getaffinity(0))

    def ask(at):
        body = {"model": CHEST, "texts": texts[at : at + _BATCH]}
        return len(stack.http.post("/v1/suggest", json=body).raise_for_status().json()["results"])

    start, used = time.perf_counter(), _cpu_seconds()
    with ThreadPoolExecutor(2) as pool:
        assert sum(pool.map(ask, range(0, len(texts), _BATCH))) == len(texts)
    ours, cpu = len(texts) / (time.perf_counter() - start), _cpu_seconds() - used
    print(
        f"Goldnote, {cores} cores: {ours:.0f} reports/s, {1000 * cpu / len(texts):.2f} CPU ms each"
    )
    if options.medspacy:
        with ThreadPoolExecutor(cores) as pool:
            shares = [texts[core::cores] for core in range(cores)]
            answers = list(pool.map(lambda share: medspacy(options.medspacy, share), shares))
        theirs = len(texts) / max(answer["seconds"] for answer in answers)
        cpu = sum(answer["cpu"] for answer in answers)
        print(f"medspaCy: {theirs:.0f} reports/s, {1000 * cpu / len(texts):.2f} CPU ms each")
        print(f"Ratio: {ours / theirs:.2f}")


def _cpu_seconds():
    own = psutil.Process()
    return sum(sum(each.cpu_times()[:2]) for each in (own, *own.children(recursive=True)))


def varied(data, count):
    """New mixtures of real sentences. A third gain a figure, which no cache has seen."""
    chance, sentences = random.Random(0), {}
    for row in accuracy.rows(data / "openi.jsonl"):
        for header, body in row["sections"].items():
            sentences.setdefault(header, []).extend(re.split(r"(?<=[a-z]\.) ", body))

    def draw(header):
        sentence = chance.choice(sentences[header]).rstrip(".")
        figure = f" (series {chance.randrange(1, 99)}, image {chance.randrange(1, 999)})"
        return sentence + figure * (chance.random() < 1 / 3) + "."

    lengths = {"COMPARISON": (1, 1), "INDICATION": (1, 1), "FINDINGS": (3, 8), "IMPRESSION": (1, 2)}
    for _ in range(count):
        yield "\n\n".join(
            f"{header}: " + " ".join(draw(header) for _ in range(chance.randint(*length)))
            for header, length in lengths.items()
        )


def measure_job(stack, options):
    Installation(stack, [CHEST])
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "reports.jsonl"
        with file.open("w") as out:
            for number, text in enumerate(varied(options.data, options.reports)):
                print(json.dumps({"name": f"r{number}", "text": text}), file=out)
        start = time.perf_counter()
        stack.cli("import", CHEST, file)
        print(f"Imported {options.reports:,} reports in {time.perf_counter() - start:.0f} s")
    start, samples = time.perf_counter(), []
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(stack.client.models.annotate, CHEST)
        while True:
            samples.append(
                {name: _megabytes(each) for name, each in stack.supervisor.processes.items()}
            )
            if wait([job], timeout=0.5).done:
                break
    print(f"Annotated in {time.perf_counter() - start:.0f} s: {job.result()}")
    print("Peak resident MB in each quarter of the job:")
    size = -(-len(samples) // 4)
    for name in samples[0]:
        quarters = (samples[at : at + size] for at in range(0, len(samples), size))
        print(f"  {name:18}", *(f"{max(s[name] for s in quarter):6.0f}" for quarter in quarters))


def _megabytes(process):
    total = 0
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(process.popen.pid)
        total = sum(each.memory_info().rss for each in (parent, *parent.children(recursive=True)))
    return total / 2**20


def main():
    measures = {"speed": measure_speed, "accuracy": measure_accuracy, "job": measure_job}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("measures", choices=measures, nargs="*", default="speed")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--medspacy", help="The Python of an environment that has medspaCy.")
    parser.add_argument("--part", choices=("test", "development"), default="test")
    parser.add_argument("--reports", type=int, default=220_000)
    options = parser.parse_args()
    with running("gateway", "documents", "suggest") as stack:
        # In this order, so that speed is measured on a cold cache.
        for name, measure in measures.items():
            if name in options.measures:
                measure(stack, options)


if __name__ == "__main__":
    main()
