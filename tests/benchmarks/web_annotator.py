"""Does on the real screen what `web_plan` counts, and checks that the gold is reached."""

from collections import Counter

from playwright.sync_api import expect

from goldnote.graph import fold
from tests.benchmarks.web_plan import code, differences, pair

# The point just inside the character that starts, or ends, at an offset.
_POINT = """([offset, edge]) => {
  const lines = [...document.querySelectorAll(".workspace .words")];
  const line = lines.findLast((one) => one.dataset.start <= offset - edge);
  const at = [...line.textContent].slice(0, offset - edge - line.dataset.start).join("").length;
  const range = new Range();
  range.setStart(line.firstChild, at);
  range.setEnd(line.firstChild, at + 1);
  const box = range.getBoundingClientRect();
  return [edge ? box.right - 1 : box.left + 1, box.top + 7];
}"""
_CHOSEN = "document.querySelector('.mark[data-active][data-suggested]')?.dataset.id"


class Annotator:
    def __init__(self, desk, schema):
        self.desk, self.page = desk, desk.page
        self.keys = {each.name: str(at % 10) for at, each in enumerate(schema.entities, 1)}
        self.actions = Counter()

    def annotate(self, suggestions, gold):
        offered, pairs = {one.id: one for one in suggestions}, pair(suggestions, gold)
        if offered:
            self.page.locator(".mark[data-suggested]").first.wait_for(state="attached")
        while offered:
            if not (chosen := self.page.evaluate(_CHOSEN)):
                self.press("s", "next")
                continue
            have, want = offered.pop(chosen), pairs.get(chosen)
            if not want:
                self.press("r", "reject")
            elif differences(have, want):
                self.correct(have, want)
            else:
                self.press("a", "accept")
        for want in gold:
            if all(want is not one for one in pairs.values()):
                self.draw(want)
        layer = self.desk.layer().entities
        assert len(layer) == len(gold)
        assert all(any(not differences(have, want) for have in layer) for want in gold)
        self.press("Control+Enter", "finish")

    def draw(self, want):
        known = {entity.id for entity in self.desk.layer().entities}
        self.exactly(self.desk.drag, self.point(want.start, 0), self.point(want.end, 1))
        self.actions["select"] += 1
        self.press(self.keys[want.type], "type")
        [new] = (entity for entity in self.desk.layer().entities if entity.id not in known)
        self.correct(new, want)

    def correct(self, have, want):
        for _ in range(40):
            if not (found := differences(have, want)):
                return
            kind, which = found[0]
            getattr(self, f"set_{kind}")(want, which)
            self.actions[kind] += 1
            have = next(one for one in self.desk.layer().entities if one.id == have.id)
        raise AssertionError(f"{found} of {want.id} cannot be corrected")

    def set_type(self, want, _):
        self.page.keyboard.press(self.keys[want.type])

    def set_boundary(self, want, edge):
        self.exactly(self.desk.move_boundary, edge, self.point(want.spans[0][edge], edge))

    def set_attribute(self, want, name):
        field = self.desk.left.locator(".field", has=self.page.locator(f"> label[title='{name}']"))
        value, chips = want.attributes.get(name), field.locator(".chips label")
        listed = [fold(text) for text in chips.all_inner_texts()]
        if listed and value is None:
            field.locator(":checked").click()
        elif fold(value) in listed:
            chips.nth(listed.index(fold(value))).click()
        else:
            if listed:
                field.get_by_role("button").click()
                self.actions["attribute"] += 1
            field.locator(".typed").fill(str("" if value is None else value))
            self.page.keyboard.press("Escape")

    def set_concept(self, want, _):
        if not want.concepts:
            return self.desk.left.get_by_role("button", name="Remove the concept").first.click()
        panel = self.desk.left.get_by_role("region", name="Concept")
        expect(panel).to_have_attribute("aria-busy", "false")
        option = panel.get_by_role("option").filter(has_text=code(want)).first
        if not option.count():
            panel.get_by_label("Search for a concept").fill(code(want))
            self.actions["concept"] += 1
        option.click()

    def press(self, key, kind):
        self.page.keyboard.press(key)
        self.actions[kind] += 1

    def point(self, offset, edge):
        return self.page.evaluate(_POINT, [offset, edge])

    def exactly(self, gesture, *arguments):
        self.page.keyboard.down("Alt")
        gesture(*arguments)
        self.page.keyboard.up("Alt")
