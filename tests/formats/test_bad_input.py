"""Reading never raises, never quotes the text, and refuses quickly what is too large or deep."""

import io
import json
import random
import tarfile

import pytest
from hypothesis import find

from goldnote import formats, graph, limits
from goldnote.formats import json_stream
from tests.formats import samples
from tests.formats.samples import cda, docx, one, read, refusal, zipped

LAUGHS = '<!DOCTYPE r [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>'
DEEP = 100_000


def kinds(items):
    return {item.file: type(item).__name__ for item in items}


def test_a_folder_gives_every_good_file_and_skips_unrelated_ones(tmp_path):
    files = {
        "sub/a.b.txt": "No fever",
        "sub/a.b.ann": "T1\tSymptom 3 8\tfever\n",
        "orphan.ann": "T1\tSymptom 3 8\tfever\n",
        "broken.pdf": "%PDF-1.4",
        "annotation.conf": "[entities]\nSymptom",
        "package.json": '{\n"version": 1\n}',
        "patients.csv": "id,age\n1,2\n",
        "photo.png": "\0",
        ".git/b.txt": "hidden",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    (tmp_path / "sub/loop").symlink_to(tmp_path)

    items = list(formats.read(tmp_path))
    assert [item.name for item in items if isinstance(item, formats.Document)] == ["sub/a.b"]
    failed = sorted(item.file for item in items if isinstance(item, formats.Problem))
    assert failed == ["broken.pdf", "orphan.ann"]
    assert kinds(read(zipped(files), "a.zip")) == kinds(items)


def test_an_archive_cannot_name_anything_outside_itself():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        entry, link = tarfile.TarInfo("../../a.txt"), tarfile.TarInfo("b.txt")
        entry.size, link.type, link.linkname = 5, tarfile.SYMTYPE, "../elsewhere.txt"
        tar.addfile(entry, io.BytesIO(b"Well."))
        tar.addfile(link)
    assert one(buffer.getvalue(), "a.tar.gz").name == "a"


def test_archives_have_limits_on_depth_and_size(monkeypatch):
    nested = zipped({"a.txt": "Well."})
    for _ in range(3):
        assert one(nested, "a.zip").text == "Well."
        nested = zipped({"a.zip": nested})
    assert "archives nest more than 3 deep" in refusal(nested, "a.zip")
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    assert "unpacks to more than the limit" in refusal(zipped({"a.txt": "a" * 1001}), "a.zip")


TOO_MANY = "".join(f"T{n}\tX 0 1\ta\n" for n in range(limits.LAYER_ANNOTATIONS + 1))
REFUSED = {
    "entities.xml": (LAUGHS.encode() + cda("&b;"), "declares XML entities"),
    "entities.xmi": ((LAUGHS + "<r>&b;</r>").encode("utf-16"), "declares XML entities"),
    "entities.bioc": (LAUGHS + "<collection>&b;</collection>", "declares XML entities"),
    "wide.bioc": ((LAUGHS + "<collection><document/></collection>").encode("utf-16"), "entities"),
    "entities.docx": (
        zipped({"word/document.xml": LAUGHS + "<r>&b;</r>"}),
        "declares XML entities",
    ),
    "deep.xml": (cda("<a>" * DEEP + "</a>" * DEEP), "nested too deeply"),
    "deep.docx": (docx("<w:p>" * 1500 + "</w:p>" * 1500), "nested too deeply"),
    "deep.html": ("<div>" * DEEP + "a", "nested too deeply"),
    "deep.rtf": (r"{\rtf1" + "{" * DEEP, "nest more than 1,000 deep"),
    "deep.jsonl": ('{"text": "a", "x": ' + "[" * DEEP + "]" * DEEP + "}", "depth"),
    "deep.json": ('[{"text": "a", "x": ' + "[" * DEEP + "]" * DEEP + "}]", "nest"),
    "surrogate.jsonl": ('{"text": "\\ud83d"}', "surrogate"),
    "long.txt": ("a" * (limits.DOCUMENT_CHARACTERS + 1), "the limit is 2,000,000"),
    "many.zip": (zipped({"a.txt": "a", "a.ann": TOO_MANY}), "the limit is 50,000"),
    "far.json": ('{"documents": [{"passages": [{"offset": 1e12, "text": "a"}]}]}', "starts past"),
    "cut.zip": (zipped({"a.txt": "a"})[:40], "not a valid archive"),
    "cut.json": ('[{"text": "a', "cut short"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_malformed_oversized_and_deep_input_is_refused_with_its_cause(name):
    content, cause = REFUSED[name]
    assert cause in refusal(content, name)


@pytest.mark.parametrize("chunk", [1, 2, 3, 7])
def test_json_reads_the_same_wherever_its_chunks_end(monkeypatch, chunk):
    monkeypatch.setattr(json_stream, "_CHUNK", chunk)
    documents = [{"id": text, "passages": [{"text": text}]} for text in ('[{\\"😷', "b")]
    collection = {"version": -12.5e-30, "documents": documents, "last": 100}
    content = json.dumps([collection, {"documents": []}], indent=1)
    assert [document.text for document in read(content, "a.json")] == ['[{\\"😷', "b"]


def test_records_before_the_damage_are_kept_and_its_line_is_named():
    good, bad = read('[\n{"text": "a"},\n{"text": "b",}\n]', "a.json")
    assert good.text == "a" and str(bad).startswith("a.json line 3: it is not valid JSON")
    assert "more follows" in str(read('[{"text": "a"}] [{"text": "b"}]', "a.json")[1])


def test_an_external_entity_is_never_read(tmp_path):
    (tmp_path / "secret").write_text("SECRET")
    doctype = f'<!DOCTYPE r [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    assert "entities" in refusal(
        doctype.encode() + cda("<section><text>&x;</text></section>"), "a.xml"
    )


def specimens():
    document = find(
        samples.documents(), lambda d: d.graph.relations and d.graph.entities[0].concepts
    )
    document.text += " Marmaduke"
    for format in formats.WRITABLE:
        yield format, samples.written(format, [document])[0]
    yield (
        "rtf",
        {"a.rtf": rb"{\rtf1\ansicpg1252{\fonttbl{\f0 A;}}\uc1\u233?\'e9{\v a}Marmaduke\cell\par}"},
    )
    yield (
        "html",
        {"a.html": b"<style>.a{display:none}</style><table><tr><td>Marmaduke<td class=a>b"},
    )
    yield "cda", {"a.xml": cda("<section><title>A</title><text>Marmaduke</text></section>")}
    yield "table", {"a.csv": b'id;text;date\r\n1;"Marmaduke ""a""";13/03/2024\r\n'}


SPECIMENS = dict(specimens())
PIECES = [
    b"",
    b"\t",
    b"\n",
    b'"',
    b"{",
    b"}",
    b"<",
    b"-1",
    b"999999999999",
    b"\xff",
    b"null",
    b"[]",
]


def mutated(data, rng):
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randint(0, len(data)), rng.randint(0, len(data))
        piece = rng.choice([*PIECES, data[other : other + 20]])
        data = data[:at] + piece + data[at + rng.choice([0, 1, 1, 5, 40]) :]
    return data


@pytest.mark.parametrize("format", SPECIMENS)
def test_damaged_files_give_sound_documents_or_problems_that_quote_nothing(format):
    rng, files = random.Random(format), SPECIMENS[format]
    for _ in range(400):
        name = rng.choice(sorted(files))
        for item in read(zipped(files | {name: mutated(files[name], rng)}), "a.zip"):
            if isinstance(item, formats.Document):
                for layer in item.graphs():
                    graph.check(layer, len(item.text))
                    assert all(e.text == graph.quote(item.text, e.spans) for e in layer.entities)
            else:
                assert "Marmaduke" not in item.cause
