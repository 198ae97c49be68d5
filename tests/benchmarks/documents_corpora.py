"""Import and export real brat corpora through the server, and count what does not come back.

    python -m tests.benchmarks.documents_corpora --data DIR

DIR holds exect/, lct/ and brat/examples/. The .ann files are compared line by line, by code that
shares nothing with the brat reader. Each corpus then goes through JSON Lines and back.
"""

import argparse
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from goldnote import formats
from tests.support.stack import running


def statements(path):
    """What a standoff file says, whatever its order and the ids of its attributes and notes."""
    said, spans = Counter(), {}
    for line in path.read_text("utf-8-sig").splitlines() if path.exists() else ():
        id, *fields = line.split() or [""]
        if id.startswith("T"):
            spans[id] = re.match(r"\S+\s+\S+ ([\d ;]+)", line)[1].strip()
            said[id, fields[0]] += 1
        elif id.startswith("E"):
            # brat numbers a repeated role: Theme, Theme2.
            said[id, fields[0], *sorted(re.sub(r"\d+:", ":", each) for each in fields[1:])] += 1
        elif id == "*":
            said.update(("*", fields[0], member) for member in set(fields[1:]))
        elif id:
            said[id[0].replace("M", "A"), *fields] = 1
    return said, spans


def compare(source, out):
    counts = Counter()
    for text in source.rglob("*.txt"):
        copy = out / text.relative_to(source)
        counts["texts changed"] += (
            text.read_bytes().removeprefix(b"\xef\xbb\xbf") != copy.read_bytes()
        )
        ours, our_spans = statements(text.with_suffix(".ann"))
        theirs, their_spans = statements(copy.with_suffix(".ann"))
        counts["statements"] += len(ours)
        counts["lost"] += len(ours.keys() - theirs.keys())
        counts["added"] += len(theirs.keys() - ours.keys())
        counts["spans moved"] += sum(their_spans.get(id) != at for id, at in our_spans.items())
    return counts


def graphs(client, project):
    parts = {"entities", "relations", "sections", "labels"}
    return {
        each.name: (each.text, [layer.model_dump(include=parts) for layer in each.layers])
        for each in client.documents.corpus(project)
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    examples = sorted(each.parent for each in (data / "brat/examples").rglob("annotation.conf"))
    faults = 0
    with running("gateway", "documents") as stack, tempfile.TemporaryDirectory() as folder:
        client = stack.client
        for source in (data / "exect", data / "lct", *examples):
            name, out = source.name, Path(folder, source.name)
            schema = formats.read_schema((source / "annotation.conf").read_bytes())
            for project in (name, f"{name}-copy"):
                client.projects.create(project, schema)
            report = client.documents.import_files(name, source)
            losses = client.documents.export(name, "brat", out / "brat").losses
            client.documents.export(name, "jsonl", out / "jsonl")
            client.documents.import_files(f"{name}-copy", out / "jsonl")
            same = graphs(client, name) == graphs(client, f"{name}-copy")
            counts = compare(source, out / "brat")
            counts["moves reported"] = sum("moved" in each.cause for each in report.warnings)
            print(
                f"{name}: {report.documents} documents, {report.failed} refused,",
                dict(counts),
                end=" ",
            )
            print("reported losses:", losses, "JSON Lines:", "identical" if same else "DIFFERS")
            faults += report.failed + counts["lost"] + counts["texts changed"] + (not same)
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
