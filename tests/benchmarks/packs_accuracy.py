"""Each pack's precision and recall. `ask` answers as a running installation does."""

import json
import re
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from goldnote import formats, text
from goldnote.graph import Entity, Graph, fold
from goldnote.matching import match
from goldnote.packs import builtin

LABELS = Path(__file__).with_name("packs_labels")
OPENI_SECTIONS = {
    "COMPARISON": "Comparison",
    "INDICATION": "History",
    "FINDINGS": "Findings",
    "IMPRESSION": "Impression",
}


def rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@dataclass
class Corpora:
    folder: Path
    part: str

    def holds(self, key):
        return self.part == ("test" if zlib.crc32(key.encode()) % 2 else "development")

    def openi(self):
        return [row for row in rows(self.folder / "openi.jsonl") if self.holds(row["id"])]

    def labelled(self, labels, corpus):
        texts = {row["id"]: row["text"] for row in rows(self.folder / corpus)}
        return [
            {**row, "text": texts[row["id"]]}
            for row in rows(LABELS / labels)
            if (row["part"] == self.part if "part" in row else self.holds(row["id"]))
        ]

    def synthetic(self, name):
        return [row for row in rows(LABELS / f"blind-{name}.jsonl") if row["part"] == self.part]

    def negation(self):
        """Lower-cased sentences, each with the span that the corpus upper-cased."""
        for row in rows(self.folder / "negex.jsonl"):
            pattern = r"\s+".join(map(re.escape, row["condition"].upper().split()))
            sentence = row["sentence"].lower()
            if (found := re.search(pattern, row["sentence"])) and self.holds(sentence[::-1]):
                yield {**row, "text": sentence, "span": found.span()}


class Table:
    """Counts by name. An item is a tuple whose first member is its name."""

    def __init__(self, title):
        self.title = title
        self.counts = defaultdict(Counter)
        self.right = self.asked = 0
        # For whoever works on a pack: each case that was wrong, with what it missed and added.
        self.errors = []

    def add(self, gold, found, where=""):
        gold, found = set(gold), set(found)
        for kind, items in (("tp", gold & found), ("fn", gold - found), ("fp", found - gold)):
            for item in items:
                self.counts[item[0]][kind] += 1
        if gold != found:
            self.errors.append((where, gold - found, found - gold))

    def judge(self, right):
        self.right += right
        self.asked += 1

    def print(self):
        print(
            f"\n### {self.title}\n",
            "| | Positives | Precision | Recall | F1 |",
            "|---" * 5 + "|",
            sep="\n",
        )
        total = {"All": sum(self.counts.values(), Counter())} if len(self.counts) > 1 else {}
        for name, count in {**dict(sorted(self.counts.items())), **total}.items():
            tp, fp, fn = count["tp"], count["fp"], count["fn"]
            shares = ((tp, tp + fp), (tp, tp + fn), (2 * tp, 2 * tp + fp + fn))
            cells = " | ".join(f"{a / b:.3f}" if b else "–" for a, b in shares)
            print(f"| {name} | {tp + fn} | {cells} |")
        if self.asked:
            print(f"\nRight: {self.right} of {self.asked} ({self.right / self.asked:.3f})")


def context(corpora, ask):
    items = list(corpora.negation())
    answers = [each[0] for each in ask.context([(row["text"], [row["span"]]) for row in items])]
    yield negation("Negation, NegEx kit", items, [each.polarity == "absent" for each in answers])
    table = Table("Temporality and experiencer, NegEx kit")
    for row, answer in zip(items, answers, strict=True):
        gold = {"Historical": "historical", "Not particular": "hypothetical"}.get(
            row["temporality"]
        )
        table.add(
            [(name,) for name in (gold, row["experiencer"] != "Patient" and "other") if name],
            [
                (n,)
                for n in (answer.temporality, answer.experiencer)
                if n not in ("current", "patient")
            ],
            row["sentence"],
        )
    yield table


def negation(title, items, negated):
    table = Table(title)
    for row, found in zip(items, negated, strict=True):
        table.add(
            [("absent",)] * (row["negation"] == "Negated"), [("absent",)] * found, row["sentence"]
        )
    return table


def findings(corpora, ask):
    reports = corpora.openi()
    graphs = ask.suggest("chest-radiology", [row["text"] for row in reports])
    yield finding_labels("Finding labels, Open-i", reports, (_found(g.labels) for g in graphs))
    definite = ([k for k, v in graph.labels.items() if v == "present"] for graph in graphs)
    yield finding_labels("Finding labels, Open-i, with only `present` as found", reports, definite)
    cases, table = corpora.synthetic("findings"), Table("Finding labels, synthetic")
    graphs = ask.suggest("chest-radiology", [row["text"] for row in cases])
    for row, graph in zip(cases, graphs, strict=True):
        table.add(zip(_found(row["labels"])), zip(_found(graph.labels)), row["text"])
        for name in row["labels"].keys() | graph.labels.keys():
            table.judge(row["labels"].get(name) == graph.labels.get(name))
    yield table


def _found(labels):
    return [name for name, value in labels.items() if value in ("present", "uncertain")]


def finding_labels(title, reports, found):
    scored = {label.name for label in builtin("chest-radiology").schema.labels} - {"Hernia"}
    table = Table(title)
    for row, names in zip(reports, found, strict=True):
        table.add(zip(scored & set(row["labels"])), zip(scored & set(names)), row["id"])
    return table


