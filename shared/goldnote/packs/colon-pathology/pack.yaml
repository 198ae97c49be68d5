name: colon-pathology
title: Colon pathology
description: >-
  Specimens, sites and diagnoses in the pathology reports of colonoscopies, after TAX-Corpus, with
  adenoma and sessile serrated lesion as document labels.
labelled_by: Synthetic text, model-labelled.
encoder: false
generated: 2000
trust: 1
misspelt: >-
  adenoma, adenomas, adenomatous, tubular, tubulovillous, sessile, serrated, hyperplastic, adenocarcinoma,
  carcinoma, dysplasia, ascending, transverse, descending, sigmoid, duodenum, stomach, gastric
context: Diagnosis
sites:
  relation: located_at
  findings: Diagnosis
  places: Location
  carry: 8
  parts: true
