"""How quickly the workspace answers, and how many actions suggestions save.

python -m tests.benchmarks.web [speed|actions] --data DIR

DIR holds `exect` and `exect-terms.tsv`. A model learns from 120 letters, and the other 30 are
worked on in Chromium. Times run from the key's event to the first frame that shows its effect.
"""

import argparse
import statistics
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

from playwright.sync_api import expect

from goldnote.api.documents import NewDocument
from goldnote.api.ontology import Mention
from goldnote.graph import Graph
from goldnote.schema import Binding
from tests.benchmarks import suggest_data
from tests.benchmarks.web_annotator import Annotator
from tests.benchmarks.web_plan import code, count, reachable
from tests.support.stack import running
from tests.web.fixtures import Visitor, launch
from tests.web.workspace import Workspace, long_letter, new_project

PROJECT, ONTOLOGY = "exect", "epilepsy"
STOPWATCH = """
window.painted = (test) => new Promise((resolve) => {
  const frame = () => {
    if (!test()) return requestAnimationFrame(frame);
    // A message posted in a frame's callback arrives after that frame is painted.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now());
    port2.postMessage(null);
  };
  requestAnimationFrame(frame);
});
const shown = () => document.querySelector(".words")?.closest(".workspace").dataset.document;
window.opened = painted(shown);
addEventListener("keydown", ({ key, timeStamp }) => {
  const before = shown();
  const test = key === "]" ? () => shown() && shown() !== before : () => true;
  window.took = painted(test).then((now) => now - timeStamp);
}, true);
"""


def prepare(client, data, training):
    """The schema, and each unseen letter's id with its gold."""
    schema, train, development, test = suggest_data.load(data / "exect")
    rows = [
        line.split("\t")[:2]
        for line in (data / "exect-terms.tsv").read_text(errors="replace").splitlines()
    ]
    terms = {(row[0], row[1]) for row in rows if len(row) == 2 and all(row)}
    # A code that the term list lacks can be found by searching for it, and in no other way.
    used = {
        c.code
        for e in (*train, *development, *test)
        for x in e.graph.entities
        for c in x.concepts
        if c.code
    }
    terms |= {(code, code) for code in used - {code for code, _ in terms}}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "terms.tsv")
        file.write_text(
            "term\tcode\n" + "".join(f"{term}\t{code}\n" for code, term in sorted(terms))
        )
        client.ontologies.load(ONTOLOGY, file)
    for kind in schema.entities:
        kind.binding = Binding(ontology=ONTOLOGY)
    client.projects.create(PROJECT, schema)

    def add(examples):
        added = client.documents.add_many(
            PROJECT, [NewDocument(name=e.id, text=e.text) for e in examples]
        )
        return {one.id: example for one, example in zip(added, examples, strict=True)}

    unseen, known = add(test), add((train + development)[:training])
    client.layers.set_splits(PROJECT, dict.fromkeys(unseen, "test"))
    client.layers.write(PROJECT, {id: e.graph for id, e in known.items()}, "gold", "gold")
    client.models.pin(PROJECT, client.models.train(PROJECT).model.number)
    return schema, {
        id: [reachable(one, e.text, schema) for one in e.graph.entities] for id, e in unseen.items()
    }


def open_as_new_user(stack, visit, project, document, **options):
    user = stack.user()
    stack.client.projects.set_member(project, user.username)
    page = visit(user, "/", **options)
    page.add_init_script(STOPWATCH)
    page.goto(f"/projects/{project}/documents/{document}")
    return Workspace(page, user, project, document).shows(document)


def timed(desk, key, pause=120):
    desk.page.wait_for_timeout(pause)
    desk.press(key)
    return desk.page.evaluate("took")


def report(name, times):
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(f"{name:52} median {statistics.median(times):5.0f} ms, 95% {p95:5.0f} ms, n={len(times)}")


