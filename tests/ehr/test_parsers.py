import base64
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goldnote import formats
from goldnote.errors import GoldnoteError, TooLarge
from goldnote.formats import fhir, hl7
from goldnote_ehr.inbox.mllp import Frames
from tests.ehr.messages import (
    REPORT,
    attachment,
    bundle,
    diagnostic_report,
    document_reference,
    framed,
    mdm,
    oru,
    results,
)
from tests.formats.samples import pdf, shown

PDF = pdf(shown("Lungs clear."))
ESCAPES = {ord(mark): f"\\{code}\\" for mark, code in zip("|^&~\\", "FSTRE", strict=True)}
texts = st.lists(
    st.sampled_from([*"ab |^&~\\#\n", "😷", "e\u0301", "\\.br\\", "OBX|", "\u2028"])
).map(lambda pieces: f"A{''.join(pieces)}z")


def read(message):
    [item] = hl7.read_notes(hl7.parse(message.encode() if isinstance(message, str) else message))
    return item


def embedded(kind, *pieces):
    values = (f"^AP^{kind}^Base64^{base64.b64encode(piece).decode()}" for piece in pieces)
    return oru(obx=results("\n".join(values), "ED"))


@given(
    texts,
    st.sampled_from(["~", "\\.br\\", "\\X0D0A\\", "\n"]),
    st.sampled_from(["\r", "\n", "\r\n"]),
)
def test_any_text_survives_each_kind_of_line_break(text, line_break, segment_end):
    message = oru(obx=results(text.translate(ESCAPES).replace("\n", line_break), "FT"))
    assert read(message.replace("\r", segment_end)).text == text


@given(texts)
def test_any_text_survives_fhir(text):
    text = text.replace("\n", "\r\n")
    for resource in (document_reference("a", text), diagnostic_report("a", text)):
        assert [note.text for note in fhir.read_notes(resource)] == [text]


@pytest.mark.parametrize(
    ("message", "text"),
    [
        (
            oru("Saved to C:\\temp, 5\\10 & rising ^ fast"),
            "Saved to C:\\temp, 5\\10 & rising ^ fast",
        ),
        (oru("\\H\\IMPRESSION\\N\\: clear"), "IMPRESSION: clear"),
        (oru(obx=["OBX|1|TX|R||First\nsecond||||||F"]), "First\nsecond"),
        (oru("Ménière", charset="8859/1").encode("latin-1"), "Ménière"),
        (oru("Clear").replace("|", "#").replace("^", "$"), "Clear"),
        (embedded("PDF", PDF), "Lungs clear."),
        (embedded("PDF", PDF[:100], PDF[100:]), "Lungs clear."),
        (embedded("RTF", rb"{\rtf1 Lungs {\v hidden }clear.}"), "Lungs clear."),
        (oru(obx=results(r"{\E\rtf1 Lungs \E\b clear.}", "FT")), "Lungs clear."),
        (oru(obx=results("First.") + results("Wrong.", status="D")), "First."),
    ],
    ids=range(10),
)
def test_the_text_of_a_result(message, text):
    assert read(message).text == text


@pytest.mark.parametrize(
    ("message", "reason", "failed"),
    [
        (oru(obx=results("5.4", "NM")), "no narrative", False),
        (oru(obx=results("Not detected", "ST")), "no narrative", False),
        (mdm("T01", "D1"), "no OBX", False),
        (oru().replace("ORU^R01", "ADT^A01"), "neither ORU nor MDM", False),
        (embedded("PDF", PDF[:60]), "PDF", True),
        (oru(obx=results("^AP^PDF^Base64^*", "ED")), "not valid base64", True),
        (oru("x" * 2_000_001), "the limit is 2,000,000", True),
    ],
    ids=range(7),
)
def test_what_holds_no_note_says_why(message, reason, failed):
    item = read(message)
    assert reason in item.reason and item.failed == failed


@pytest.mark.parametrize(("kind", "start"), [("TX", ""), ("ED", "^TEXT^RTF^A^")])
def test_rtf_in_a_message_keeps_the_messages_own_characters(kind, start):
    message = oru(obx=results(start + r"{\rtf1\ansi Caf\'e9 size ≥ 5 µm}", kind))
    assert hl7.read_notes(hl7.parse(message.encode()))[0].text == "Café size ≥ 5 µm"


def test_a_scanned_page_of_an_attachment_is_not_dropped_in_silence():
    report = attachment(pdf(shown("Lungs clear."), "0 0 90 90 re f"), "application/pdf")
    message = oru(obx=results(f"^AP^PDF^Base64^{report['data']}", "ED"))
    for (note,) in (
        hl7.read_notes(hl7.parse(message.encode())),
        fhir.read_notes(diagnostic_report("a", presentedForm=[report])),
    ):
        assert note.text == "Lungs clear." and "page 2 has no text layer" in note.warning


def test_a_date_that_names_no_day_is_not_dropped_in_silence():
    (note,) = fhir.read_notes(diagnostic_report("a", effectiveDateTime="2026-03"))
    assert "date" not in note.metadata and "names no day" in note.warning


