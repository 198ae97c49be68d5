"""Our corpus formats against the libraries that define them, in both directions.

uv run --with spacy --with dkpro-cassis --with bioc python -m tests.benchmarks.format_libraries

With `--data DIR`, the brat corpora `exect` and `lct` in DIR are checked too.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

import cassis
import spacy
from bioc import biocjson, biocxml
from spacy.tokens import DocBin

from goldnote import formats
from goldnote.graph import Concept, Entity, Graph, Relation

TEXT = "😷 Me\u0301nie\u0300re,  no fever.\r\nTakes aspirin"
SAMPLE = formats.Document(
    "sample",
    TEXT,
    Graph(
        entities=[
            Entity(id="a", type="Disease", spans=[(2, 11)], attributes={"Severity": "mild"}),
            Entity(id="b", type="PERSON", spans=[(17, 22)], concepts=[Concept(code="D005334")]),
            Entity(id="c", type="Drug", spans=[(31, 38)]),
            Entity(id="d", type="Plan", spans=[(17, 38)]),
        ],
        relations=[Relation(id="r", type="treats", source="c", target="a")],
    ),
)


def marked(documents):
    return Counter(
        (document.text, entity.type, entity.start, entity.end)
        for document in documents
        for graph in document.graphs()
        for entity in graph.entities
    )


def through_spacy(ours, theirs):
    vocabulary, again = spacy.blank("en").vocab, DocBin()
    for file in ours.iterdir():
        for doc in DocBin().from_disk(file).get_docs(vocabulary):
            again.add(doc)
            assert {(e.start, e.end) for e in doc.ents} <= {
                (s.start, s.end) for s in doc.spans["sc"]
            }
            yield from ((doc.text, s.label_, s.start_char, s.end_char) for s in doc.spans["sc"])
    again.to_disk(theirs / "corpus.spacy")


def through_cassis(ours, theirs):
    types = cassis.load_typesystem(ours / "TypeSystem.xml")
    types.to_xml(theirs / "TypeSystem.xml")
    for number, file in enumerate(ours.rglob("*.xmi")):
        cas = cassis.load_cas_from_xmi(file, types)
        cas.to_xmi(theirs / f"{number}.xmi")
        yield from (
            (cas.sofa_string, e.label, e.begin, e.end) for e in cas.select("webanno.custom.Entity")
        )


def through_bioc(library, name):
    def through(ours, theirs):
        with (ours / "corpus.bioc.xml").open("rb") as file:
            collection = biocxml.load(file)
        (theirs / name).write_text(library.dumps(collection), newline="")
        for passage in (passage for doc in collection.documents for passage in doc.passages):
            for found in passage.annotations:
                span = found.total_span
                yield passage.text, found.infons["type"], span.offset, span.end

    return through


CHECKS = [
    ("spacy", f"spaCy {spacy.__version__}", through_spacy),
    ("xmi", "dkpro-cassis", through_cassis),
    ("bioc", "bioc, XML", through_bioc(biocxml, "corpus.xml")),
    ("bioc", "bioc, JSON", through_bioc(biocjson, "corpus.json")),
]


def documents_in(path):
    return [item for item in formats.read(path) if isinstance(item, formats.Document)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    data = parser.parse_args().data
    corpora = {name: documents_in(data / name) for name in ("exect", "lct") if data}
    failed = False
    for name, documents in {"sample": [SAMPLE], **corpora}.items():
        expected = marked(documents)
        for format, library, through in CHECKS:
            with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
                formats.write(format, documents, Path(ours))
                seen = Counter(through(Path(ours), Path(theirs)))
                back = marked(documents_in(Path(theirs)))
            failed |= not seen == back == expected
            print(
                f"{name:7} {library:14} of {expected.total()} entities it reads "
                f"{(seen & expected).total()}; we read back {(back & expected).total()}"
            )
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
