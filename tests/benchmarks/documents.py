"""Time each feature of the documents service, through the gateway and the command line.

    python -m tests.benchmarks.documents [--data DIR] [--sizes 1000 200000] [--quick]

DIR holds exect/. Each size has an installation of its own. Calls are medians in milliseconds, and
jobs one run in seconds. A ! marks a call that takes over twice its time at the first size.
"""

import argparse
import statistics
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from goldnote.api.documents import Selection
from goldnote.api.documents_search import Search
from goldnote_documents.search import backlog
from tests.benchmarks.documents_letters import Letters
from tests.support.stack import eventually, running, unique

PROJECT = "/v1/projects/bench"
DRUG = {"type": "Prescription", "attributes": {"DrugName": "lamotrigine"}}


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def indexed(stack):
    """Wait until the search index has caught up. A few writes are left for its next job."""
    db = stack.database("documents")
    busy = {"kind": "index", "status": {"$in": ["queued", "running"]}}
    behind = {f"seqs.{backlog.DOCUMENTS - 1}": {"$exists": True}}
    eventually(lambda: not (db.backlog.find_one(behind, {}) or db.jobs.find_one(busy, {})), 3600)


class Bench:
    def __init__(self, stack, size, repeats):
        self.stack, self.size, self.repeats = stack, size, repeats
        self.times = {}

    def send(self, method, path, body=None):
        address = path if path.startswith("/v1") else PROJECT + path
        return self.stack.http.request(method, address, json=body).raise_for_status()

    def call(self, name, work, repeats=None):
        """`work` takes the number of the repeat. The first one warms up."""
        taken = [seconds(work, turn) for turn in range(1 + (repeats or self.repeats))]
        self.times[f"{name} (ms)"] = 1000 * statistics.median(taken[1:])
        print(
            f"{self.size:,}: {name}, {1000 * statistics.median(taken[1:]):.1f} ms", file=sys.stderr
        )

    def request(self, name, method, path, body=None):
        self.call(name, lambda _: self.send(method, path, body))

    def job(self, name, work, *arguments):
        self.times[f"{name} (s)"] = taken = seconds(work, *arguments)
        print(f"{self.size:,}: {name}, {taken:.1f} s", file=sys.stderr)

    def load(self, letters, folder):
        cli = self.stack.cli
        self.stack.client.projects.create("bench", letters.schema)
        files = letters.write(folder, self.size)
        self.job("import", cli, "import", "bench", files)
        self.job("index, in the background", indexed, self.stack)
        self.job(
            "metadata table", cli, "metadata", "bench", letters.write_metadata(folder, self.size)
        )
        assert self.send("GET", "/progress").json()["documents"] == self.size
        picked = [f"letter-{n * self.size // 200:07}" for n in range(200)]
        hits = self.stack.client.documents.search("bench", Search(names=picked))
        self.ids = [hit.id for hit in hits]

    def annotate(self):
        def at(turn, tail=""):
            return f"/documents/{self.ids[turn % len(self.ids)]}{tail}"

        def save(turn):
            entity = {"id": unique(), "type": "Diagnosis", "spans": [[0, 5]]}
            edit = {"id": unique(), "revision": 1 + turn // 20, "put": {"entities": [entity]}}
            self.send("PATCH", at(turn % 20, "/layers/gold"), edit)

        self.call("save", save, 200)
        both = ("", "/layers/gold")
        self.call("open: text and layer", lambda n: [self.send("GET", at(n, t)) for t in both], 200)
        self.call("history", lambda n: self.send("GET", at(n % 20, "/layers/gold/history")))
        for name, tail, body in (
            ("restore", "gold/restore", {"revision": 1}),
            ("finish", "gold/finish", None),
            ("copy a layer", "me/copy", {"source": "gold"}),
        ):
            self.call(
                name, lambda n, t=tail, b=body: self.send("POST", at(n, f"/layers/{t}"), b), 19
            )
        self.call("set metadata", lambda n: self.send("PATCH", at(n), {"metadata": {"turn": n}}))
        add = [{"document": id, "user": "ann"} for id in self.ids[100:]]
        self.call("add a member", lambda n: self.send("PUT", f"/members/u{n}", {"role": "viewer"}))
        self.send("PUT", "/members/ann", {"role": "annotator"})
        self.call("assign 100", lambda n: self.send("PATCH", f"/assignments/r{n}", {"add": add}), 3)
        turns = count()

        def close(_):
            name = f"r{next(turns)}"
            self.send("POST", "/snapshots", {"id": name, "kind": "round", "name": name})

        self.call("close a round of 100", close, 2)

    def find(self):
        last = self.size - 1
        for name, search in {
            "list": {},
            "list: a late page": {"after": self.ids[180]},
            "list: by status": {"status": "open"},
            "list: a queue": {"queue": "ann"},
            "list: a patient": {"metadata": {"patient": f"P{last // 4}"}},
            "list: kind and status": {"metadata": {"kind": "kind1"}, "status": "gold"},
            "list: the last year": {"date_from": "2024-01-15", "date_to": "2024-12-30"},
            "list: start of name": {"name": f"letter-{last:07}"[:-2]},
            "search: a common word": {"words": "epilepsy"},
            "search: a rare word": {"words": f"ref{last}"},
            "search: a phrase": {"words": '"focal epilepsy"'},
            "search: an absent phrase": {"words": '"seizures takes focal"'},
            "search: word and patient": {
                "words": "reference",
                "metadata": {"patient": f"P{last // 4}"},
            },
            "search: word and dates": {"words": "epilepsy", "date_from": "2023-01-01"},
            "search: a pattern": {"pattern": DRUG},
            "search: an absent pattern": {"pattern": DRUG | {"type": "Diagnosis"}},
            "search: flagged": {"flagged": True},
        }.items():
            self.request(name, "POST", "/search", search)
        self.request("progress", "GET", "/progress")
        self.request("projects", "GET", "/v1/projects")
        self.request("corpus: 100 with layers", "POST", "/corpus", {"limit": 100})
        self.request("audit: latest", "GET", "/v1/audit?project=bench&action=layer.edit")
        self.request(
            "audit: a patient's changes",
            "GET",
            f"/v1/audit?document={self.ids[0]}&action=layer.edit",
        )

    def manage(self, letters):
        self.request("schema", "GET", "/versions/current")
        preview = {"action": "merge", "type": "Prescription", "to": ["Diagnosis"], "preview": True}
        self.request("preview a merge", "POST", "/type-changes", preview)

        def rename(turn):
            old = f"Drug{turn - 1}" if turn else "Prescription"
            self.send(
                "POST", "/type-changes", {"action": "rename", "type": old, "to": [f"Drug{turn}"]}
            )

        self.call("rename a type", rename, 5)
        self.call(
            "save guidelines",
            lambda n: self.send("POST", "/versions", {"guidelines": {"text": str(n)}}),
        )
        self.request("diff", "GET", "/versions/3/diff")
        text = letters.pairs[0][0].decode()

        def add(name, text):
            self.send("POST", "/documents", {"name": name, "text": text, "supersede": True})

        self.call("add a document", lambda n: add(f"new-{n}", text))
        self.call("correct a document", lambda n: add("letter-0000150", f"{n} {text}"))
        self.call("withdraw", lambda n: self.send("POST", "/withdrawals", {"names": [f"new-{n}"]}))

    def commands(self):
        for line in (
            "project show bench",
            "search bench epilepsy",
            "document show bench letter-0000001",
            "layer history bench letter-0000001",
            "audit list --action layer.edit",
        ):
            name = "goldnote " + line.split(" bench")[0].split(" --")[0]
            self.call(name, lambda _, line=line: self.stack.cli(*line.split()), 3)

    def finish(self, folder):
        cli, client = self.stack.cli, self.stack.client
        for format in ("jsonl", "brat"):
            out = folder / f"{format}.zip"
            self.job(f"export {format}", cli, "export", "bench", "--format", format, "--out", out)
        self.job("check the audit log", client.projects.check_audit)
        self.job("erase a patient", client.documents.erase, "bench", Selection(patient="P9"))
        self.job("erase the project", client.projects.erase, "bench")


def measure(letters, size, arguments):
    with running("gateway", "documents") as stack, tempfile.TemporaryDirectory() as folder:
        bench = Bench(stack, size, arguments.repeats)
        bench.load(letters, Path(folder))
        bench.annotate()
        bench.find()
        bench.manage(letters)
        bench.commands()
        if not arguments.quick:
            bench.finish(Path(folder))
        return bench.times


def main(description=__doc__, corpus=Letters, measure=measure):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 200_000])
    parser.add_argument("--repeats", type=int, default=21)
    parser.add_argument("--quick", action="store_true", help="leave out exports and erasure")
    arguments = parser.parse_args()
    if min(arguments.sizes) < 1000:
        parser.error("the smallest size is 1000")
    letters = corpus(arguments.data)
    results = [measure(letters, size, arguments) for size in arguments.sizes]
    print(f"{'Documents':40}", *(f"{size:>10,} " for size in arguments.sizes))
    for name, first in results[0].items():
        slow = 2 * first if name.endswith("(ms)") else float("inf")
        print(f"{name:40}", *(f"{r[name]:10.1f}{'!' if r[name] > slow else ' '}" for r in results))


if __name__ == "__main__":
    main()
