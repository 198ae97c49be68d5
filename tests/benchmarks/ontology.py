"""Mapping, beside SimString with Levenshtein ranking, on the same terms and queries.

    python -m tests.benchmarks.ontology accuracy --data DIR
    python -m tests.benchmarks.ontology throughput --data DIR
    python -m tests.benchmarks.ontology million [--meaning]

DIR holds `medic.tsv`, `ncbi/train.pubtator` and `ncbi/dev.pubtator`. Goldnote runs whole, with its
default settings, and is called through the gateway.
"""

import argparse
import multiprocessing
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import psutil

from goldnote.api.documents import NewDocument
from goldnote.api.documents_layers import DocumentEdit, Edit
from goldnote.api.ontology import Mention
from goldnote.graph import Concept, Entity, Graph
from tests.benchmarks import ontology_data as data
from tests.benchmarks.ontology_simstring import SimString
from tests.support.stack import eventually, running

# Of 0.3 to 0.7 in tenths, the first gives SimString its best top-1 on NCBI dev.
THRESHOLDS = (0.5, 0.3)
RUNS = 9


def term_list(stack, name, terms):
    path = stack.home.folder("tmp") / f"{name}.tsv"
    path.write_text("".join(f"{term}\t{code}\n" for term, code in terms))
    return path


def ours(stack, name, cases, **options):
    mentions = [Mention(text=case.text, context=case.context) for case in cases]
    found = stack.client.ontologies.map(name, mentions, **options)
    return [[hit.code for hit in hits] for hits in found]


def show(label, cases, answers):
    pairs = list(zip(cases, answers, strict=True))
    top = [np.mean([any(map(case.right, codes[:k])) for case, codes in pairs]) for k in (1, 5)]
    print(
        f"{label:52} top-1 {top[0]:.3f}  top-5 {top[1]:.3f}  ({len(cases):,} queries)", flush=True
    )


def confirm(stack, cases):
    """A project whose gold holds these mappings."""
    project, entities = stack.client.projects.create("confirmed").name, defaultdict(list)
    for number, case in enumerate(cases):
        concepts = [Concept(ontology="medic", code=code) for code in case.codes]
        entity = Entity(id=f"e{number}", type="Disease", spans=[case.span], concepts=concepts)
        entities[case.context].append(entity)
    new = [NewDocument(name=str(number), text=text) for number, text in enumerate(entities)]
    added = stack.client.documents.add_many(project, new)
    edits = [
        Edit(id="e", revision=0, put=Graph(entities=own), finish=True) for own in entities.values()
    ]
    written = stack.client.layers.edit_many(
        project,
        [
            DocumentEdit(document=d.id, owner="gold", edit=e)
            for d, e in zip(added, edits, strict=True)
        ],
    )
    assert not any(each.error for each in written)
    time.sleep(3)  # The feed reaches the ontology service.
    return project


def accuracy(stack, arguments):
    sets = {
        "medic": (data.medic(arguments.data), data.ncbi(arguments.data, "dev")),
        "hpo": data.hpo(),
        "icd10cm": data.icd10cm(),
    }
    for name, (terms, cases) in sets.items():
        stack.client.ontologies.load(name, term_list(stack, name, terms))
        for threshold in THRESHOLDS:
            peer = SimString(terms, stack.home.folder("tmp") / f"{name}{threshold}", threshold)
            show(f"{name}, SimString at {threshold}", cases, [peer.map(c.text) for c in cases])
        show(f"{name}, Goldnote ({len(terms):,} terms)", cases, ours(stack, name, cases))
        if name == "medic":
            bare = [case._replace(context=None) for case in cases]
            show("medic, Goldnote without the documents", cases, ours(stack, name, bare))
            project = confirm(stack, data.ncbi(arguments.data, "train"))
            answers = ours(stack, name, cases, project=project)
            show("medic, Goldnote with the training set confirmed", cases, answers)


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def _peer_map(texts):
    return [PEER.map(text) for text in texts]


def throughput(stack, arguments):
    """Neither side keeps an answer between runs, so every run is cold."""
    global PEER
    terms, cases = data.medic(arguments.data), data.ncbi(arguments.data, "dev")
    stack.client.ontologies.load("medic", term_list(stack, "medic", terms))
    PEER = SimString(terms, stack.home.folder("tmp") / "simstring", THRESHOLDS[0])
    halves = [[case.text for case in cases[start::2]] for start in range(2)]
    body = {"mentions": [{"text": case.text, "context": case.context} for case in cases]}
    request = stack.http.build_request("POST", "/v1/ontologies/medic/map", json=body)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        theirs = np.median([seconds(pool.map, _peer_map, halves) for _ in range(RUNS)])
    own = np.median(
        [seconds(lambda: stack.http.send(request).raise_for_status()) for _ in range(RUNS)]
    )
    print(f"SimString, two processes, no HTTP: {len(cases) / theirs:,.0f} mentions/s")
    print(
        f"Goldnote, through the gateway: {len(cases) / own:,.0f} mentions/s ({theirs / own:.2f}x)"
    )


def million(stack, arguments):
    terms = data.taxa(arguments.terms)
    path, ontologies = term_list(stack, "taxa", terms), stack.client.ontologies
    started = time.perf_counter()
    job = ontologies.start_load("taxa", path)
    eventually(lambda: time.sleep(0.4) or ontologies.get("taxa").serving, 3600)
    assert ontologies.map("taxa", [terms[0][0]])[0]
    print(f"{len(terms):,} terms: spelling search after {time.perf_counter() - started:.0f} s")
    lookups(stack, terms, "while embeddings build")
    if arguments.meaning:
        stack.client.connection.wait(job)
        ontologies.map("taxa", ["mouse"])
        print(f"The whole index after {time.perf_counter() - started:.0f} s")
        lookups(stack, terms, "with the whole index")


def lookups(stack, terms, state):
    cases, answers = data.misspelt(terms, 500), []

    def ask(action, body):
        answer = stack.http.post(f"/v1/ontologies/taxa/{action}", json=body)
        answers.append(answer.raise_for_status().json()["results"])

    asked = {
        "a misspelt name": [("map", {"mentions": [{"text": case.text}]}) for case in cases],
        "a name and a word": [("map", {"mentions": [{"text": f"wild {c.text}"}]}) for c in cases],
        "a three-letter prefix": [("search", {"text": case.text[:3]}) for case in cases],
    }
    for label, calls in asked.items():
        middle, tail = 1000 * np.percentile([seconds(ask, *call) for call in calls], [50, 99])
        print(f"{label}, {state}: median {middle:.1f} ms, 99th percentile {tail:.1f} ms")
    show("misspelt names", cases, [[hit["code"] for hit in each[0]] for each in answers[:500]])
    service = psutil.Process(stack.supervisor.processes["ontology"].popen.pid)
    print(f"The service holds {service.memory_info().rss / 2**30:.2f} GiB", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, throughput, million)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("part", choices=parts, nargs="?", default="throughput")
    parser.add_argument("--data", type=Path)
    parser.add_argument("--terms", type=int, default=1_000_000)
    parser.add_argument("--meaning", action="store_true", help="Wait for every embedding too.")
    arguments = parser.parse_args()
    if arguments.part != "million" and not arguments.data:
        parser.error(f"{arguments.part} needs --data")
    with running("gateway", "documents", "ontology") as stack:
        parts[arguments.part](stack, arguments)
