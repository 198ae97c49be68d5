name: colonoscopy
title: Colonoscopy
description: >-
  Findings, sites, techniques and quality measures in colonoscopy reports, after TAX-Corpus, with
  the labels that quality indicators need.
labelled_by: Synthetic text, model-labelled.
encoder: false
generated: 2500
trust: 1
context: Polyp, Procedure_Technique, Finding, Complication, Abort_Reason, Indication
sites:
  relation: located_at
  findings: Polyp, Polypectomy, Biopsy, Finding
  places: Location
  carry: 2
  carry_when: >-
    here, at (this|that) (point|level|site|location), in (this|that|the same) (area|region|segment|location),
    in addition, nearby, adjacent, there (was|were) also, also (seen|noted|found)
  again: >-
    (one|two|three|another|others|the other|first|second|third|fourth|largest|larger|smaller|smallest|both)
    (one|) (was|were|in|at|from|measur(ed|ing)|being|located|COMMA),
    (it|this|these|they) (was|were) ... (in|at|from), (location|site)(s) :