def test_too_many_segments_are_refused():
    with pytest.raises(TooLarge):
        read(oru() + "NTE|1\r" * 200_000)


@pytest.mark.parametrize(
    ("asked", "outcome", "code"),
    [
        ("", "accept", b"AA"),
        ("", "reject", b"AR"),
        ("|||AL|NE", "accept", b"CA"),
        ("|||ER|NE", "error", b"CR"),
        ("|||ER|NE", "accept", None),
    ],
)
def test_acknowledgement_modes(asked, outcome, code):
    answer = hl7.acknowledge(oru().replace("|2.5", "|2.5" + asked).encode(), outcome)
    assert (answer and answer.split(b"\r")[1].split(b"|")[1]) == code


edits = st.lists(
    st.tuples(
        st.integers(0, 500),
        st.integers(0, 12),
        st.binary(max_size=3) | st.sampled_from([b"|", b"^", b"\\X", b"\r", b"MSH|^~\\&|", b"ED"]),
    ),
    max_size=6,
)


@settings(max_examples=600)
@given(st.sampled_from([oru(), mdm("T10", "b", "x", "a"), embedded("RTF", b"{\\rtf1 a}")]), edits)
def test_damaged_hl7_is_read_or_refused_and_always_answered(message, edits):
    data = bytearray(message.encode())
    for at, length, put in edits:
        data[at % len(data) : at % len(data) + length] = put
    for raw in hl7.split(bytes(data)):
        with suppress(GoldnoteError):
            assert hl7.read_notes(hl7.parse(raw))
        assert (hl7.acknowledge(raw, "error", "a|b") or b"MSH").startswith(b"MSH")


values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(0, 9)
    | st.sampled_from(["", "#", "urn:x", "0001", "é"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["id", "url", "value", "reference", "data"]), inner)
    ),
    max_leaves=4,
)


@settings(max_examples=400)
@given(st.data())
def test_damaged_fhir_is_read_or_refused(data):
    person = {"resourceType": "Patient", "id": "p1", "birthDate": "1970-01-01"}
    resource = bundle(document_reference("a"), diagnostic_report("b"), person)
    places = [(resource, "entry")]
    for holder, key in places:
        if isinstance(inner := holder[key], dict | list):
            places += [(inner, k) for k in (inner if type(inner) is dict else range(len(inner)))]
    for index in data.draw(st.lists(st.integers(0, len(places) - 1), max_size=3)):
        holder, key = places[index]
        holder[key] = data.draw(values)
    with suppress(GoldnoteError):
        assert fhir.read_notes(resource)


@given(st.lists(st.integers(1, 400), max_size=8))
def test_frames_do_not_depend_on_how_the_stream_is_cut(sizes):
    messages = [oru(control=str(number)).encode() for number in range(3)]
    stream, frames, found = b"".join(map(framed, messages)), Frames(), []
    for size in [*sizes, len(stream)]:
        found += frames.feed(stream[:size])
        stream = stream[size:]
    assert found == messages


def test_a_saved_batch_gives_the_last_word_on_each_report():
    messages = [
        "FHS|^~\\&|RIS\r",
        oru(),
        oru("Corrected.", status="C"),
        oru("Gone.", "A2"),
        oru(accession="A2", obx=results("Gone.", status="W")),
        oru("Another patient.", mrn="P2"),
        oru("Broken.", "A3", charset="EBCDIC"),
        "FTS|1\r",
    ]
    items = list(formats.read("".join(messages).encode(), "feed.hl7"))
    documents = [item for item in items if isinstance(item, formats.Document)]
    assert [each.text for each in documents] == ["Corrected.", "Another patient."]
    assert len({each.name for each in documents}) == 2
    [problem] = [item for item in items if isinstance(item, formats.Problem)]
    assert str(problem).startswith("feed.hl7 line 28: MSH-18")


def test_saved_fhir_is_read_as_a_bundle_or_line_by_line():
    resources = [document_reference("a"), {"resourceType": "Patient"}, diagnostic_report("b")]
    lines = "\n".join([*map(json.dumps, resources), "{"])
    items = list(formats.read(lines.encode(), "export.ndjson"))
    assert [type(each).__name__ for each in items] == ["Document", "Skipped", "Document", "Problem"]
    whole = formats.read(json.dumps(bundle(*resources), indent=1).encode(), "bundle.json")
    assert [(each.name, each.text) for each in whole] == [
        ("DocumentReference/a", REPORT),
        ("DiagnosticReport/b", REPORT),
    ]


def test_an_oversized_frame_is_cut_and_refused_and_the_next_is_read():
    frames, following = Frames(), oru().encode()
    pieces = [b"\x0b" + following, *[b"x" * 2**22] * 10, b"\x1c\r" + framed(following)]
    large, small = (frame for piece in pieces for frame in frames.feed(piece))
    with pytest.raises(TooLarge, match="32 MiB"):
        hl7.parse(large)
    assert small == following
