"""HL7 messages stored a second, a report to its FHIR Bundle, and indicators over many procedures.

    python -m tests.benchmarks.ehr [hl7 bundle indicators] [--data DIR] [--messages N]
    python -m tests.benchmarks.ehr samples --data DIR --fhir EXAMPLES

DIR holds openi.jsonl and hl7v2/; without it, the chest pack's templates write the reports.
EXAMPLES is the unpacked npm package hl7.fhir.r4.examples.
"""

import argparse
import json
import re
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from fhir.resources.R4B.bundle import Bundle

from goldnote.packs import builtin
from goldnote.templates import Generator
from tests.ehr.messages import document_reference, mllp, oru
from tests.ehr.patients import sixty_procedures
from tests.support.stack import eventually, running

PARTS = ("hl7", "bundle", "indicators")
NOTES = re.compile(rb'"resourceType": ?"(DocumentReference|DiagnosticReport)"')
IDS = ("patient", "accession")


def reports(data):
    if data:
        lines = (data / "openi.jsonl").read_text().splitlines()
        return [text for line in lines if (text := json.loads(line)["text"]).strip()]
    pack = builtin("chest-radiology")
    said = [text for text, _ in Generator(pack.templates, pack.schema).sample(3000)]
    return ["FINDINGS: " + " ".join(said[at : at + 6]) for at in range(0, len(said), 6)]


def cpu_seconds(stack):
    started = stack.supervisor.processes
    names = ("ehr", "documents", "mongo")
    return {name: sum(psutil.Process(started[name].popen.pid).cpu_times()[:2]) for name in names}


def time_hl7(stack, texts, count):
    """From the first byte sent until the last message is a document."""
    client, port = stack.client, int(stack.supervisor.environment["GOLDNOTE_MLLP_PORT"])

    def send(messages):
        with mllp(port) as sender:
            assert all(sender.send(message)[1] == "AA" for message in messages)

    for connections in (1, 4):
        name = f"feed{connections}"
        client.projects.create(name)
        routes = [{"project": name}]
        client.ehr.create_connector(name, "hl7", routes=routes, mllp=True, senders=[name])
        assert client.ehr.test_connector(name).ok
        messages = [
            oru(texts[n % len(texts)], f"A{n}", mrn=f"P{n // 3}", sender=name) for n in range(count)
        ]
        before, started = cpu_seconds(stack), time.perf_counter()
        with ThreadPoolExecutor(connections) as pool:
            list(pool.map(send, [messages[n::connections] for n in range(connections)]))
        acknowledged = time.perf_counter() - started
        eventually(lambda name=name: not any(client.ehr.messages(name, "pending")), 600)
        stored = time.perf_counter() - started
        spent = {each: now - before[each] for each, now in cpu_seconds(stack).items()}
        assert client.projects.progress(name).documents == count
        print(
            f"HL7 over {connections} connection(s), each waiting for its acknowledgements: "
            f"{count / acknowledged:.0f}/s acknowledged, {count / stored:.0f}/s stored; "
            "CPU ms a message:",
            ", ".join(f"{each} {1000 * seconds / count:.2f}" for each, seconds in spent.items()),
        )


def time_bundle(stack, texts):
    client = stack.start("suggest").client
    client.packs.create_project("chest", "chest-radiology")
    taken, resources = [], 0
    for number, text in enumerate(list(dict.fromkeys(texts))[:301]):
        note, started = document_reference(f"d{number}", text), time.perf_counter()
        bundle = client.ehr.extract("chest", note)
        taken.append(1000 * (time.perf_counter() - started))
        resources += len(Bundle.model_validate(bundle).entry)
    first, *rest = taken
    print(
        f"A report to its Bundle: median {statistics.median(rest):.0f} ms, 95th percentile "
        f"{statistics.quantiles(rest, n=20)[-1]:.0f} ms, the first {first:.0f} ms; "
        f"{len(taken)} Bundles with {resources} resources validate"
    )


def time_indicators(stack, copies):
    client = stack.start("suggest").client
    names = ["colonoscopy", "colon-pathology"]
    for name, documents in zip(names, sixty_procedures(), strict=True):
        client.packs.create_project(name, name)
        more = []
        for copy in range(copies):
            for each in documents:
                own = {k: f"{v}/{copy}" for k, v in each.metadata.items() if k in IDS}
                changes = {"name": f"{each.name}/{copy}", "metadata": each.metadata | own}
                more.append(each.model_copy(update=changes | {"text": f"{each.text} #{copy}"}))
        client.documents.add_many(name, more)
    quality = client.ehr.indicators
    quality.set_up(names[0], names[1:])
    times = []
    for step in (quality.refresh, quality.report, quality.report):
        started = time.perf_counter()
        report = step(names[0])
        times.append(time.perf_counter() - started)
    print(
        f"Indicators of {report.procedures:,} procedures: reading the reports {times[0]:.1f} s, "
        f"the first figures {1000 * times[1]:.0f} ms, and again {1000 * times[2]:.0f} ms"
    )


def send_samples(client, protocol, files):
    name = client.projects.create(protocol).name
    client.ehr.create_connector(name, protocol, routes=[{"project": name}])
    statuses = Counter()
    for file in sorted(files):
        content = file.read_bytes()
        if protocol == "hl7" or NOTES.search(content):
            for message in client.ehr.send(name, content):
                statuses[message.status] += 1
                print(
                    file.name, *(f"{it.result}: {it.reason or it.name}" for it in message.outcomes)
                )
    print(f"{protocol}: {dict(statuses)}; {client.projects.progress(name).documents} documents")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--fhir", type=Path)
    parser.add_argument("--messages", type=int, default=6000)
    parser.add_argument("--procedures", type=int, default=6000)
    asked = parser.parse_args()
    texts = reports(asked.data)
    with running("gateway", "documents", "ehr") as stack:
        if "samples" in asked.parts:
            send_samples(stack.client, "hl7", (asked.data / "hl7v2").iterdir())
            send_samples(stack.client, "fhir", asked.fhir.glob("*.json"))
        if "hl7" in asked.parts:
            time_hl7(stack, texts, asked.messages)
        if "bundle" in asked.parts:
            time_bundle(stack, texts)
        if "indicators" in asked.parts:
            time_indicators(stack, asked.procedures // 60)


if __name__ == "__main__":
    main()
