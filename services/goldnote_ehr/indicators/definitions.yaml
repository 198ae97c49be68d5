# Targets follow the 2024 ACG/ASGE quality indicators for colonoscopy.
# `label` is a document label of the colonoscopy, or with `in_pathology` of its pathology.

- name: adenoma_detection
  title: Adenoma detection
  description: >-
    Colonoscopies with a conventional adenoma in their pathology, from age 45, unless done for a
    positive screening test, inflammatory bowel disease, a genetic syndrome or a known neoplasm.
  unit: share
  target: 0.35
  label: adenoma
  in_pathology: true
  from_age: 45
  exclusions: &indications
    - {label: indication, value: positive_test, reason: positive screening test}
    - {label: indication, value: ibd, reason: inflammatory bowel disease}
    - {label: indication, value: genetic_syndrome, reason: genetic syndrome}
    - {label: indication, value: known_neoplasm, reason: known neoplasm}

- name: serrated_detection
  title: Sessile serrated lesion detection
  description: Colonoscopies with such a lesion in their pathology, among those of adenoma detection.
  unit: share
  target: 0.06
  label: sessile_serrated
  in_pathology: true
  from_age: 45
  exclusions: *indications

- name: adequate_preparation
  title: Adequate preparation
  description: Called adequate, or a Boston total of 6 or more with every segment 2 or more.
  unit: share
  target: 0.9
  label: preparation_adequate

- name: cecal_intubation
  title: Caecal intubation
  description: The report says that the caecum was reached.
  unit: share
  target: 0.95
  label: cecum_reached

- name: withdrawal_time
  title: Withdrawal time
  description: The mean over complete colonoscopies with no polyp and no specimen, from age 45.
  unit: minutes
  target: 8
  label: withdrawal_time
  from_age: 45
  exclusions:
    - {label: cecum_reached, value: false, reason: caecum not reached}
    - {label: specimen_taken, value: true, reason: polyp or specimen}
    - {label: polyp_found, value: true, reason: polyp or specimen}
