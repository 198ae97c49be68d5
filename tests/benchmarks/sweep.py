"""Time the whole product through HTTP, the command line and the browser, at two corpus sizes.

    python -m tests.benchmarks.sweep [--data DIR] [--sizes 1000 200000] [--quick]

DIR holds exect/. As in a real study, 200 letters are gold and the rest are plain text. Calls are
medians in milliseconds, and jobs one run in seconds. A ! marks a call that takes over twice its
time at the first size.
"""

import tempfile
from functools import partial
from pathlib import Path

from goldnote.graph import Graph
from tests.benchmarks import documents
from tests.benchmarks.documents_letters import Letters
from tests.support.letters import TERMS
from tests.support.stack import running, unique
from tests.web.fixtures import Visitor, launch

SCREENS = (
    *("documents", "schema", "guidelines", "rounds", "agreement", "adjudication", "evaluation"),
    *("releases", "model", "audit"),
)
LOADED = """() => document.querySelector("h1")
  && ![...document.querySelectorAll("[aria-label=Loading]")].some((e) => e.checkVisibility())"""


class MostlyPlain(Letters):
    def _files(self, size):
        for name, content in super()._files(size):
            if name.endswith(".txt") or int(name[7:14]) % (size // 200) == 0:
                yield name, content


class Sweep(documents.Bench):
    def study(self):
        client, people = self.stack.client, [self.stack.user() for _ in range(2)]
        names = [person.username for person in people]
        for name in names:
            client.projects.set_member("bench", name)

        def draw(_, **more):
            self.send("POST", "/rounds", {"name": unique(), "annotators": names, "size": 20} | more)

        self.call("draw a round of 20", draw, 2)
        self.call("draw a stratified round", partial(draw, stratify=["kind"]), 2)
        self.call("an annotator's queue", lambda _: people[0].agreement.rounds.queue("bench"))
        queue = [item.document for item in people[0].agreement.rounds.queue("bench")]
        for end, person in enumerate(people, 4):
            entity = {"id": "a", "type": "Diagnosis", "spans": [[0, end]]}
            for document in queue:
                graph = Graph.model_validate({"entities": [entity]})
                person.layers.put("bench", document, graph, finish=True)
        for path in ("rounds", "agreement", "adjudication", "releases"):
            self.request(path, "GET", f"/{path}")
        self.request("adjudication: one letter", "GET", f"/adjudication/{queue[0]}")

    def suggest(self, letters, folder):
        (folder / "terms.tsv").write_text(TERMS)
        self.stack.client.ontologies.load("terms", folder / "terms.tsv")
        self.job("train", self.stack.cli, "train", "bench")
        texts = [text.decode() for text, _ in letters.pairs]
        self.call(
            "suggest",
            lambda n: self.send("POST", "/v1/suggest", {"model": "bench", "texts": [texts[n]]}),
        )
        self.call(
            "suggestions in the workspace",
            lambda n: self.send("GET", f"/documents/{self.ids[30 + n]}/suggestions"),
        )
        self.request("model", "GET", "/model")
        self.request("next document", "GET", "/next-document")
        mentions = {"mentions": [{"text": "focal epilepsi"}], "project": "bench"}
        self.request("map a mention", "POST", "/v1/ontologies/terms/map", mentions)
        self.request("timeline", "POST", "/v1/timeline", {"patient": "P9", "projects": ["bench"]})
        for line in ("agreement bench --json", "model list bench", "ontology map terms migraine"):
            name = "goldnote " + line.split(" bench")[0].split(" terms")[0]
            self.call(name, lambda _, line=line: self.stack.cli(*line.split()), 3)

    def browse(self):
        """Each screen is loaded afresh, with the app's files in the browser's cache."""
        with launch() as browser:
            page = Visitor(browser, self.stack)(self.stack.client)

            def show(screen):
                page.goto(f"/projects/bench/{screen}")
                page.wait_for_function(LOADED)

            def open_letter(turn):
                page.goto(f"/projects/bench/documents/{self.ids[60 + turn]}")
                page.locator(".words").first.wait_for()

            for screen in SCREENS:
                self.call(f"browser: {screen}", lambda _, screen=screen: show(screen), 7)
            self.call("browser: a letter", open_letter, 7)


def measure(letters, size, arguments):
    with running() as stack, tempfile.TemporaryDirectory() as folder:
        bench = Sweep(stack, size, arguments.repeats)
        bench.load(letters, Path(folder))
        bench.suggest(letters, Path(folder))
        # What follows finishes layers and changes the schema, and would be timed beside a training.
        stack.kill("train-worker")
        bench.study()
        bench.browse()
        stack.kill("suggest")
        bench.annotate()
        bench.find()
        bench.manage(letters)
        bench.commands()
        if not arguments.quick:
            bench.finish(Path(folder))
        return bench.times


if __name__ == "__main__":
    documents.main(__doc__, MostlyPlain, measure)
