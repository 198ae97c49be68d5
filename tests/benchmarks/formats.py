"""What a round trip through each format keeps of real corpora, and how fast letters are read.

python -m tests.benchmarks.formats --data DIR

DIR holds `exect`, `lct`, `brat/examples`, `brat/configurations`, `markup-demo` and `ncbi`.
"""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path

from goldnote import formats
from tests.formats import standoff


def documents(path):
    items = list(formats.read(path))
    assert not [item for item in items if isinstance(item, formats.Problem)], path
    # NCBI's training file has one abstract twice.
    return [*{item.name: item for item in items if isinstance(item, formats.Document)}.values()]


def schema_of(folder):
    return formats.read_schema((folder / "annotation.conf").read_bytes())


def annotations(document):
    return {item.id: item for graph in document.graphs() for item in graph.annotations()}


def brat_round_trip(folder):
    """Compare the export with the original files, line by line, through a second reader."""
    read = documents(folder)
    lines, lost, moved = 0, Counter(), 0
    with tempfile.TemporaryDirectory() as out:
        losses = formats.write("brat", read, Path(out), schema_of(folder))
        for document in read:
            before, after = folder / document.name, Path(out) / document.name
            text, ann = (Path(f"{after}{end}").read_bytes().decode() for end in (".txt", ".ann"))
            assert text == Path(f"{before}.txt").read_bytes().decode("utf-8-sig")
            standoff.check(text, ann)
            files = [Path(f"{before}{end}") for end in (".ann", ".a1", ".a2")]
            original = "\n".join(f.read_bytes().decode("utf-8-sig") for f in files if f.exists())
            old, new = standoff.facts(original), standoff.facts(ann)
            kept = {fact[:3] for fact in new if fact[0] == "T"}
            lines += old.total()
            for fact in old - new:
                if fact[:3] in kept:
                    moved += 1
                else:
                    lost[fact[0]] += 1
        back = {document.name: annotations(document) for document in documents(Path(out))}
        same = sum(back[document.name] == annotations(document) for document in read)
    print(
        f"{folder.name:24} {len(read):4} documents {lines:7} lines, lost {dict(lost) or 0}, "
        f"other offsets {moved}, {same} read back equal, reported {dict(losses) or 'nothing'}"
    )


def configurations(data):
    files = [*data.glob("brat/configurations/*/annotation.conf"), *data.glob("markup-demo/*.conf")]
    stable = 0
    for file in files:
        schema = formats.read_schema(file.read_bytes(), str(file))
        again = formats.read_schema(formats.write_brat_configuration(schema))
        stable += [type.name for type in again.entities] == [type.name for type in schema.entities]
    print(
        f"{len(files)} configurations load; {stable} keep their types when written and read again"
    )


def every_format(name, read, schema):
    def count(found):
        graphs = [graph for document in found for graph in document.graphs()]
        entities = [entity for graph in graphs for entity in graph.entities]
        return {
            "entities": len(entities),
            "attributes": sum(len(entity.attributes) for entity in entities),
            "concepts": sum(len(entity.concepts) for entity in entities),
            "relations": sum(len(graph.relations) for graph in graphs),
        }

    print(f"{name:18}", count(read))
    for format in formats.WRITABLE:
        with tempfile.TemporaryDirectory() as out:
            losses = formats.write(format, read, Path(out), schema)
            print(f"  {format:16}", count(documents(Path(out))), dict(losses))


def speed(folder, letters=10_000):
    with formats.scan(folder) as found:
        start, count = time.process_time(), 0
        while count < letters:
            items = (item for source in found for item in formats.read_source(source))
            count += sum(isinstance(item, formats.Document) for item in items)
    seconds = (time.process_time() - start) * letters / count
    print(f"{letters:,} annotated letters are read in {seconds:.1f} s of one core")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    examples = sorted(file.parent for file in (data / "brat/examples").rglob("annotation.conf"))
    for folder in [data / "exect", data / "lct", *examples]:
        brat_round_trip(folder)
    configurations(data)
    for name in ("exect", "lct"):
        every_format(name, documents(data / name), schema_of(data / name))
    every_format("ncbi", documents(data / "ncbi"), None)
    speed(data / "exect")


if __name__ == "__main__":
    main()
