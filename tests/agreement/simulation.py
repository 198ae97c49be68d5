"""TAX-Corpus's study, with generated reports and annotators who err at random.

Two teams of two annotate three kinds of report in three rounds, and err less in each round. The
expert knows the truth, so the release can be checked against it.
"""

from collections import defaultdict
from random import Random
from uuid import uuid4

from goldnote.api.documents import CorpusQuery
from goldnote.api.documents_layers import DocumentEdit, Edit
from goldnote.api.documents_projects import Guidelines
from goldnote.graph import Graph
from tests.agreement.marks import graph, read

PAPER = {"colonoscopy": 442, "pathology": 426, "radiology": 413}
# Two entities a sentence, which is about as many a report as the paper found.
SENTENCES = {"colonoscopy": 12, "pathology": 5, "radiology": 4}
ERROR_RATES = (0.09, 0.06, 0.03)
# The expert takes this many documents a round difference by difference, and the rest in bulk.
ONE_BY_ONE = 3
FINDINGS = ["[flat polyp](Polyp)", "[sessile polyp](Polyp)", "[small erosion](Ulcer)"]
SITES = ["[sigmoid colon](Site)", "[hepatic flexure](Site)", "[distal rectum](Site)"]


def annotate(truth, slips):
    """An entity that slips is missed (1), cut short (2), or given the wrong type (3)."""
    entities = []
    for entity, slip in zip(truth.entities, slips, strict=True):
        changes = [
            {},
            None,
            {"spans": [(entity.start + entity.text.index(" ") + 1, entity.end)]},
            {"type": "Ulcer" if entity.type == "Polyp" else "Polyp"},
        ]
        if changes[slip] is not None:
            entities.append(entity.model_copy(update=changes[slip]))
    return Graph(entities=entities)


class Simulation:
    def __init__(self, study, reports=PAPER):
        self.study, self.random, self.decisions = study, Random(0), 0
        self.slips = defaultdict(list)
        texts = {
            f"{kind}-{n}": f"Report {kind} {n}. " + " ".join(self._sentences(SENTENCES[kind]))
            for kind, count in reports.items()
            for n in range(count)
        }
        study.add(texts, lambda name: dict(zip(("kind", "patient"), name.split("-"), strict=True)))
        self.truth = {name: graph(marked) for name, marked in texts.items()}

    def _sentences(self, count):
        choice = self.random.choice
        return [f"A {choice(FINDINGS)} is in the {choice(SITES)}." for _ in range(count)]

    def run(self):
        """The release's datasheet."""
        study = self.study
        teams = {"Team 1": (study.ann, study.bob), "Team 2": (study.cat, study.dan)}
        for n, rate in enumerate(ERROR_RATES, 1):
            round = study.round(
                f"Round {n}",
                teams={team: [p.username for p in pair] for team, pair in teams.items()},
                size=len(self.truth) // len(ERROR_RATES),
                stratify=["kind"],
                seed=n,
            )
            for person in (person for pair in teams.values() for person in pair):
                self._work(person, rate)
            study.close(round.name)
            cases = list(study.api.adjudication.cases(study.name, state="open"))
            for case in cases[:ONE_BY_ONE]:
                self._adjudicate(case.name)
            self._adjudicate_in_bulk([case.document for case in cases[ONE_BY_ONE:]])
            self.decisions += sum(case.open for case in cases)
            self._review(round.name)
            guidelines = Guidelines(text=f"Revised after round {n}.")
            study.lead.projects.add_version(study.name, guidelines=guidelines)
        return study.api.releases.create(study.name, "v1")

    def _work(self, person, rate):
        edits = []
        for name in sorted(self.study.queue(person)):
            truth = self.truth[name]
            slips = self.random.choices(
                range(4), [1 - rate, *[rate / 3] * 3], k=len(truth.entities)
            )
            self.slips[name].append(slips)
            edit = Edit(id=uuid4().hex, revision=0, put=annotate(truth, slips), finish=True)
            edits.append(DocumentEdit(document=self.study.ids[name], owner="me", edit=edit))
        assert not any(each.error for each in person.layers.edit_many(self.study.name, edits))

    def _adjudicate(self, name):
        """An entity that one side mistyped and the other cut short comes up twice."""
        left = self.truth[name].entities
        for difference in self.study.case(name).differences:
            start, end = difference.span
            right = Graph(entities=[e for e in left if e.start < end and start < e.end])
            left = [e for e in left if e not in right.entities]
            offered = [each.id for each in difference.options if read(each.graph) == read(right)]
            self.study.decide(name, difference, offered[0] if offered else right)

    def _adjudicate_in_bulk(self, ids):
        """The expert adds to gold what it lacks, and settles every difference gold's way."""
        study, edits = self.study, []
        for document in study.judge.documents.corpus(
            study.name, CorpusQuery(ids=ids, owners=["gold"])
        ):
            held = {entity.end for gold in document.layers for entity in gold.entities}
            lacking = [e for e in self.truth[document.name].entities if e.end not in held]
            revision = sum(gold.revision for gold in document.layers)
            edit = Edit(id=uuid4().hex, revision=revision, put=Graph(entities=lacking))
            edits.append(DocumentEdit(document=document.id, owner="gold", edit=edit))
        assert not any(each.error for each in study.judge.layers.edit_many(study.name, edits))
        study.judge.agreement.adjudication.merge(study.name, documents=ids, prefer="gold")

    def _review(self, round):
        study = self.study
        rounds = study.judge.agreement.rounds
        while due := [
            d for d in rounds.documents(study.name, round) if d.sampled and not d.verdict
        ]:
            for each in due:
                passed = study.gold(each.name) == read(self.truth[each.name])
                rounds.review(study.name, round, each.document, passed)
                if not passed:
                    study.mark(study.judge, each.name, self.truth[each.name], owner="gold")

    def wrong(self):
        """Reports whose released gold is not the truth."""
        study = self.study
        released = study.lead.documents.corpus(study.name, CorpusQuery(snapshot="v1"))
        return {d.name for d in released if read(d.layers[0]) != read(self.truth[d.name])}

    def undetectable(self):
        """Reports on which both teams made the very same slip, which only a review can find."""
        return {
            name
            for name, both in self.slips.items()
            if any(ours == theirs != 0 for ours, theirs in zip(*both, strict=True))
        }
