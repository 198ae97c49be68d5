"""medspaCy's side of the packs benchmark. It runs in an environment of its own, and imports
nothing from Goldnote: a request comes on standard input, and the answer goes to standard output."""

import json
import re
import sys
import time

import medspacy
from loguru import logger
from medspacy.ner import TargetRule

TERMS = {
    "Atelectasis": "atelectasis, atelectatic, collapse",
    "Cardiomegaly": "cardiomegaly, enlarged heart, heart is enlarged, cardiac enlargement, "
    "heart is mildly enlarged, heart size is enlarged, heart size is mildly enlarged",
    "Consolidation": "consolidation, consolidations",
    "Edema": "edema",
    "Effusion": "effusion, effusions, pleural fluid",
    "Emphysema": "emphysema, emphysematous",
    "Fibrosis": "fibrosis, fibrotic",
    "Hernia": "hernia",
    "Infiltration": "infiltrate, infiltrates, infiltration",
    "Mass": "mass, masses",
    "Nodule": "nodule, nodules",
    "Pleural_Thickening": "pleural thickening",
    "Pneumonia": "pneumonia",
    "Pneumothorax": "pneumothorax, pneumothoraces",
}


def negated(items):
    nlp = medspacy.load(medspacy_enable=["medspacy_pyrush"])
    context = nlp.add_pipe("medspacy_context")
    for text, (start, end) in items:
        with nlp.select_pipes(disable="medspacy_context"):
            doc = nlp(text)
        doc.ents = [doc.char_span(start, end, "CONDITION", alignment_mode="expand")]
        yield context(doc).ents[0]._.is_negated


def findings(texts):
    nlp = medspacy.load()
    nlp.add_pipe("medspacy_sectionizer")
    nlp.get_pipe("medspacy_target_matcher").add(
        [TargetRule(term, label) for label, terms in TERMS.items() for term in terms.split(", ")]
    )
    # medspaCy reads ": No" as a denial of the word before it, so each header gets its own line.
    texts = [re.sub(r"(?m)^([A-Z]+:) ", "\\1\n", text) for text in texts]
    start, cpu = time.perf_counter(), time.process_time()
    found = [
        sorted(
            {
                entity.label_
                for entity in doc.ents
                if not entity._.is_negated
                and entity._.section_category not in ("reason_for_examination", "comparison")
            }
        )
        for doc in nlp.pipe(texts)
    ]
    return {
        "found": found,
        "seconds": time.perf_counter() - start,
        "cpu": time.process_time() - cpu,
    }


if __name__ == "__main__":
    logger.remove()
    request = json.load(sys.stdin)
    answer = {"negated": list(negated(request["negation"])), **findings(request["reports"])}
    json.dump(answer, sys.stdout)
