name: colonoscopy
title: Colonoscopy
description: >-
  Findings, sites, techniques and quality measures in colonoscopy reports, after TAX-Corpus, with
  the labels that quality indicators need.
labelled_by: Synthetic text, model-labelled.
encoder: false
generated: 2500
trust: 1
misspelt: >-
  polyp, polyps, polypectomy, cecum, ascending, transverse, descending, sigmoid, rectum, hepatic, splenic,
  flexure, ileocecal, appendiceal, withdrawal, advanced, intubated, preparation, adequate, inadequate,
  excellent, screening, surveillance, sessile, pedunculated, hemorrhoids, diverticulosis, retrieved, biopsies
context: Polyp, Procedure_Technique, Finding, Complication, Abort_Reason, Indication
sites:
  relation: located_at
  findings: Polyp, Polypectomy, Biopsy, Finding
  places: Location
  stand_ins: Cold_Snare, Hot_Snare, Mucosal_Resection
  carry: 2
  carry_when: >-
    here, at (this|that) (point|level|site|location), in (this|that|the same) (area|region|segment|location),
    in addition, nearby, adjacent, there (was|were) also, also (seen|noted|found),
    (this|it) (was|is|proved to be) (a|an)
  again: >-
    (one|two|three|another|others|the other|first|second|third|fourth|largest|larger|smaller|smallest|both)
    (one|) (was|were|in|at|from|measur(ed|ing)|being|located|COMMA),
    (second|third|similar) .. one, (two|three|four) more, x NUMBER,
    (it|this|these|they) (was|were) ... (in|at|from), (location|site)(s) :
