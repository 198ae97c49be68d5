"""Save, open, list, import and export, in Goldnote and in a real Label Studio, in one run.

python -m tests.benchmarks.label_studio --label-studio VENV/bin/label-studio [--data DIR]

Both get the same annotated letters as Label Studio JSON, and export that format. Label Studio runs
as `pip install` leaves it, on SQLite. Each request is the one that the tool's own screen makes.
"""

import json
import statistics
import tempfile
import time
import uuid
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from goldnote import formats
from tests.benchmarks import label_studio_samples as samples
from tests.benchmarks import label_studio_server as server
from tests.support.stack import running, unique

REPEATS, WARM_UP, PAGE = 30, 3, 50


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def median(action):
    return statistics.median(
        [seconds(lambda n=n: action(n)) for n in range(WARM_UP + REPEATS)][WARM_UP:]
    )


def time_goldnote(stack, folder, schema, count):
    client, name = stack.client, stack.client.projects.create(unique(), schema).name
    base = f"/v1/projects/{name}"
    times = {
        "import": seconds(lambda: client.documents.import_files(name, [folder / "tasks.json"]))
    }

    def call(method, path, body=None):
        return stack.http.request(method, base + path, json=body).raise_for_status().json()

    ids = [hit["id"] for hit in call("POST", "/search", {"limit": PAGE})["items"]]
    layers = [f"/documents/{id}/layers/gold" for id in ids]
    entity = {"id": "new", "type": schema.entities[0].name, "spans": [[0, 1]]}
    edit = {"revision": 1, "put": {"entities": [entity]}}
    times["list"] = median(lambda _: call("POST", "/search", {"limit": PAGE}))
    times["open"] = median(lambda n: (call("GET", f"/documents/{ids[n]}"), call("GET", layers[n])))
    times["save"] = median(lambda n: call("PATCH", layers[n], edit | {"id": uuid.uuid4().hex}))
    times["export"] = seconds(lambda: client.documents.export(name, "label-studio", folder / "out"))
    assert len(json.loads((folder / "out/tasks.json").read_bytes())) == count
    return times


def time_label_studio(theirs, folder, schema, count):
    project = server.new_project(theirs, (folder / "label_config.xml").read_text())
    files = {"file": ("tasks.json", (folder / "tasks.json").read_bytes())}
    times = {"import": seconds(lambda: theirs.post(f"/api/projects/{project}/import", files=files))}

    def page():
        asked = {"project": project, "page": 1, "page_size": PAGE}
        return theirs.get("/api/tasks", params=asked).json()["tasks"]

    def task(n):
        return theirs.get(f"/api/tasks/{ids[n]}", params={"project": project}).json()

    def save(n):
        result = [*works[n]["result"], region | {"value": value}]
        theirs.patch(f"/api/annotations/{works[n]['id']}", json={"result": result}).json()

    ids = [found["id"] for found in page()]
    times["list"], times["open"] = median(lambda _: page()), median(task)
    works = [task(n)["annotations"][0] for n in range(WARM_UP + REPEATS)]
    region = {"id": "new", "from_name": "label", "to_name": "text", "type": "labels"}
    value = {"start": 0, "end": 1, "labels": [schema.entities[0].name]}
    times["save"] = median(save)
    out = folder / "theirs.json"
    times["export"] = seconds(lambda: out.write_bytes(server.export(theirs, project)))
    assert len(json.loads(out.read_bytes())) == count
    theirs.delete(f"/api/projects/{project}/")
    return times


def main():
    parser = server.arguments(__doc__)
    parser.add_argument("--letters", type=int, default=2000)
    options = parser.parse_args()
    documents, schema = samples.synthetic(100), samples.SCHEMA
    if options.data:
        documents, schema = samples.corpus(options.data / "exect")
        documents = [document for document in documents if document.graph]
    with (
        tempfile.TemporaryDirectory() as scratch,
        server.label_studio(options) as theirs,
        running("gateway", "documents") as stack,
    ):
        # A first, small run lets each tool load its code.
        for count in (PAGE, options.letters):
            folder, repeated = Path(scratch) / str(count), islice(cycle(documents), count)
            letters = (replace(each, name=f"letter-{n}") for n, each in enumerate(repeated))
            formats.write("label-studio", letters, folder, schema)
            other = time_label_studio(theirs, folder, schema, count)
            ours = time_goldnote(stack, folder, schema, count)
        release = theirs.get("/api/version").json()["release"]
    print(f"{options.letters:,} letters; Label Studio {release}")
    print(f"{'':8}{'Goldnote':>12}{'Label Studio':>14}{'times as fast':>15}")
    for name in ("save", "open", "list", "import", "export"):
        mine, its = 1000 * ours[name], 1000 * other[name]
        print(f"{name:8}{mine:9.1f} ms{its:11.1f} ms{its / mine:15.1f}")


if __name__ == "__main__":
    main()
