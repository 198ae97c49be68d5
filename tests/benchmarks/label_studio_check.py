"""A real Label Studio shows our suggestions, teaches us, and loses nothing of ours.

python -m tests.benchmarks.label_studio_check --label-studio VENV/bin/label-studio [--data DIR]

With `--data`, the corpora `exect` and `lct` also go through Label Studio's import and export.
"""

import tempfile
from collections import Counter
from pathlib import Path

from playwright.sync_api import expect

from goldnote import formats
from tests.benchmarks import label_studio_samples as samples
from tests.benchmarks import label_studio_server as server
from tests.support.stack import eventually, running, unique
from tests.web.fixtures import launch


def facts(graph):
    place = {entity.id: (entity.type, entity.start, entity.end) for entity in graph.entities}
    found = [("entities", place[e.id], e.note) for e in graph.entities]
    for entity in graph.entities:
        where = place[entity.id]
        found += [("attributes", where, k, str(v)) for k, v in entity.attributes.items()]
        found += [("concepts", where, c.ontology, c.code, c.term) for c in entity.concepts]
        found += [("gaps", *entity.spans)] if len(entity.spans) > 1 else []
    found += [("relations", r.type, place[r.source], place[r.target]) for r in graph.relations]
    return Counter(found)


def tally(found):
    return dict(Counter(fact[0] for fact in found.elements()))


def imported(stack, content, schema, folder):
    """A Label Studio export, as a new project's texts and gold layers."""
    (folder / "export.json").write_bytes(content)
    project = stack.client.projects.create(unique(), schema).name
    assert not stack.client.documents.import_files(project, folder / "export.json").problems
    return {
        document.name: (document.text, layer)
        for document in stack.client.documents.corpus(project)
        for layer in document.layers
        if layer.owner == "gold"
    }


def round_trip(stack, theirs, name, documents, schema, folder):
    losses = formats.write("label-studio", documents, folder, schema)
    project = server.new_project(theirs, (folder / "label_config.xml").read_text())
    files = {"file": ("tasks.json", (folder / "tasks.json").read_bytes())}
    theirs.post(f"/api/projects/{project}/import", files=files)
    back = imported(stack, server.export(theirs, project), schema, folder)
    theirs.delete(f"/api/projects/{project}/")
    kept, lost = Counter(), Counter()
    for document in (document for document in documents if document.graph):
        text, layer = back[document.name]
        assert text == document.text
        kept += facts(document.graph) & facts(layer)
        lost += facts(document.graph) - facts(layer)
    print(f"{name}: kept {tally(kept)}; lost {tally(lost) or 'nothing'}; reported {dict(losses)}")
    assert set(tally(lost)) <= {"gaps"}


def accept_in_browser(theirs, project, expected, screenshot):
    with launch() as browser:
        page = browser.new_page(
            base_url=str(theirs.base_url), viewport={"width": 1366, "height": 900}
        )
        page.set_default_timeout(180_000)
        page.route(
            lambda url: not url.startswith(str(theirs.base_url)), lambda route: route.abort()
        )
        page.goto("/user/login/")
        page.locator("#email").fill(server.USER)
        page.locator("#password").fill(server.PASSWORD)
        page.get_by_role("button", name="Log in").click()
        page.goto(f"/projects/{project}/data?labeling=1")
        marks = page.locator(".htx-highlight")
        marks.first.wait_for()
        expect(marks).to_have_text([entity.text for entity in expected.entities])
        marks.first.click()
        expect(
            page.get_by_role("checkbox", name=expected.entities[0].attributes["Route"])
        ).to_be_checked()
        expect(page.locator("svg text", has_text="treats")).to_have_count(len(expected.relations))
        if screenshot:
            page.screenshot(path=screenshot)
        with page.expect_response(
            lambda answer: answer.request.method == "POST" and "/annotations" in answer.url
        ):
            page.get_by_role("button", name="submit").first.click()


def suggestions(stack, theirs, folder, screenshot):
    client = stack.client
    ours = client.projects.create("clinic", samples.SCHEMA)
    formats.write("jsonl", samples.synthetic(40, 2), folder / "gold")
    client.documents.import_files(ours.name, folder / "gold")
    client.models.train(ours.name)
    text = samples.letter("new", [("capsaicin", "itch"), ("aspirin", "fever")]).text
    (expected,) = client.models.suggest(ours.name, [text]).results
    assert expected.relations and expected.entities[0].attributes

    base = f"/v1/protocols/label-studio/{ours.name}"
    project = server.new_project(theirs, stack.http.get(f"{base}/config").text)
    theirs.post(f"/api/projects/{project}/import", json=[{"text": text, "name": "new"}])
    asker = client.accounts.create_key("asking", scope="suggest", project=ours.name).key
    basic = {"auth_method": "BASIC_AUTH", "basic_auth_user": "goldnote", "basic_auth_pass": asker}
    about = {"project": project, "title": "Goldnote"}
    backend = theirs.post("/api/ml/", json=about | basic | {"url": stack.url + base}).json()
    assert backend["state"] == "CO", backend
    theirs.delete(f"/api/ml/{backend['id']}")
    key = client.accounts.create_key("teaching", project=ours.name).key
    theirs.post("/api/ml/", json=about | {"url": f"{stack.url}/key/{key}{base}"})

    accept_in_browser(theirs, project, expected, screenshot)
    print(f"Shown in Chromium, and submitted: {tally(facts(expected))}")
    _, exported = imported(stack, server.export(theirs, project), samples.SCHEMA, folder)["new"]
    assert facts(exported) == facts(expected)
    print("Its export imports as the same graph.")

    def documents():
        return [d for d in client.documents.corpus(ours.name) if d.name.startswith("label-studio/")]

    (heard,) = eventually(documents)
    assert facts(heard.layers[0]) == facts(expected)
    print(f"Its webhook stored the same graph, as the layer of {heard.layers[0].owner}.")


def main():
    parser = server.arguments(__doc__)
    parser.add_argument("--screenshot", type=Path)
    options = parser.parse_args()
    corpora = {"synthetic": (samples.synthetic(20), samples.SCHEMA)}
    corpora |= {n: samples.corpus(options.data / n) for n in ("exect", "lct") if options.data}
    with (
        tempfile.TemporaryDirectory() as scratch,
        server.label_studio(options) as theirs,
        running("gateway", "documents", "suggest") as stack,
    ):
        print("Label Studio", theirs.get("/api/version").json()["release"])
        for name, (documents, schema) in corpora.items():
            round_trip(stack, theirs, name, documents, schema, Path(scratch))
        suggestions(stack, theirs, Path(scratch), options.screenshot)


if __name__ == "__main__":
    main()
