"""The paper's study in small. `tests.benchmarks.agreement` runs it with all 1,281 reports."""

from tests.agreement.simulation import Simulation


def test_two_teams_and_three_rounds_settle_every_difference(study):
    simulation = Simulation(study, {"colonoscopy": 6, "pathology": 6, "radiology": 6})
    sheet = simulation.run()
    assert (sheet.documents, [round.version for round in sheet.rounds]) == (18, [1, 2, 3])
    assert {queue.finished for round in sheet.rounds for queue in round.queues} == {3}
    assert sheet.rounds[0].scores["entities"].f1 < sheet.rounds[2].scores["entities"].f1
    assert [each.documents for each in sheet.agreement_by_kind.values()] == [6, 6, 6]
    assert list(sheet.agreement.marked) == ["Team 1", "Team 2"]
    assert sum(sheet.deciders[0].decisions.values()) == simulation.decisions > 15
    assert simulation.wrong() <= simulation.undetectable()
