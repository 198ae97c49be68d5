"""Seeded synthetic clinic letters, with the annotations that their wording implies."""

import random
import re

CONFIGURATION = """[entities]
Diagnosis
Prescription
Investigation
[attributes]
DrugName Arg:Prescription, Value:Lamotrigine|Levetiracetam|Carbamazepine|Topiramate
"""
DRUGS = ["lamotrigine", "levetiracetam", "carbamazepine", "topiramate"]
DIAGNOSES = {
    "focal epilepsy": "D1",
    "generalised epilepsy": "D2",
    "migraine": "D3",
    "absence seizures": "D4",
    "essential tremor": "D5",
}
TERMS = "".join(f"{term}\t{code}\n" for term, code in DIAGNOSES.items())
MARKED = [
    "The diagnosis is [{diagnosis}](Diagnosis).",
    "We talked about what [{diagnosis}](Diagnosis) means for driving.",
    "She takes [{drug} {dose} mg twice a day](Prescription).",
    "I have started [{drug} {dose} mg at night](Prescription).",
    "An [{test}](Investigation) has been booked.",
    "Last year's [{test}](Investigation) was normal.",
]
PLAIN = [
    "Thank you for referring this patient.",
    "She came with her sister today.",
    "Sleep has been better since the spring.",
    "I will see her again in {dose} days.",
    "She works as a {job} and does not smoke.",
    "There were no new concerns at home or at work.",
]
SPAN = re.compile(r"\[(.+?)\]\((\w+)\)")


def letter(number, sentences=12, signature=""):
    """The text, and its entities as (type, start, end, drug name or None)."""
    chance = random.Random(number)
    text, entities = f"Clinic letter {number}\n", []
    for _ in range(sentences):
        drug = chance.choice(DRUGS)
        sentence = chance.choice(MARKED + PLAIN).format(
            drug=drug,
            diagnosis=chance.choice(list(DIAGNOSES)),
            dose=chance.randrange(25, 500, 25),
            test=chance.choice(["EEG", "MRI", "ECG"]),
            job=chance.choice(["teacher", "welder", "nurse", "driver"]),
        )
        if found := SPAN.search(sentence):
            start = len(text) + found.start()
            name = drug.title() if found[2] == "Prescription" else None
            entities.append((found[2], start, start + len(found[1]), name))
        text += SPAN.sub(r"\1", sentence) + "\n"
    return text + signature, entities


def brat(number, sentences=12, signature=""):
    """A letter's .txt and .ann."""
    text, entities = letter(number, sentences, signature)
    lines = []
    for at, (kind, start, end, drug) in enumerate(entities, 1):
        lines.append(f"T{at}\t{kind} {start} {end}\t{text[start:end]}\n")
        if drug:
            lines.append(f"A{at}\tDrugName T{at} {drug}\n")
    return text, "".join(lines)


def write_letters(folder, numbers, annotated=True, **options):
    folder.mkdir(parents=True, exist_ok=True)
    for number in numbers:
        text, standoff = brat(number, **options)
        (folder / f"{number}.txt").write_text(text)
        if annotated:
            (folder / f"{number}.ann").write_text(standoff)
    return folder
