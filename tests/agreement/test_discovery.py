from random import Random

import pytest

from goldnote.errors import Conflict, NotFound

THEMES = [
    ["liver", "hepatic", "steatosis", "gallbladder", "biliary"],
    ["kidney", "renal", "ureter", "hydronephrosis", "calculus"],
]


def test_topics_and_unannotated_phrases(study):
    random = Random(0)
    texts = {str(n): ", ".join(random.choices(THEMES[n % 2], k=12)) for n in range(30)}
    study.add({n: f"Sessile polyp. Some fat stranding is seen. {t}" for n, t in texts.items()})
    study.mark(study.ann, "0", "[Sessile polyp](Polyp)")
    with pytest.raises(NotFound, match="not been run"):
        study.api.discovery.latest(study.name)
    found = study.api.discovery.run(study.name, topics=2)
    assert sorted(sorted(topic.words[:5]) for topic in found.topics) == sorted(map(sorted, THEMES))
    assert (found.phrases[0].text, found.phrases[0].documents) == ("fat stranding", 30)
    assert not {"sessile polyp", "stranding"} & {phrase.text for phrase in found.phrases}


def test_a_find_becomes_a_type(study):
    assert study.api.discovery.add_type(study.name, "Stranding", parent="Finding").version == 2
    assert study.lead.projects.schema(study.name).lineage("Stranding") == ["Stranding", "Finding"]
    with pytest.raises(Conflict, match="already"):
        study.api.discovery.add_type(study.name, "Stranding")
