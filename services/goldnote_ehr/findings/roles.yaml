# What an entity stands for. A type's `extras: {fhir: ROLE}` in the schema outranks this file.

# By the name of its type or of a type above it: the whole name, its last word, or its first.
# Any other type is an observation.
types:
  condition: >-
    condition, disease, disorder, diagnosis, problem, syndrome, comorbidity, illness, injury,
    specificdisease, diseaseclass, patienthistory, epilepsycause, polyp
  medication: medication, medicine, drug, prescription, rx
  device: device
  site: anat, anatomy, anatomical, site, location, laterality, side, organ, bodypart, bodysite
  change: chan
  detail: >-
    dose, dosage, strength, unit, route, directions, duration, date, negation, assertion, modifier,
    severity, size, count, number, quantity, morphology, shape, sessile, pedunculated, flat,
    technique, method

# By the group of its term in a pack's lexicon. A condition needs a code; without, it is observed.
groups: {finding: condition, device: device}

# The source of one of these only describes its target.
modifying: modify, modifies, modifier

# "No large effusion" and "no new effusion" do not deny every effusion.
partial_denials: large, larger, significant, substantial, sizable, new, additional, other, tension
partial_changes: CHAN-CON-AP, CHAN-CON-WOR

# Attributes of a medication.
medication:
  name: DrugName, Drug, Name
  dose: DrugDose, Dose, Strength
  unit: DoseUnit, Unit
  frequency: Frequency
  directions: Directions
  as_needed: As_Required, As_Needed, PRN

units: {mg: mg, g: g, mcg: ug, ml: mL, units: "[U]"}

# An ontology's name, without case or punctuation, and its FHIR code system.
systems:
  snomed: &snomed http://snomed.info/sct
  snomedct: *snomed
  snomedctus: *snomed
  sct: *snomed
  loinc: http://loinc.org
  rxnorm: http://www.nlm.nih.gov/research/umls/rxnorm
  umls: &umls http://www.nlm.nih.gov/research/umls
  cui: *umls
  mesh: https://www.nlm.nih.gov/mesh
  icd10: http://hl7.org/fhir/sid/icd-10
  icd10cm: http://hl7.org/fhir/sid/icd-10-cm
  icd9cm: http://hl7.org/fhir/sid/icd-9-cm
  hpo: &hpo http://human-phenotype-ontology.org
  hp: *hpo
  omim: http://www.omim.org
  radlex: http://radlex.org
  atc: http://www.whocc.no/atc

# SNOMED CT qualifier values.
polarities:
  present: [52101004, Present]
  absent: [2667000, Absent]
  uncertain: [415684004, Suspected]
