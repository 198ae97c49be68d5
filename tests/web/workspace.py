"""The workspace as an annotator sees it, and a small project to open in it."""

from playwright.sync_api import expect

from goldnote.api.documents_projects import Example, Guidelines, ProjectSettings, ProjectUpdate
from goldnote.graph import Entity
from goldnote.schema import Schema
from tests.support.stack import unique

LETTER = "She has focal seizures and left arm pain.\nShe takes lamotrigine 50 mg for the seizures."
SCHEMA = Schema.model_validate(
    {
        "entities": [
            {"name": "Problem", "abstract": True},
            {
                "name": "Symptom",
                "parent": "Problem",
                "attributes": [
                    {"name": "Severity", "values": ["mild", "severe"]},
                    {"name": "Negated", "kind": "flag"},
                ],
            },
            {"name": "Drug", "attributes": [{"name": "Dose", "kind": "number"}]},
            {"name": "Anatomy"},
        ],
        "relations": [
            {"name": "treats", "ends": [{"sources": ["Drug"], "targets": ["Problem"]}]},
            {"name": "causes", "ends": [{"sources": ["Drug"], "targets": ["Symptom"]}]},
            {"name": "located_at", "ends": [{"sources": ["Symptom"], "targets": ["Anatomy"]}]},
        ],
        "sections": [{"name": "Plan"}],
        "labels": [{"name": "Controlled", "kind": "flag"}],
    }
)
GUIDELINES = Guidelines(
    types={"Symptom": "Mark what the patient **feels**."},
    examples=[Example(type="Symptom", text="A dull headache", spans=[(7, 15)])],
)
# The boxes on screen of the first and last character of a phrase, which may run over a line's end.
_BOXES = """([phrase, nth]) => {
  const nodes = [...document.querySelectorAll(".workspace .words")].map((one) => one.firstChild);
  const units = nodes.flatMap((node) => Array.from({ length: node.length }, (_, i) => [node, i]));
  const text = nodes.map((node) => node.data).join("");
  let at = -1;
  for (let i = 0; i <= nth; i++) at = text.indexOf(phrase, at + 1);
  return [units[at], units[at + phrase.length - 1]].map(([node, i]) => {
    const range = new Range();
    range.setStart(node, i);
    range.setEnd(node, i + 1);
    return range.getBoundingClientRect().toJSON();
  });
}"""


def entity(words, kind, text=LETTER, **rest):
    start = text.index(words)
    return Entity(**{"id": words, "type": kind, "spans": [(start, start + len(words))]} | rest)


def long_letter():
    """500,000 characters, and 5,000 entities on them."""
    line = "No fever or cough today, and the wound looks clean. " * 2
    text = (line[:99] + "\n") * 4999 + line[:91] + " Goodbye."
    starts = range(3, len(text), 100)
    return text, [Entity(id=str(at), type="Symptom", spans=[(at, at + 5)]) for at in starts]


def new_project(client, *texts, schema=SCHEMA, guidelines=GUIDELINES, suggestions=False):
    """Its name, and the ids of its documents."""
    name = client.projects.create(unique(), schema, guidelines=guidelines).name
    # Once another test has started the service, a model would learn and suggest at any moment.
    client.projects.update(name, ProjectUpdate(settings=ProjectSettings(suggestions=suggestions)))
    texts = enumerate(texts or [LETTER], 1)
    return name, [client.documents.add(name, f"letter {n}", text).id for n, text in texts]


class Workspace:
    def __init__(self, page, client, project, document):
        self.page, self.client, self.project, self.document = page, client, project, document
        self.left = page.get_by_role("complementary", name="Schema and details")
        self.right = page.get_by_role("complementary", name="Annotations")
        self.mark = page.locator(".save-mark")
        self.dialog = page.get_by_role("dialog")

    @classmethod
    def open(cls, visit, client, project, document, query=""):
        page = visit(client, f"/projects/{project}/documents/{document}{query}")
        return cls(page, client, project, document).shows(document)

    def shows(self, document):
        self.document = document
        self.page.locator(f"[data-document='{document}'] .words").first.wait_for()
        self.page.evaluate("document.fonts.ready")
        return self

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def letters(self, phrase, nth=0):
        return self.page.evaluate(_BOXES, [phrase, nth])

    def ends(self, phrase, nth=0):
        """The points just inside a phrase's start and end."""
        first, last = self.letters(phrase, nth)
        return (first["left"] + 1, first["top"] + 9), (last["right"] - 1, last["top"] + 9)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()

    def select(self, phrase, nth=0):
        self.drag(*self.ends(phrase, nth))

    def find(self, phrase):
        self.press("/")
        self.page.get_by_label("Find and select").fill(phrase)
        self.press("Enter")

    def tag(self, label):
        return self.page.locator(".sheet .tag", has_text=label)

    def centre(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def layer(self, owner="me"):
        """What the server holds, once the screen says that all is saved."""
        expect(self.mark).to_have_text("Saved")
        return self.client.layers.get(self.project, self.document, owner)

    def move_boundary(self, edge, to):
        x, y = self.centre(self.page.locator(f".handle[data-edge='{edge}']").nth(-edge))
        self.drag((x, y + 11), to)

    def marked(self):
        return sorted((one.type, one.text) for one in self.layer().entities)