def sections(corpora, ask):
    reports = [row for row in corpora.openi() if row["text"]]
    for title, headed, gap in (
        ("as written", True, "\n\n"),
        ("headers removed", False, "\n\n"),
        ("headers and line breaks removed", False, " "),
    ):
        cases = [_laid_out(row, headed, gap) for row in reports]
        yield _sections(f"Sections, Open-i, {title}", cases, ask)
    cases = corpora.labelled("sections.jsonl", "mtsamples.jsonl")
    yield _sections("Sections, MTSamples", cases, ask)
    yield _sections("Sections, synthetic", corpora.synthetic("sections"), ask)


def _laid_out(row, headed, gap):
    written, starts = "", []
    for header, body in row["sections"].items():
        starts.append((len(written), OPENI_SECTIONS[header]))
        written += (f"{header}: {body}" if headed else body) + gap
    return {"id": row["id"], "text": written.strip(), "starts": starts}


def _sections(title, cases, ask):
    """A sentence is in the section that holds its middle."""
    table = Table(title)
    graphs = ask.suggest("chest-radiology", [case["text"] for case in cases])
    for case, graph in zip(cases, graphs, strict=True):
        written = case["text"]
        stops = [start for start, _ in case["starts"][1:]] + [len(written)]
        for (first, gold), last in zip(case["starts"], stops, strict=True):
            for start, end in text.sentences(written, first, last):
                if any(character.isalnum() for character in written[start:end]):
                    middle = (start + end) // 2
                    found = [(s.type,) for s in graph.sections if s.span[0] <= middle < s.span[1]]
                    table.add([(gold,)], found, f"{case.get('id')} {written[start:end]}")
                    table.judge(found == [(gold,)])
    return table


def chest_graphs(corpora, ask):
    yield from _graphs("Open-i", corpora.labelled("chest-graphs.jsonl", "openi.jsonl"), ask)
    yield from _graphs("synthetic", _passages(corpora, "chest-radiology"), ask)


def _passages(corpora, pack):
    return [row for row in corpora.synthetic("entities") if row["pack"] == pack]


def _graphs(source, cases, ask):
    entities, relations = Table(f"Chest entities, {source}"), Table(f"Chest relations, {source}")
    graphs = ask.suggest("chest-radiology", [case["text"] for case in cases])
    for case, graph in zip(cases, graphs, strict=True):
        gold = [(kind, start, end) for start, end, kind in case["entities"]]
        found = {entity.id: (entity.type, entity.start, entity.end) for entity in graph.entities}
        entities.add(gold, found.values(), case["text"])
        relations.add(
            [(kind, gold[source], gold[target]) for source, kind, target in case["relations"]],
            [(each.type, found[each.source], found[each.target]) for each in graph.relations],
            case["text"],
        )
    return entities, relations


def classes(corpora, ask):
    """The leaf type must be right. It is counted under its top-level class."""
    for pack in ("colonoscopy", "colon-pathology", "abdominal-imaging"):
        cases, schema = _passages(corpora, pack), builtin(pack).schema
        graphs = ask.suggest(pack, [case["text"] for case in cases])
        for rule in ("exact", "overlap"):
            table = Table(f"Entities, {pack}, synthetic, by {rule} span")
            for case, graph in zip(cases, graphs, strict=True):
                gold = [
                    Entity(id=str(at), type=kind, spans=[(start, end)])
                    for at, (start, end, kind) in enumerate(case["entities"])
                ]
                found = match(Graph(entities=gold), graph, rule, schema).entities
                items = (gold, [ours for ours, _ in found.pairs] + found.only_theirs)
                table.add(
                    *(
                        [(schema.lineage(e.type)[-1], e.start, e.end, e.type) for e in each]
                        for each in items
                    ),
                    case["text"],
                )
            yield table


def procedures(corpora, ask):
    for title, pack, cases in (
        ("MTSamples", "colonoscopy", corpora.labelled("colonoscopy.jsonl", "mtsamples.jsonl")),
        ("synthetic", "colonoscopy", corpora.synthetic("colonoscopy")),
        ("synthetic", "colon-pathology", corpora.synthetic("pathology")),
    ):
        table = Table(f"Labels, {pack}, {title}")
        for case, graph in zip(cases, ask.suggest(pack, [c["text"] for c in cases]), strict=True):
            for name, value in case["labels"].items():
                found = graph.labels.get(name)
                table.add(_positives(name, value), _positives(name, found), case["text"])
                table.judge(fold(value) == fold(found))
        yield table


def _positives(name, value):
    return [(name, fold(each)) for each in (value if isinstance(value, list) else [value]) if each]


def prescriptions(corpora, ask):
    """ExECT marks only anti-seizure drugs, so a drug that it never names is not counted."""
    letters = [
        each for each in formats.read(corpora.folder / "exect") if getattr(each, "graph", None)
    ]
    names = ("DrugName", "DrugDose", "DoseUnit", "Frequency")

    def values(graph):
        for entity in graph.entities:
            if entity.type == "Prescription":
                yield [fold(entity.attributes.get(name)) for name in names]

    def items(graph):
        for drug, *others in values(graph):
            if drug in known:
                yield "DrugName", drug
                yield from ((n, drug, v) for n, v in zip(names[1:], others, strict=True) if v)

    known = {drug for letter in letters for drug, *_ in values(letter.graph)}
    letters = [letter for letter in letters if corpora.holds(letter.text)]
    table = Table("Prescriptions, ExECT: each letter's drugs and their attributes")
    graphs = ask.suggest("prescriptions", [letter.text for letter in letters])
    for letter, graph in zip(letters, graphs, strict=True):
        table.add(items(letter.graph), items(graph), letter.name)
    yield table


MEASURES = (context, findings, sections, chest_graphs, classes, procedures, prescriptions)
