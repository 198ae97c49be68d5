# The first case that finds an entity gives the label. With none, the label is null: not stated.

cecum_reached:
  cases:
    - type: Cecum_Not_Reached
      within: cecum .. (not|never|no), cecal intubation .. (not|unsuccessful|failed|no), (not|unable|failed|to advance) .. cecum
      not_sentence: initially, at first, eventually, finally, ultimately
      not_section: &elsewhere Indication, Recommendation
      polarity: any
      value: false
    - type: Cecum_Reached
      not_within: (advanced|passed|inserted|introduced) ... (could not|unable to|attempt(s)|not possible) ... cecum
      not_sentence: &planned intention (of|to), (plan|aim) was, (intended|hoped) to, needs, ctc to, colonography to
      not_section: *elsewhere
      polarity: any
      value: true
    - {type: Cecum_Not_Reached, not_within: (advanced|passed) (up|) to, not_section: *elsewhere, polarity: any, value: false}
    - {type: Procedure_Aborted, not_section: *elsewhere, value: false}
    # To describe the cecum is to have been there.
    - type: Cecum, Ileocecal_Valve, Appendiceal_Orifice, Terminal_Ileum
      not_section: *elsewhere
      not_sentence: *planned
      polarity: any
      value: true
    - {type: Cecum_Not_Reached, not_section: *elsewhere, polarity: any, value: false}

preparation_adequate:
  cases:
    - &boston {type: Boston_Segment, below: 2, not_section: *elsewhere, polarity: any, value: false}
    - {<<: *boston, type: Boston_Score, below: 6}
    - {<<: *boston, type: Boston_Score, at_least: 6, below: 10, value: true}
    - {<<: *boston, below: 4, value: true}
    - &described {type: Inadequate_Preparation, not_within: fair, not_section: *elsewhere, polarity: any, value: false}
    - {<<: *described, type: Adequate_Preparation, not_sentence: "repeat, rebook, ensure", value: true}
    - {<<: *described, not_within: []}

polyp_found:
  cases:
    - &polyp
      type: Polyp, Polypectomy, Cold_Snare, Hot_Snare, Mucosal_Resection
      polarity: present, uncertain
      not_section: Indication, Recommendation, Upper_Endoscopy
      not_within: >-
        (gastric|fundic|antral|duodenal|stomach|esophageal) .. polyp(s),
        polyp(s) .. (in|of|from) (the|) (stomach|gastric|antrum|fundus|duodenum|duodenal|esophagus)
      not_sentence: consent, risks, could (have been|be) (missed|overlooked)
      value: true
      also: [{type: "Polyp_Size, Biopsy, Forceps, Polypectomy, Cold_Snare, Hot_Snare, Mucosal_Resection"}]
    # With nothing measured or removed, a plain "no polyps" outweighs the word elsewhere.
    - &bare
      <<: *polyp
      also: []
      unless:
        - type: Polyp
          polarity: absent
          not_at: Location
          not_sentence: other, further, additional, more, remainder, rest, otherwise
    - {<<: *polyp, also: [], type: Polyp, polarity: absent, value: false}
    # A report that says what was seen, and names no polyp, found none.
    - {<<: *polyp, also: [], type: Finding, polarity: any, value: false}

polyp_locations:
  collect: true
  default: []
  names:
    Cecum: cecum
    Ileocecal_Valve: cecum
    Appendiceal_Orifice: cecum
    Ascending_Colon: ascending
    Hepatic_Flexure: hepatic_flexure
    Transverse_Colon: transverse
    Splenic_Flexure: splenic_flexure
    Descending_Colon: descending
    Sigmoid_Colon: sigmoid
    Rectosigmoid: sigmoid
    Rectum: rectum
  cases: [{<<: *polyp, value: null, take: site}, {<<: *bare, value: null, take: site}]

# Reasons that take a procedure out of adenoma detection come first.
indication:
  cases:
    - &reason
      type: Genetic_Syndrome
      temporality: current, historical
      not_section: Findings, Impression, Recommendation, Upper_Endoscopy
      value: genetic_syndrome
    - {<<: *reason, type: Inflammatory_Bowel_Disease, value: ibd}
    - {<<: *reason, type: Known_Neoplasm, value: known_neoplasm}
    - {<<: *reason, type: Positive_Test, value: positive_test}
    - {<<: *reason, type: Surveillance, not_sentence: "guideline(s), next, interval, surveillance biopsies", value: surveillance}
    - {<<: *reason, type: Polyp, section: Indication, value: surveillance}
    - {<<: *reason, type: Polyp, temporality: historical, value: surveillance}
    - {<<: *reason, type: Screening, experiencer: any, polarity: any, not_within: "(sufficient|insufficient|adequate|inadequate) for screening", value: screening}
    - {<<: *reason, type: Symptom, value: diagnostic}
    - {<<: *reason, type: "Finding, Bleeding, Inflammatory_Bowel_Disease", section: Indication, polarity: "present, uncertain", value: diagnostic}
    - {type: Screening, not_section: Recommendation, value: screening}

withdrawal_time:
  cases: [{type: Withdrawal_Time, polarity: any, not_section: Indication, take: minutes}]

boston_score:
  cases:
    - {type: Boston_Score, below: 10, polarity: any, not_section: *elsewhere, take: number}
    - {type: Boston_Segment, polarity: any, not_section: *elsewhere, take: sum, count: 3}

specimen_taken:
  cases:
    - {type: Biopsy, not_section: *elsewhere, not_sentence: "consent, risks", value: true}
    - {type: No_Specimen, polarity: any, not_section: *elsewhere, not_within: "retrieve(d), recover(ed|)", value: false}
    - type: Forceps, Cold_Snare, Hot_Snare, Polypectomy, Mucosal_Resection
      not_section: *elsewhere
      not_sentence: not (be|) (retrieved|recovered)
      value: true
    - {type: "Biopsy, Forceps, Polypectomy", section: Impression, temporality: any, sentence: "s/p, status post", value: true}
    - {type: No_Specimen, polarity: any, not_section: *elsewhere, value: false}
    - type: Finding, Polyp, Procedure_Aborted, Cecum_Reached, Cecum_Not_Reached
      polarity: any
      not_section: *elsewhere
      unless: [{type: "Polyp, Mass", not_section: *elsewhere}]
      value: false
