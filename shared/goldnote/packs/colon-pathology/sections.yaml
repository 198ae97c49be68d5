Clinical:
  headers: >-
    (clinical|pertinent|relevant|patient|brief|) history, indication(s), reason for (procedure|exam|referral),
    pre op, clinical, clinical (information|details|data|diagnosis|impression|notes|summary|history (and|/) (diagnosis|impression)),
    (pre|post|pre |post )(operative|op|procedure) diagnos(is|es), endoscopic (findings|impression|diagnosis),
    (previous|prior) (pathology|histology|diagnosis)
  then: Diagnosis
  one_line: true
  stays: previous(ly), prior, ago, history, rule out, r/o, "?"
Specimen:
  headers: >-
    specimen(s) (received|submitted|source|type|), (source|nature) of specimen(s), tissue(s) (submitted|received),
    material (submitted|received), site(s), procedure
Gross:
  headers: (gross|macroscopic) (description|examination|findings|), macroscopy, macro
  then: Diagnosis
  stays: received, formalin, submitted, cassette(s), label(l|)ed
Microscopic:
  headers: microscopic (description|examination|findings|), microscopy, micro, histology
Diagnosis:
  headers: >-
    (final|) (pathologic(al|)|pathology|histologic(al|)|microscopic|anatomic|surgical pathology|) diagnos(is|es),
    (amended|corrected|revised|addendum) (diagnosis|report), addendum, conclusion(s), summary, impression, interpretation, result(s)
  signs: >-
    (biopsy|biopsies|polypectomy|resection|excision) (:|COMMA), (tubular|tubulovillous|villous) adenoma(s),
    hyperplastic polyp(s), sessile serrated, sections show
Comment:
  headers: (diagnosis|) comment(s), note(s), recommendation(s), reference(s), disclaimer
