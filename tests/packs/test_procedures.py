"""The rules of the colonoscopy and pathology packs. `test_projects` runs them with a model."""

import pytest

from goldnote.packs import builtin
from goldnote.schema import EntityType, Schema


def labels(pack, text):
    return builtin(pack).rules.annotate_alone(text).labels


@pytest.mark.parametrize(
    ("text", "reached"),
    [
        ("The scope was advanced to the caecum.", True),
        (
            "With no difficulty the scope was passed through the colon into the terminal ileum.",
            True,
        ),
        ("Extent of exam: cecum", True),
        ("The appendiceal orifice and ileocecal valve were seen.", True),
        ("The cecum was reached, but the ileum could not be intubated.", True),
        (
            "It could not pass beyond the sigmoid, so a gastroscope was advanced to the cecum.",
            True,
        ),
        ("The cecum was not reached.", False),
        ("Cecum reached: No", False),
        ("Cecal intubation was not achieved.", False),
        ("We advanced to the hepatic flexure but could not reach the cecum.", False),
        (
            "The scope was advanced to the splenic flexure, where the procedure was abandoned.",
            False,
        ),
        ("The scope was advanced to the mid transverse colon.", False),
        ("Extent reached: descending colon", False),
        ("Attempts to advance to the cecum were unsuccessful.", False),
        ("The exam was incomplete, and the cecum could not be seen.", False),
        ("It was put in with the intention of advancing to the cecum, but was aborted.", False),
        ("Indication: Ulcerative colitis.\nReached caecum.", True),
        ("Indication: a polyp in the cecum.\n- A mass in the cecum on CT.", None),
        ("A polyp was removed.", None),
        ("History: The last colonoscopy reached the cecum.\nFindings: Hemorrhoids.", None),
    ],
)
def test_cecum_reached(text, reached):
    assert labels("colonoscopy", text)["cecum_reached"] is reached


@pytest.mark.parametrize(
    ("text", "adequate"),
    [
        ("The quality of the prep was excellent.", True),
        ("Bowel preparation: fair but adequate.", True),
        ("BBPS 6 (2+2+2).", True),
        ("The Boston Bowel Preparation Scale score was 8/9.", True),
        ("Boston score: 3 in each segment.", True),
        ("BBPS scores of: Right Colon = 2, Transverse Colon = 3 and Left Colon = 3.", True),
        ("Boston score 7 (1/3/3).", False),
        ("BBPS: 5.", False),
        ("The preparation was good in the left colon but poor in the right.", False),
        ("The prep was not good.", False),
        ("Prep: fair", False),
        ("Views were limited by inadequate bowel preparation.", False),
        ("Indication: poor prep last year.\nThe preparation was good.", True),
        ("The patient was prepped and draped, and was in good condition.", None),
        ("A Boston Scientific 10 mm snare was used.", None),
    ],
)
def test_preparation(text, adequate):
    assert labels("colonoscopy", text)["preparation_adequate"] is adequate


@pytest.mark.parametrize(
    ("text", "found", "where"),
    [
        ("A 5 mm polyp was found in the transverse colon.", True, "transverse"),
        ("Rectal and sigmoid polyps.", True, "sigmoid rectum"),
        ("Polyps at the hepatic and splenic flexures.", True, "hepatic_flexure splenic_flexure"),
        ("A polyp in the cecum and sigmoid diverticulosis.", True, "cecum"),
        (
            "A polyp in the cecum was removed, and biopsies were taken from the rectum.",
            True,
            "cecum",
        ),
        (
            "The scope was advanced from the rectum to the cecum, where a polyp was seen.",
            True,
            "cecum",
        ),
        ("The scope was withdrawn to the sigmoid. There was also a polyp here.", True, "sigmoid"),
        (
            "Two polyps were seen. The first was in the cecum. The second was in the rectum.",
            True,
            "cecum rectum",
        ),
        ("A 6 mm polyp was removed. It was located in the descending colon.", True, "descending"),
        ("No polyps in the ascending colon, but one polyp in the rectum.", True, "rectum"),
        ("The cecum was normal and the ascending colon had a polyp.", True, "ascending"),
        ("Sigmoid colon:\nOne 4 mm polyp.\nRectum:\nNormal.", True, "sigmoid"),
        ("Ascending (5 mm) and sigmoid (8 mm) polyps.", True, "ascending sigmoid"),
        ("Scope to cecum, 5 mm sigmoid polyp.", True, "sigmoid"),
        ("Just above the cecum, in the ascending colon, sat a polyp.", True, "ascending"),
        ("Site a: Hepatic flexure. One sessile polyp.", True, "hepatic_flexure"),
        ("Cecum | 6 mm | cold snare\nRectum | 3 mm | cold snare", True, "cecum rectum"),
        ("A polpy in the decending colon and one in the sigmiod.", True, "descending sigmoid"),
        ("A polyp at 40 cm.", True, ""),
        ("A polyp in the gastric antrum. The colon was normal.", False, ""),
        ("EGD: Two polyps.\nColonoscopy: Normal.", False, ""),
        ("Polyps found? N", False, ""),
        ("A cecal adenoma was removed in 2022. The colon is normal.", False, ""),
        ("Consent covered biopsy and polypectomy. The colon was normal.", False, ""),
        ("Indication | Colonic polyps\nFindings | Normal", False, ""),
        ("No masses, polyps or ulcers were seen.", False, ""),
        ("Diverticulosis, otherwise normal.", False, ""),
        ("Indication: colon polyps.\nFindings: Normal colon.", False, ""),
        ("She had a cecal polyp removed 5 years ago. Today the colon is normal.", False, ""),
        ("The colon was normal. Repeat sooner if polyps are found in a relative.", False, ""),
        ("The prep was adequate to detect polyps over 5 mm. Normal mucosa.", False, ""),
        ("The scope was advanced to the cecum.", None, ""),
    ],
)
def test_polyps(text, found, where):
    derived = labels("colonoscopy", text)
    assert (derived["polyp_found"], derived["polyp_locations"]) == (found, where.split())


