"""The rules of the imaging packs. `test_projects` runs them with a model."""

import pytest

from goldnote.clinical.summary import summarise
from goldnote.packs import builtin
from tests.packs.marks import unmark


@pytest.mark.parametrize(
    "example",
    [
        "No [large](OBS-DA) [pleural](ANAT-DP) [effusion](OBS-DA).",
        "[Heart](ANAT-DP) [size](ANAT-DP) is within [normal](OBS-DP) limits.",
        "[Mild-to-moderate](OBS-DP) [edema](OBS-DP) [persists](CHAN-NC).",
        "[Mild - to - moderate](OBS-DP) [edema](OBS-DP) [persists](CHAN-NC) .",
        "[Increased](OBS-DP) [markings](OBS-DP), consistent with [old](OBS-DP) [scar](OBS-DP).",
        "An [opacity](OBS-DP) suggestive of [pneumonia](OBS-U).",
        "The [effusion](OBS-DP) has [increased](CHAN-CON-WOR).",
        "The [effusion](OBS-DP) is [smaller](CHAN-CON-IMP).",
        "Interval [resolution](CHAN-CON-RES) of the [pneumothorax](OBS-DA).",
        "A [new](CHAN-CON-AP) [nodule](OBS-DP). A [new](CHAN-DEV-AP) [catheter](OBS-DP).",
        "The [tube](OBS-DP) has been [advanced](CHAN-DEV-PLACE).",
        "The [tube](OBS-DA) has been [removed](CHAN-DEV-DISA).",
        "A [nodule](OBS-DP), recommend chest CT to exclude a mass.",
        "History: Pneumonia.\nFindings: [Clear](OBS-DP) [lungs](ANAT-DP).",
    ],
)
def test_chest_conventions(example):
    text, marks = unmark(example)
    graph = builtin("chest-radiology").rules.annotate_alone(text)
    assert [(entity.spans[0], entity.type) for entity in graph.entities] == marks


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("No effusion or pneumothorax.", {"Effusion": "absent", "Pneumothorax": "absent"}),
        ("The heart is mildly enlarged.", {"Cardiomegaly": "present"}),
        ("The heart is not enlarged.", {"Cardiomegaly": "absent"}),
        ("Heart size is normal.", {"Cardiomegaly": "absent"}),
        ("Atelectasis versus pneumonia.", {"Atelectasis": "uncertain", "Pneumonia": "uncertain"}),
        ("No left effusion. Small right effusion.", {"Effusion": "present"}),
        ("Biapical pleural thickening.", {"Pleural_Thickening": "present"}),
        ("Hiatal hernia.", {"Hernia": "present"}),
        ("No superimposed\ninfiltrate.", {"Infiltration": "absent"}),
        ("Pericardial effusion, subcutaneous emphysema and mass effect.", {}),
        ("Indication: pneumonia.\nFindings: Clear lungs.", {}),
    ],
)
def test_findings(text, labels):
    assert builtin("chest-radiology").rules.annotate_alone(text).labels == labels


def test_a_word_takes_the_concept_of_its_whole_phrase():
    graph = builtin("chest-radiology").rules.annotate_alone("Pericardial effusion.")
    assert graph.entities[-1].concepts[0].term == "Pericardial Effusion"


def test_abdominal_findings_have_sites_polarity_and_a_summary():
    pack = builtin("abdominal-imaging")
    text = (
        "EXAM: CT abdomen.\nCOMPARISON: Ultrasound.\n"
        "FINDINGS: Sigmoid diverticulitis. No abscess. Possible mass in the liver."
    )
    graph = pack.rules.annotate_alone(text)
    summary = summarise(pack.rules, pack.manifest.summary, text, graph, pack.schema)
    assert [tag.name for tag in summary.where] == ["Abdomen", "Sigmoid Colon", "Liver"]
    assert [tag.concepts[0].code for tag in summary.how] == ["CT"]
    what = [(tag.name, tag.uncertain) for tag in summary.what]
    assert what == [("Diverticulitis", False), ("Mass", True)]
