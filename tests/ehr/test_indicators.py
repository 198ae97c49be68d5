"""Sixty procedures, read by the packs' rules. The figures were worked out from `patients`."""

import csv
import json
from contextlib import contextmanager

import pytest
from scipy import stats

from goldnote.api.documents import Selection
from goldnote.api.documents_layers import Edit
from goldnote.errors import Forbidden, Invalid
from goldnote.graph import Graph, Origin
from tests.ehr.patients import ADENOMA, WITH_POLYP, endoscopy_projects, pack_project
from tests.support.stack import eventually, unique


class Unit:
    def __init__(self, client):
        self.client, self.quality = client, client.ehr.indicators
        self.name, self.pathology = endoscopy_projects(client)
        self.quality.set_up(self.name, [self.pathology])

    def figure(self, indicator="adenoma_detection", by=None, when=None, **query):
        figures = self.quality.report(self.name, **query).figures
        key = (indicator, by, when)
        return next(it for it in figures if (it.indicator, it.endoscopist, it.period) == key)

    def counts(self, *which, **query):
        it = self.figure(*which, **query)
        return it.numerator, it.denominator, it.not_stated, it.pending, it.doubtful

    def id(self, name):
        project = self.pathology if name.startswith("path-") else self.name
        return self.client.documents.named(project, name).id

    @contextmanager
    def extra(self, accession=None, pathology_patient=None):
        """One more procedure and its adenoma, by a doctor of their own. Withdrawn afterwards."""
        name = unique()
        known = {"patient": name, "date": "2026-03-01", "accession": accession}
        self.client.documents.add(self.name, name, WITH_POLYP, known | {"author": name, "age": 50})
        known["patient"] = pathology_patient or name
        self.client.documents.add(self.pathology, f"path-{name}", ADENOMA, known)
        yield name
        self.client.documents.withdraw(self.name, Selection(names=[name]))
        self.client.documents.withdraw(self.pathology, Selection(names=[f"path-{name}"]))


@pytest.fixture(scope="module")
def unit(stack, ehr):
    return Unit(stack.start("suggest").client)


def test_sixty_procedures(unit):
    assert unit.quality.report(unit.name).procedures == 60
    #                                          yes, of, not stated, pending, doubtful
    assert unit.counts("adenoma_detection") == (14, 50, 0, 2, 3)
    assert unit.counts("adenoma_detection", "Dr Ames") == (8, 26, 0, 2, 0)
    assert unit.counts("adenoma_detection", "Dr Baird") == (6, 24, 0, 0, 3)
    assert unit.counts("adenoma_detection", "Dr Baird", "2026-Q1") == (5, 17, 0, 0, 0)
    assert unit.counts("adenoma_detection", None, "2026-05", period="month") == (1, 13, 0, 2, 3)
    assert unit.counts("adenoma_detection", date_to="2026-02-02") == (11, 35, 0, 0, 0)
    assert unit.counts("serrated_detection") == (2, 50, 0, 2, 3)
    assert unit.counts("adequate_preparation") == (53, 55, 5, 0, 0)
    assert unit.counts("cecal_intubation") == (53, 55, 5, 0, 0)
    assert unit.counts("withdrawal_time") == (174, 23, 5, 0, 0)

    copy = {"second copy of a report": 1}
    assert unit.figure().excluded == {"positive screening test": 3, "under 45": 2, **copy}
    times = unit.figure("withdrawal_time")
    reasons = {"polyp or specimen": 28, "under 45": 2, "caecum not reached": 2}
    assert times.excluded == reasons | copy
    assert [unit.figure("withdrawal_time", by).met for by in ("Dr Ames", "Dr Baird")] == [
        True,
        False,
    ]
    wilson = stats.binomtest(14, 50).proportion_ci(method="wilson")
    assert (unit.figure().low, unit.figure().high) == pytest.approx(wilson)
    student = stats.ttest_1samp([9] * 12 + [6] * 11, 0).confidence_interval()
    assert (times.low, times.high) == pytest.approx(student)
    assert unit.figure(date_from="2030-01-01").value is None


def test_a_figure_opens_its_sentences(unit):
    asked = {"endoscopist": "Dr Baird", "within": "2026-Q1", "standing": "yes", "limit": 2}
    found = list(unit.quality.procedures(unit.name, "adenoma_detection", **asked))
    assert [each.name for each in found][-2:] == ["repeat-0", "repeat-1"] and len(found) == 5
    specimen, adenoma = found[-1].evidence
    assert "cold snare" in specimen.sentences[0].text
    assert (adenoma.name, adenoma.value) == ("path-repeat-1", True)
    assert "Tubular adenoma" in adenoma.sentences[0].text


