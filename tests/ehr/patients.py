"""Made-up patients: one with four chest X-rays, and sixty with a colonoscopy."""

import re
from datetime import date, timedelta

from goldnote.api.documents import NewDocument
from goldnote.templates import read_marked
from tests.support.stack import unique

X_RAYS = {
    "2026-01-05": "There is a [small](OBS-DP modify>e) [left](ANAT-DP #l) "
    "[effusion](OBS-DP #e located_at>l). No [pneumothorax](OBS-DA). "
    "The [heart](ANAT-DP #h) is [enlarged](OBS-DP located_at>h).",
    "2026-01-07": "The [left](ANAT-DP #l) [effusion](OBS-DP #e located_at>l) has "
    "[worsened](CHAN-CON-WOR modify>e). An [endotracheal](OBS-DP modify>t) [tube](OBS-DP #t) was "
    "[placed](CHAN-DEV-AP modify>t). [Stable](CHAN-NC modify>c) [cardiomegaly](OBS-DP #c). "
    "Possible [right](ANAT-DP #r) [pneumonia](OBS-U located_at>r).",
    "2026-01-12": "[Improved](CHAN-CON-IMP modify>e) [effusion](OBS-DP #e). The [ETT](OBS-DA #t) "
    "has been [removed](CHAN-DEV-DISA modify>t). "
    "No [new](CHAN-CON-AP modify>p) [pneumonia](OBS-DA #p).",
    "2026-02-01": "No [pleural](ANAT-DP #p) [effusion](OBS-DA located_at>p). "
    "[Cardiomegaly](OBS-DP).",
}


def pack_project(client, pack):
    """From a pack's name or files. It trains at once, and answers from its lexicon and rules."""
    name, files = unique(), client.packs.files(pack) if isinstance(pack, str) else pack
    files["pack.yaml"] = re.sub(r"generated: \d+", "generated: 0", files["pack.yaml"])
    body = {"name": name, "pack": {"files": files}}
    client.connection.send("POST", "/v1/packs/projects", json=body)
    return name


def chest_project(client):
    """With a `model` layer on each report of patient 7."""
    name = pack_project(client, "chest-radiology")
    graphs = {}
    for day, marked in reversed(X_RAYS.items()):
        text, graph = read_marked(marked, day)
        added = client.documents.add(name, f"x-ray {day}", text, {"patient": "7", "date": day})
        graphs[added.id] = graph
    client.layers.write(name, graphs, "model")
    return name


SCREENING = "INDICATION: Screening for colorectal cancer.\n"
COMPLETE = "The bowel preparation was good. The colonoscope was advanced to the cecum.\n"
POLYP = "A 6 mm polyp in the sigmoid colon was removed with a cold snare.\n"
ABORTED = "The bowel preparation was poor. The cecum was not reached. The procedure was aborted.\n"
ADENOMA = "DIAGNOSIS: Sigmoid colon, polypectomy: Tubular adenoma."
HYPERPLASTIC = "DIAGNOSIS: Sigmoid colon, polypectomy: Hyperplastic polyp. Negative for adenoma."
SERRATED = "DIAGNOSIS: Sigmoid colon, polypectomy: Sessile serrated adenoma."
GASTRIC = "DIAGNOSIS: Stomach, biopsy: Tubular adenoma."
WITH_POLYP = SCREENING + COMPLETE + POLYP


def normal(minutes):
    return f"{SCREENING}{COMPLETE}No polyps were seen. Withdrawal time was {minutes} minutes."


def sixty_procedures():
    """The colonoscopies, with one second copy, and their pathology."""
    procedures, reports = [], []

    def add(count, kind, by, day, text, pathology=None, *, after=4, accession=False, **known):
        for number in range(count):
            name = f"{kind}-{number}"
            shared = {"patient": f"{known.get('patient', kind)}-{number}"}
            shared |= {"accession": name} if accession else {}
            metadata = {**shared, "author": by, "date": day, "age": known.get("age", 60)}
            procedures.append(NewDocument(name=name, text=text, metadata=metadata))
            if pathology:
                later = {**shared, "date": str(date.fromisoformat(day) + timedelta(after))}
                reports.append(NewDocument(name=f"path-{name}", text=pathology, metadata=later))

    winter, spring = "2026-02-02", "2026-05-04"
    add(12, "slow", "Dr Ames", winter, normal(9))
    add(8, "adenoma", "Dr Ames", winter, WITH_POLYP, ADENOMA, accession=True)
    add(4, "hyperplastic", "Dr Ames", spring, WITH_POLYP, HYPERPLASTIC)
    add(2, "serrated", "Dr Ames", spring, WITH_POLYP, SERRATED, accession=True)
    add(2, "waiting", "DR AMES", spring, WITH_POLYP)
    add(2, "young", "Dr Ames", spring, normal(9), age=40)

    add(10, "quick", "Dr Baird", winter, normal(6))
    add(3, "by-patient", "Dr Baird", winter, WITH_POLYP, ADENOMA)
    add(3, "fit", "Dr Baird", winter, "INDICATION: Positive FIT.\n" + COMPLETE + POLYP, ADENOMA)
    add(2, "aborted", "Dr Baird", winter, SCREENING + ABORTED)
    add(2, "repeat", "Dr Baird", "2026-02-16", WITH_POLYP, ADENOMA, patient="aborted")
    add(1, "late", "Dr Baird", spring, WITH_POLYP, ADENOMA, after=60, accession=True)
    add(1, "lost", "Dr Baird", spring, WITH_POLYP, ADENOMA, after=60)
    add(1, "gastric", "Dr Baird", spring, normal(6), GASTRIC)
    add(1, "twice", "Dr Baird", spring, WITH_POLYP)
    add(1, "again", "Dr Baird", "2026-05-11", WITH_POLYP, ADENOMA, patient="twice")
    add(5, "terse", "Dr Baird", spring, "IMPRESSION: Normal colon.")
    return [*procedures, procedures[0].model_copy(update={"name": "the-copy"})], reports


def endoscopy_projects(client):
    names = [pack_project(client, pack) for pack in ("colonoscopy", "colon-pathology")]
    for name, documents in zip(names, sixty_procedures(), strict=True):
        client.models.train(name)
        client.documents.add_many(name, documents)
    return names
