"""Office and hospital files give the text that their reader sees."""

import base64

import pytest

from goldnote.formats.files import attached
from tests.formats.samples import cda, dataset, dicom, docx, one, pdf, refusal, shown

PERSON = {"sex": "female", "age": 63}


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def test_word_keeps_paragraphs_and_cells_apart_and_drops_hidden_and_deleted_text():
    cells = "".join(f"<w:tc><w:p>{run(cell)}</w:p></w:tc>" for cell in ("Dose", "5 mg"))
    body = f"""<w:p>{run("No ")}<w:del>{run("old ")}</w:del><w:ins>{run("fever")}</w:ins>
      {run("x", "<w:vanish/>")}{run("y", "<w:strike/>")}{run("z", '<w:rStyle w:val="H"/>')}
      {run(" 😷", '<w:vanish w:val="0"/>')}</w:p><w:tbl><w:tr>{cells}</w:tr></w:tbl>
      <w:p>{run("4×10")}{run("9", '<w:vertAlign w:val="superscript"/>')}</w:p>"""
    style = '<w:style w:styleId="H"><w:rPr><w:vanish/></w:rPr></w:style>'
    assert one(docx(body, styles=style), "a.DOCX").text == "No fever 😷\nDose\t5 mg\n4×10⁹"


def test_rtf_drops_hidden_text_and_reads_its_own_code_pages():
    rtf = rb"""{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}}{\*\generator X;}
M\'e9ni\u232?re {\v hidden}{\deleted gone}\strike old\strike0 \u-10179?\u-8649?\par
\trowd Dose\cell 5 {\f1 m}g\cell\row End \{1\}}"""
    assert one(rtf, "a.rtf").text == "Ménière 😷\nDose\t5 µg\nEnd {1}"
    assert one(rtf, "a.doc").text.startswith("Ménière")


def test_html_drops_what_a_browser_hides():
    html = """<html><head><title>T</title><style>.h {display: none}</style></head><body>
    <p>No <del>old</del><b>fe</b>ver<span hidden>a</span><span class="h">b</span></p>
    <script>c</script>
    <div style="DISPLAY:none">d</div><table><tr><td>Dose</td><td>5 &lt; 6</td></tr></table>x<br>y"""
    assert one(html, "a.html").text == "No fever\nDose\t5 < 6\nx\ny"
    assert one('<meta charset="windows-1252"><p>é'.encode("cp1252"), "a.htm").text == "é"


def test_html_is_decoded_as_a_browser_does():
    page = '<meta charset="ISO-8859-1"><p>Crohn’s – 5 µg'
    for content in (page.encode("cp1252"), page.encode("utf-8-sig")):
        assert one(content, "a.html").text == "Crohn’s – 5 µg"


def test_pdf_keeps_lines_paragraphs_and_cells_apart():
    page = (
        shown("No fever.") + shown("Well.", y=688) + shown("Dose", y=650) + shown("5 mg", 300, 650)
    )
    document = one(pdf(page, "0 0 90 90 re f"), "a.pdf")
    assert document.text == "No fever.\nWell.\n\nDose\t5 mg"
    assert [str(w) for w in document.warnings] == [
        "a.pdf: page 2 has no text layer, and is left out."
    ]


def test_cda_gives_its_narrative_and_header():
    section = """<structuredBody><component><section><title>Plan</title><text>
      <paragraph>Start <content revised="delete">old</content>aspirin.</paragraph>
      <table><tbody><tr><td>Dose</td><td>75 mg</td></tr></tbody></table></text>
      <entry><act><text>coded</text></act></entry></section></component></structuredBody>"""
    document = one(cda(section), "a.xml")
    assert (document.name, document.text) == ("n-7", "Plan\nStart aspirin.\nDose\t75 mg")
    assert (
        document.metadata
        == {"patient": "p-1", "kind": "Consult note", "date": "2024-03-02"} | PERSON
    )


def test_cda_and_dicom_can_wrap_a_pdf():
    report = pdf(shown("No fever."), "0 0 90 90 re f")
    encoded = base64.b64encode(report).decode()
    body = f'<text mediaType="application/pdf" representation="B64">{encoded}</text>'
    wrapped = dicom(EncapsulatedDocument=report, MIMETypeOfEncapsulatedDocument="application/pdf")
    for document in (one(cda(f"<nonXMLBody>{body}</nonXMLBody>"), "a.xml"), one(wrapped, "a.dcm")):
        assert document.text == "No fever."
        assert "page 2 has no text layer" in document.warnings[0].cause


def test_a_dicom_report_is_found_with_no_extension():
    def item(kind, name, **more):
        return dataset(ValueType=kind, ConceptNameCodeSequence=[dataset(CodeMeaning=name)], **more)

    size = dataset(NumericValue="4", MeasurementUnitsCodeSequence=[dataset(CodeValue="mm")])
    findings = [
        item("TEXT", "Finding", TextValue="A nodule."),
        item("NUM", "Size", MeasuredValueSequence=[size]),
    ]
    content = [item("CONTAINER", "Findings", ContentSequence=findings)]
    person = {"PatientID": "p", "PatientSex": "F", "PatientBirthDate": "19600615"}
    document = one(dicom(**person, StudyDate="20240302", ContentSequence=content), "IM0001")
    assert document.text == "Findings\nA nodule.\nSize: 4 mm"
    assert document.metadata == {"patient": "p", "date": "2024-03-02"} | PERSON


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
OFFICE = b"\xd0\xcf\x11\xe0"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", pdf("0 0 90 90 re f"), "a scan with no text layer"),
        ("locked.pdf", pdf(shown("x"), trailer=LOCK), "encrypted"),
        ("locked.docx", OFFICE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("old.doc", OFFICE, "old .doc format"),
        ("old.xls", OFFICE, "old .xls"),
        ("cut.rtf", rb"{\rtf1 a", "cut short"),
        ("image.dcm", dicom(Modality="CT"), "holds no structured report"),
        ("latin.txt", b"a\n\xe9", "line 2: the text is not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_with_no_readable_text_is_refused_by_name(name, content, cause):
    message = refusal(content, name)
    assert message.startswith(name) and cause in message


def test_an_attachment_is_read_by_its_media_type():
    assert attached(b"\xe9", "text/plain; charset=ISO-8859-1").text == "é"
    assert attached(b"<p>a</p><p>b</p>", "Text/HTML").text == "a\nb"
    assert attached("{\\rtf1 \\'e9 ≥ 5}".encode(), "text/rtf; charset=utf-8").text == "é ≥ 5"
