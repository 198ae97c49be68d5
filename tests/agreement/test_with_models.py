"""Where studies meet the suggestion service."""

from goldnote.api.suggest import Verdict
from tests.agreement.marks import graph, read

SEEN = "A [polyp](Polyp) lies beside the quince."
ODD = "A [polyp](Polyp) lies beside the [quince](Ulcer)."


def test_an_odd_annotation_never_reaches_a_blind_colleague_through_retraining(study):
    study.stack.start("suggest")
    project, models = study.name, study.lead.models
    study.add({f"d{n}": f"{SEEN} {n}" for n in range(4)})
    assert study.api.discovery.add_terms(project, "Polyp", ["polyp"]).terms == 1
    study.round()
    for name in study.ids:
        drawn = Verdict(action="draw", entity=graph(ODD).entities[1])
        study.bob.models.feedback(project, study.mark(study.bob, name, ODD), [drawn])

    def suggested():
        models.train(project, force=True)
        workspace = study.ann.models.for_document(project, study.ids["d0"])
        [api] = study.ann.models.suggest(project, [study.texts["d0"]]).results
        assert read(workspace) == read(api)
        return read(api)

    assert suggested() == ["polyp:Polyp"]

    # The model does learn it once the documents are no longer blind.
    for name in ("d1", "d2", "d3"):
        study.mark(study.ann, name, ODD)
    assert "quince:Ulcer" in suggested()

    for name in study.ids:
        study.set_gold(name, ODD)
    study.api.rounds.cancel(project, "one")
    study.add({"new": f"{SEEN} again"})
    models.annotate(project)
    study.set_gold("new", ODD)
    flags = {each.name: each.trained for each in study.api.evaluation.documents(project)}
    assert (flags["d1"], flags["new"]) == (True, False)
    report = study.api.evaluation.report(project)
    assert (report.trained, report.unseen.entities.f1) == (sum(flags.values()), 1)