def speed(stack, visit, letters):
    desk = open_as_new_user(stack, visit, PROJECT, next(iter(letters)))
    keys = {"ArrowRight": [], "1": [], "s": [], "a": []}
    turns = []
    for _ in range(15):
        for key in ("s", "a", "ArrowRight", "ArrowRight", "1"):
            keys[key].append(timed(desk, key))
        turns.append(timed(desk, "]", 1000))
    report("Next letter", turns)
    for name, key in (
        ("next word", "ArrowRight"),
        ("give a type", "1"),
        ("next suggestion", "s"),
        ("accept", "a"),
    ):
        report(f"Key: {name}", keys[key])

    text, entities = long_letter()
    project, [document] = new_project(stack.client, text, suggestions=True)
    desk = open_as_new_user(stack, visit, project, document)
    desk.client.layers.put(project, document, Graph(entities=entities))
    opens = []
    for _ in range(7):
        desk.page.reload()
        opens.append(desk.page.evaluate("opened"))
        expect(desk.right).to_contain_text("5,000 annotations")
        desk.page.wait_for_timeout(500)
    report("500,000 characters, 5,000 entities: page load", opens)
    # Every line is alike, so each new annotation brings thousands of suggestions.
    for _ in ("shown", "hidden"):
        pairs = [(timed(desk, "ArrowDown", 300), timed(desk, "2")) for _ in range(15)]
        print(desk.page.locator(".suggestion-bar > span").inner_text())
        report("The same: line below", [down for down, _ in pairs])
        report("The same: give a type", [kind for _, kind in pairs])
        desk.press("h")


def ranked(client, text, gold):
    """The gold entities whose concept is on the list that a selection brings up."""
    mentions = [Mention(text=text[one.start : one.end], context=text) for one in gold]
    found = client.ontologies.map(ONTOLOGY, mentions, project=PROJECT)
    return {
        one.id
        for one, hits in zip(gold, found, strict=True)
        if code(one) in [hit.code for hit in hits if hit.score >= hits[0].score / 2]
    }


def actions(stack, visit, schema, letters, replayed):
    client, totals = stack.client, []
    near = {
        id: ranked(client, client.documents.get(PROJECT, id).text, gold)
        for id, gold in letters.items()
    }
    suggested = {id: client.models.for_document(PROJECT, id).entities for id in letters}
    for name, offered in (("With", suggested), ("Without", {id: [] for id in letters})):
        counts = [count(offered[id], gold, near[id]) for id, gold in letters.items()]
        total = sum(counts, Counter())
        totals.append(total.total())
        print(f"{name} suggestions: {total.total()}", dict(total), flush=True)
        if replayed:
            done = replay(stack, visit, schema, dict(islice(letters.items(), replayed)), offered)
            planned = sum(one.total() for one in counts[:replayed])
            print(
                f"  The first {replayed} in Chromium: {done}, where {planned} were counted",
                flush=True,
            )
    size = sum(map(len, letters.values()))
    print(f"{len(letters)} letters, {size} entities: {totals[0] / totals[1]:.3f} of the actions")


def replay(stack, visit, schema, letters, offered):
    # Tall enough that no letter scrolls.
    size = {"width": 1366, "height": 3000}
    desk = open_as_new_user(stack, visit, PROJECT, next(iter(letters)), viewport=size)
    # The count leaves out what the model would learn from the annotator on the way.
    desk.page.route("**/feedback", lambda route: route.fulfill(json={}))
    if not any(offered.values()):
        desk.press("h")
    annotator = Annotator(desk, schema)
    for document, gold in letters.items():
        desk.shows(document)
        annotator.annotate(offered[document], gold)
    desk.page.close()
    return annotator.actions.total()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["speed", "actions"], default="speed")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--training", type=int, default=120, help="Letters to learn from.")
    parser.add_argument("--replay", type=int, default=3, help="Letters to do in Chromium too.")
    options = parser.parse_args()
    with running("gateway", "documents", "ontology", "suggest") as stack, launch() as browser:
        schema, letters = prepare(stack.client, options.data, options.training)
        visit = Visitor(browser, stack)
        if options.part == "speed":
            speed(stack, visit, letters)
        else:
            actions(stack, visit, schema, letters, options.replay)
        assert not visit.faults, visit.faults


if __name__ == "__main__":
    main()