@pytest.mark.parametrize(
    ("text", "label", "value"),
    [
        ("Withdrawal time: 8 min 30 s.", "withdrawal_time", 8.5),
        ("Withdrawal time 00:07:15", "withdrawal_time", 7.25),
        ("Withdrawal time (minutes): 12", "withdrawal_time", 12),
        ("The scope was slowly withdrawn over eleven minutes.", "withdrawal_time", 11),
        (
            "Time to cecum 4 minutes, withdrawal time 9 minutes, total 13 minutes.",
            "withdrawal_time",
            9,
        ),
        (
            "On withdrawal a polyp was seen, and the procedure took 25 minutes.",
            "withdrawal_time",
            None,
        ),
        ("Withdrawl time 9 minutes.", "withdrawal_time", 9),
        ("Normal colon. Biopsies were not taken.", "specimen_taken", False),
        ("BBPS 2/3/3", "boston_score", 8),
        ("Indication: screening, family history of polyps.", "indication", "screening"),
        ("Indication: screening, after a positive FIT.", "indication", "positive_test"),
        ("Indication: personal history of polyps.", "indication", "surveillance"),
        ("Indication: Crohn's disease surveillance.", "indication", "ibd"),
        ("Indication: screening; no history of IBD.", "indication", "screening"),
        ("Indication: screening, family history of colon cancer.", "indication", "screening"),
        ("Indication: anaemia.\nPlan: screening in 10 years.", "indication", "diagnostic"),
        ("A polyp was removed with a cold snare.", "specimen_taken", True),
        ("Normal colon. No biopsies were taken.", "specimen_taken", False),
        ("The preparation was poor. The cecum was not reached.", "specimen_taken", False),
        ("Normal colon.", "specimen_taken", False),
        ("A polyp was seen in the cecum.", "specimen_taken", None),
    ],
)
def test_other_labels(text, label, value):
    assert labels("colonoscopy", text)[label] == value


@pytest.mark.parametrize(
    ("text", "true"),
    [
        ("Colon, sigmoid, polypectomy: Tubular adenoma.", "adenoma colorectal_specimen"),
        ("Tubulovillous adenoma, no high-grade dysplasia.", "adenoma colorectal_specimen"),
        ("Cecum: sessile serrated adenoma.", "sessile_serrated colorectal_specimen"),
        (
            "Cecum: sessile serrated lesion/polyp, and a tubular adenoma.",
            "adenoma sessile_serrated colorectal_specimen",
        ),
        ("Rectum: hyperplastic polyp, negative for adenoma.", "colorectal_specimen"),
        ("Cecum: sessile serated adenoma.", "sessile_serrated colorectal_specimen"),
        ("Cecum: a sessile\nserrated\nadenoma.", "sessile_serrated colorectal_specimen"),
        ("Colon, site not specified: tubular adenoma.", "adenoma colorectal_specimen"),
        ("Hyperplastic polyp versus sessile serrated lesion.", "colorectal_specimen"),
        ("Stomach, polypectomy:\n- Tubular adenoma.", ""),
        ("Gastric adenoma.\nColon: hyperplastic polyp.", "colorectal_specimen"),
        ("A. Stomach: gastritis.\nB. Colon:\nAdenoma.", "adenoma colorectal_specimen"),
        (
            "Specimens:\n1. Duodenum\n2. Colon\nDiagnosis:\n1. Adenoma.\n2. Normal.",
            "colorectal_specimen",
        ),
        ("History: adenomas.\nDiagnosis: Colon: normal mucosa.", "colorectal_specimen"),
        ("History: screening.\nColon, biopsy: tubular adenoma.", "adenoma colorectal_specimen"),
        ("Colon: adenocarcinoma in a villous adenoma.", "adenoma carcinoma colorectal_specimen"),
    ],
)
def test_pathology(text, true):
    assert [
        name for name, value in labels("colon-pathology", text).items() if value
    ] == true.split()


def test_labels_follow_corrected_entities_and_name_their_sentences():
    rules = builtin("colonoscopy").rules
    text = "The prep was good. A polyp was seen in the cecum. The rectum was normal."
    graph = rules.annotate_alone(text)
    assert rules.derive(text, graph)["polyp_found"] == (True, [(19, 49)])
    polyp, rectum = (next(e for e in graph.entities if e.type == t) for t in ("Polyp", "Rectum"))
    next(each for each in graph.relations if each.source == polyp.id).target = rectum.id
    assert rules.derive(text, graph)["polyp_locations"].value == ["rectum"]
    polyp.attributes["Polarity"] = "absent"
    assert rules.derive(text, graph)["polyp_found"].value is False


def test_labels_follow_renamed_and_added_types():
    pack, text = builtin("colon-pathology"), "Colon: tubular adenoma."
    graph = pack.rules.annotate_alone(text)
    changed = {"name": "TA", "former_names": ["Tubular_Adenoma"]}
    types = [
        t.model_copy(update=changed) if t.name == "Tubular_Adenoma" else t
        for t in pack.schema.entities
    ]
    schema = Schema(
        **{**dict(pack.schema), "entities": [*types, EntityType(name="Own", parent="TA")]}
    )
    for name in ("TA", "Own"):
        graph.entities[-1].type = name
        assert pack.rules.derive(text, graph, schema)["adenoma"].value is True
    fitted = pack.rules.fitted(schema).annotate_alone(text)
    assert (fitted.entities[-1].type, fitted.labels["adenoma"]) == ("TA", True)
