"""Documents to write and read back, and files in each format built by hand."""

import io
import zipfile

import pydicom
from hypothesis import strategies as st

from goldnote import formats
from goldnote.graph import Concept, Entity, Graph, Relation, Section, quote

# Each of these has moved offsets or lost text in some annotation tool.
WORDS = ["fever", "😷", "Me\u0301nie\u0300re", "=1+1", "<b>&amp;", '"a,b"', "5.5", "x-ray", "熱"]
GAPS = [" ", "  ", "\r\n", "\n", "\t", ". ", "\n\n"]
TYPES = ["Drug", "OBS-DP", "Dose_2"]


def read(content, name="", **options):
    data = content.encode() if isinstance(content, str) else content
    return list(formats.read(data, name, formats.Options(**options)))


def one(content, name="", **options):
    (item,) = read(content, name, **options)
    assert isinstance(item, formats.Document), item
    return item


def refusal(content, name="", **options):
    (item,) = read(content, name, **options)
    assert isinstance(item, formats.Problem), item
    return str(item)


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def written(format, documents, schema=None):
    """The files of an export by name, and its losses."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        losses = formats.write(format, documents, archive, schema)
    with zipfile.ZipFile(buffer) as archive:
        return {name: archive.read(name) for name in archive.namelist()}, losses


def documents_in(files, **options):
    items = read(zipped(files), "export.zip", **options)
    assert not [item for item in items if isinstance(item, formats.Problem)]
    return [item for item in items if isinstance(item, formats.Document)]


@st.composite
def documents(draw):
    """A document whose entities lie on whole words, and may nest, overlap or share a span."""
    text, words = "", []
    for word in draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8)):
        text += draw(st.sampled_from(GAPS)) if words else ""
        words.append((len(text), len(text) + len(word)))
        text += word
    text += draw(st.sampled_from(["", ".\r\n", " "]))
    word, phrase = st.integers(0, len(words) - 1), st.sampled_from([*WORDS, "two words"])
    values = st.one_of(phrase, st.just(True), st.just(["mild", "😷"]))
    concept = st.builds(Concept, ontology=st.just("mesh"), code=st.just("D005334"), term=phrase)
    graph = Graph()
    for number in range(draw(st.integers(1, 4))):
        first, last = sorted([draw(word), draw(word)])
        spans = [(words[first][0], words[last][1])]
        if last > first + 1 and draw(st.integers(0, 3)) == 0:
            spans = [words[first], words[last]]
        entity = Entity(id=f"e{number}", type=draw(st.sampled_from(TYPES)), spans=spans)
        entity.text, entity.note = quote(text, spans), draw(st.none() | phrase)
        entity.attributes = draw(st.dictionaries(st.sampled_from(["Severity", "type"]), values))
        entity.concepts = draw(st.lists(concept, max_size=1))
        graph.entities.append(entity)
    ends = st.sampled_from([entity.id for entity in graph.entities])
    for number in range(draw(st.integers(0, 2))):
        link = Relation(id=f"r{number}", type="treats", source=draw(ends), target=draw(ends))
        link.attributes = draw(st.dictionaries(st.just("Certain"), values))
        graph.relations.append(link)
    if draw(st.booleans()):
        graph.sections = [Section(type="Findings", span=(0, words[-1][1]))]
    graph.labels = draw(st.dictionaries(st.just("effusion"), values))
    metadata = draw(st.dictionaries(st.just("patient"), phrase))
    return formats.Document("letter", text, graph, metadata)


def docx(body, **parts):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    files = {f"word/{name}.xml": f"<w:{name} {space}>{x}</w:{name}>" for name, x in parts.items()}
    main = f"<w:document {space}><w:body>{body}</w:body></w:document>"
    return zipped({"word/document.xml": main, **files})


def pdf(*pages, trailer=""):
    """Each page is a content stream, with Helvetica as /F."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for content in pages:
        page = f"/Parent 2 0 R/MediaBox[0 0 600 800]/Resources{font}"
        objects.append(f"<</Type/Page{page}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    file, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(file)}"
    return f"{file}{table}{end}\n%%EOF".encode()


def shown(text, x=50, y=700):
    return f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n"


def dataset(**values):
    item = pydicom.Dataset()
    for name, value in values.items():
        setattr(item, name, value)
    return item


def dicom(**values):
    report = dataset(SOPClassUID="1.2.840.10008.5.1.4.1.1.88.11", SOPInstanceUID="1.2.3", **values)
    report.file_meta = pydicom.dataset.FileMetaDataset()
    report.file_meta.TransferSyntaxUID = pydicom.uid.ExplicitVRLittleEndian
    buffer = io.BytesIO()
    report.save_as(buffer, enforce_file_format=True)
    return buffer.getvalue()


def cda(body):
    return f"""<ClinicalDocument xmlns="urn:hl7-org:v3"><id root="1.2" extension="n-7"/>
    <code displayName="Consult note"/><effectiveTime value="20240302103000-0500"/>
    <recordTarget><patientRole><id root="1.3" extension="p-1"/><patient>
    <administrativeGenderCode code="F"/><birthTime value="19600615"/></patient>
    </patientRole></recordTarget>
    <component>{body}</component></ClinicalDocument>""".encode()
