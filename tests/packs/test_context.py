import pytest
from hypothesis import given
from hypothesis import strategies as st

from goldnote.clinical.context import context_of
from tests.packs.marks import unmark


def check(example, axis):
    for written in (example, example.lower(), example.upper()):
        text, marks = unmark(written)
        found = context_of(text, [span for span, _ in marks])
        assert [getattr(each, axis) for each in found] == [value.lower() for _, value in marks]


@pytest.mark.parametrize(
    "example",
    [
        "No [pneumothorax](absent), but a small [effusion](present) remains.",
        "No [consolidation](absent), [effusion](absent) or [pneumothorax](absent) is seen.",
        "Extremities: No [clubbing](absent), there is [edema](present).",
        "She denies [fever](absent), [chills](absent) and mild [nausea](absent).",
        "He has no [cough](absent) and is [febrile](present).",
        "No [effusion](absent), mild [cardiomegaly](present).",
        "Negative for [malignancy](absent); positive for [colitis](present).",
        "The [infiltrate](absent) has resolved.",
        "The [infiltrate](present) has partially resolved.",
        "His [nausea](absent) and [vomiting](absent) resolved.",
        "A [fracture](absent) is not identified.",
        "[Chest pain](absent): no",
        "[Fever](absent): none. [Cough](present): yes.",
        "No change in the [nodule](present).",
        "No [change in vision](absent) or [diplopia](absent).",
        "She walked without difficulty despite the [pain](present).",
        "[Myocardial infarction](absent) was ruled out.",
        "No [pain](absent). [Swelling](present) of the knee.",
        "There is no\n[effusion](absent).",
        "- No [dysplasia](absent)\n- [Adenoma](present)",
        "No [opacity](absent) to suggest [pneumonia](absent).",
        "The lungs are free of [disease](absent).",
        "He doesn’t have [diabetes](absent).",
        "No cause for her [anaemia](present) was found.",
        "Gram negative [sepsis](present).",
        "[Pneumonia](uncertain) cannot be excluded.",
        "Cannot rule out a small [effusion](uncertain).",
        "An [opacity](present) may represent [atelectasis](uncertain) or [scarring](uncertain).",
        "[Atelectasis](uncertain) versus [infiltrate](uncertain).",
        "An [opacity](present) consistent with [pneumonia](present).",
        "An [opacity](present) that may be due to [aspiration](uncertain).",
        "The differential includes [edema](uncertain), a small [infarct](uncertain).",
        "Admitted with ?[appendicitis](uncertain).",
        "Seen in May with [gout](present).",
        "😷 No [fever](absent).",
        "no fever\n[cough](present)",
        "There are no changes of [fibrosis](absent).",
        "[Opacities](present) may be [edema](uncertain) versus [scar](uncertain).",
        "Removal of the [tube](absent) and insertion of a [line](present).",
        "The differential includes [scar](uncertain) and [mass](uncertain); views are poor.",
        "[Smoker](absent)? No",
    ],
)
def test_polarity(example):
    check(example, "polarity")


@pytest.mark.parametrize(
    "example",
    [
        "History of [stroke](historical), now with [chest pain](current).",
        "A man with a history of [asthma](historical) who presents with [cough](current).",
        "She had a [fracture](historical) three years ago.",
        "Status post [appendectomy](historical).",
        "A two-day history of [fever](current).",
        "Past medical history:\n[Gout](historical)\n[COPD](historical)\n\nA [rash](current).",
        "History of present illness: He has [fever](current).",
        "Return if you develop [fever](hypothetical) or [bleeding](hypothetical).",
        "The risks of [perforation](hypothetical) were explained.",
        "Take as needed for [pain](hypothetical).",
    ],
)
def test_temporality(example):
    check(example, "temporality")


@pytest.mark.parametrize(
    "example",
    [
        "Her mother had [breast cancer](other).",
        "There is [colon cancer](other) in his maternal uncle.",
        "Family history of [diabetes](other), but the patient has [asthma](patient).",
        "Family history:\nMother: [stroke](other)\nPlan: treat [gout](patient).",
        "His wife reports that he had a [seizure](patient).",
    ],
)
def test_experiencer(example):
    check(example, "experiencer")


@given(st.text(), st.data())
def test_every_span_of_any_text_has_a_context(text, data):
    span = sorted(data.draw(st.tuples(*[st.integers(0, len(text))] * 2)))
    assert context_of(text, [span])[0].polarity in ("present", "absent", "uncertain")
