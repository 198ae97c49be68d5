import pytest

from goldnote.api.documents import Selection
from goldnote.errors import Forbidden, NotFound
from goldnote.templates import read_marked
from tests.ehr.patients import X_RAYS, chest_project


@pytest.fixture(scope="module")
def chest(stack, ehr):
    return chest_project(stack.start("suggest").client)


def courses(timeline):
    return {
        " ".join(filter(None, [track.side, track.name])): [
            (event.report, event.course) for event in track.events
        ]
        for track in timeline.tracks
    }


def test_findings_and_devices_are_followed_in_order_of_date(ehr, client, chest, stack):
    client.documents.add(chest, "no date", "Clear.", {"patient": "7"})
    client.documents.add(chest, "other", "Clear.", {"patient": "77", "date": "2026-01-06"})
    timeline = ehr.timeline("7", chest)
    assert [report.date for report in timeline.reports] == list(X_RAYS)
    assert timeline.undated == ["no date"]
    assert courses(timeline) == {
        "Cardiomegaly": [(0, "appeared"), (1, "unchanged"), (3, "mentioned")],
        "left Effusion": [(0, "appeared"), (1, "worsened"), (2, "improved"), (3, "resolved")],
        "right Pneumonia": [(1, "appeared")],
        "Endotracheal tube": [(1, "appeared"), (2, "resolved")],
    }
    worse = timeline.tracks[1].events[1]
    assert worse.sentence.text == "The left effusion has worsened."
    text = client.documents.get(chest, timeline.reports[1].document).text
    assert text[slice(*worse.span)] == "effusion"
    assert timeline.tracks[2].events[0].uncertain
    assert "2026-01-07  worsened" in stack.cli("timeline", chest, "--patient", "7").stdout


def test_gold_outranks_the_model_and_a_withdrawn_report_is_gone(ehr, client, stack):
    chest = chest_project(stack.start("suggest").client)
    _, gold = read_marked("No pleural effusion. [Cardiomegaly](OBS-DA).", "gold")
    last = client.documents.named(chest, "x-ray 2026-02-01").id
    client.layers.put(chest, last, gold, "gold", finish=True)
    client.documents.withdraw(chest, Selection(names=["x-ray 2026-01-07"]))
    found = courses(ehr.timeline("7", chest))
    assert found["Cardiomegaly"] == [(0, "appeared"), (2, "resolved")]
    assert "right Pneumonia" not in found


def test_strangers_and_annotators_are_refused(client, chest, stack):
    person = stack.user()
    with pytest.raises(NotFound):
        person.ehr.timeline("7", chest)
    client.projects.set_member(chest, person.username, "annotator")
    with pytest.raises(Forbidden):
        person.ehr.timeline("7", chest)