def test_a_person_settles_doubtful_links(unit, stack):
    links = {each.pathology.name: each for each in unit.quality.links(unit.name)}
    assert {name: [it.name for it in link.procedures] for name, link in links.items()} == {
        "path-again-0": ["twice-0", "again-0"],
        "path-lost-0": ["lost-0"],
    }
    stack.cli("indicators", "link", unit.name, "path-again-0", "again-0")
    unit.quality.link(unit.name, unit.id("path-lost-0"), None)
    assert unit.counts() == (15, 51, 0, 4, 0)
    for name in links:
        unit.quality.unlink(unit.name, unit.id(name))
    assert unit.counts() == (14, 50, 0, 2, 3)

    with unit.extra(accession="X1", pathology_patient="someone else") as doctor:
        assert unit.counts("adenoma_detection", doctor) == (0, 0, 0, 0, 1)


def test_gold_overrides_the_model_and_labels_follow_its_entities(unit, client):
    with unit.extra() as doctor:
        assert unit.counts("adenoma_detection", doctor)[:2] == (1, 1)
        report = unit.id(f"path-{doctor}")
        [suggested] = client.models.suggest(unit.pathology, [ADENOMA]).results
        client.layers.put(unit.pathology, report, suggested, "gold", finish=True)
        gold = client.layers.get(unit.pathology, report, "gold")
        wrong = [entity.id for entity in gold.entities if "Adenoma" in entity.type]
        edit = Edit(id=unique(), revision=gold.revision, delete=wrong, finish=True)
        client.layers.edit(unit.pathology, report, "gold", edit)
        assert unit.counts("adenoma_detection", doctor)[:2] == (0, 1)

        by_hand = Graph(labels={"adenoma": True})
        client.layers.put(unit.pathology, report, by_hand, "gold", finish=True)
        assert unit.counts("adenoma_detection", doctor)[:2] == (1, 1)
    assert unit.counts() == (14, 50, 0, 2, 3)


def test_a_person_accepts_suggestions_then_corrects_one_and_the_figure_follows(stack, ehr):
    client, ann = stack.start("suggest").client, stack.user()
    procedures, pathology = (pack_project(client, it) for it in ("colonoscopy", "colon-pathology"))
    for project in (procedures, pathology):
        client.models.train(project)
    ehr.indicators.set_up(procedures, [pathology])
    client.projects.set_member(pathology, ann.username, "annotator")
    known = {"patient": "1", "date": "2026-03-01", "age": 50}
    client.documents.add(procedures, "scope", WITH_POLYP, known)
    report = client.documents.add(pathology, "jar", ADENOMA, known).id

    def detection():
        [figure, *_] = ehr.indicators.report(procedures).figures
        [procedure] = ehr.indicators.procedures(procedures, figure.indicator)
        return figure.numerator, figure.denominator, procedure.evidence[-1].owner

    assert detection() == (1, 1, None)

    # As the workspace saves them: only a label keeps its confidence.
    suggested = ann.models.for_document(pathology, report)
    accepted = Graph.model_validate(suggested.model_dump())
    for each in accepted.annotations():
        each.origin = Origin(kind="accepted", model_version=suggested.model_version)
        each.confidence = None
    ann.layers.put(pathology, report, accepted, finish=True)
    assert accepted.labels["adenoma"] is True and detection() == (1, 1, ann.username)

    [adenoma] = [entity for entity in accepted.entities if "Adenoma" in entity.type]
    adenoma.type, adenoma.origin.kind = "Hyperplastic_Polyp", "edited"
    saved = ann.layers.put(pathology, report, Graph(entities=[adenoma]), finish=True)
    assert not saved.warnings and detection() == (0, 1, ann.username)


def test_erasure_leaves_no_facts(unit, client, stack):
    with unit.extra() as patient:
        assert unit.counts("adenoma_detection", patient)[:2] == (1, 1)
    client.documents.erase_patient(patient)
    eventually(lambda: not stack.database("ehr")["facts"].find_one({"patient": patient}))


def test_the_command_line_prints_and_exports(unit, stack, tmp_path):
    files = {name: tmp_path / f"{name}.csv" for name in ("csv", "procedures")}
    options = [part for name, file in files.items() for part in (f"--{name}", file)]
    shown = stack.cli("indicators", "show", unit.name, "--reread", *options).stdout
    assert "28.0%" in shown and "14/50" in shown
    figures, procedures = (
        list(csv.DictReader(file.read_text("utf-8-sig").splitlines())) for file in files.values()
    )
    assert [figures[0][key] for key in ("numerator", "value", "excluded: under 45")] == [
        "14",
        "0.28",
        "2",
    ]
    assert [row["adenoma_detection"] for row in procedures].count("yes") == 14
    assert len(json.loads(stack.cli("indicators", "links", unit.name, "--json").stdout)) == 2


def test_it_takes_a_role_in_both_projects(unit, stack, client):
    person = stack.user()
    quality = person.ehr.indicators
    for project, role in ((unit.name, "viewer"), (unit.pathology, "annotator")):
        client.projects.set_member(project, person.username, role)
        with pytest.raises(Forbidden):
            quality.report(unit.name)
    client.projects.set_member(unit.pathology, person.username, "viewer")
    assert quality.report(unit.name).procedures == 60
    with pytest.raises(Forbidden):
        quality.link(unit.name, unit.id("path-lost-0"), None)
    with pytest.raises(Invalid, match="colonoscopy pack"):
        quality.report(unit.pathology)
