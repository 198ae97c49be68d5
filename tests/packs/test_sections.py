import pytest

from goldnote.clinical.reading import Reading
from goldnote.clinical.sections import radiology
from goldnote.graph import Graph, Section
from goldnote_suggest.sections.learning import fit, general
from tests.packs.marks import unmark


def found(sections, text):
    return [(section.span, section.type) for section in sections.find(Reading(text))]


@pytest.mark.parametrize(
    "example",
    [
        "[Name: Ann Doe\nMRN: 123](Demographics)\n[History: Cough.](History)\n"
        "[Comparison: None.](Comparison)\n[Technique: Two views.](Technique)\n"
        "[Findings: Clear lungs.](Findings)\n[Impression: Normal.](Impression)\n"
        "[Recommendation: None.](Recommendation)\n[Electronically signed by Dr Roe](Sign off)",
        "[FINDINGS\r\nClear lungs.](Findings)\r\n\r\n[CONCLUSION\r\n1. Normal.](Impression)",
        "[INDICATION: Fever](History) [FINDINGS: Clear lungs](Findings) "
        "[IMPRESSION: Normal](Impression)",
        "[EXAM: , CT head.](Technique),[REASON FOR EXAM:, Fall.](History),"
        "[FINDINGS: , No bleed.](Findings)",
        "[Findings: The findings are mild, and my impression is of scarring.](Findings)",
        "[Impression: Normal chest.](Impression)\n[A. Reader, MD](Sign off)",
        "[Impression: Normal.](Impression)\n[RECOMMENDATION(S): None.](Recommendation)",
        # With no headers.
        "[None available.](Comparison)\n\n[62-year-old man with fever.](History)\n\n"
        "[The heart is normal in size. No effusion.](Findings)\n\n[No acute disease.](Impression)",
        "[Chest pain.](History) [The lungs are clear. There is no pneumothorax. The bones are "
        "intact.](Findings) [No acute cardiopulmonary process.](Impression)",
        "[Technique: Axial images were obtained.](Technique) [The liver is normal. There is no "
        "hydronephrosis.](Findings) [Impression: Normal.](Impression)",
    ],
)
def test_sections(example):
    text, marks = unmark(example)
    assert found(general(), text) == marks


def test_a_corpus_teaches_its_own_words_but_no_rare_one():
    history, findings = "Zorbing mishap.", "Glenoid pristine. Labrum pristine."
    reports = [
        (f"History: {history}\nFindings: {findings}\nImpression: Fine, {name}.", None)
        for name in ["Quimby", *["thanks"] * 40]
    ]
    learned = fit(radiology(), reports)
    assert learned.classifier.learned_from == 41
    assert "quimby" not in learned.model_dump_json()
    text, marks = unmark(f"[{history}](History) [{findings}](Findings) [Fine, thanks.](Impression)")
    assert found(learned, text) == marks != found(general(), text)


def test_annotated_sections_teach_where_there_are_no_headers():
    text, marks = unmark(
        "[Zorb zorb.](Technique) [Blip blip. Blip.](Findings) [Wug.](Recommendation)"
    )
    graph = Graph(sections=[Section(type=kind, span=span) for span, kind in marks])
    assert found(fit(radiology(), [(text, graph)] * 40), text) == marks


def test_thanks_at_the_top_of_a_letter_are_no_sign_off():
    text = "Thank you for referring this lady. The liver is normal. There is no hydronephrosis."
    assert "Sign off" not in {kind for _, kind in found(general(), text)}
