# The 14 NIH findings. Each takes the strongest polarity among the entities that its cases find.

Atelectasis:
  only_if_stated: true
  cases:
    - &finding
      take: polarity
      polarity: any
      temporality: current, historical
      term: Atelectasis, Atelectatic
      not_within: (vertebra(l|e|)|body) .. collapsed, collapsed .. vertebra(l|e|)
Cardiomegaly:
  only_if_stated: true
  cases:
    - {<<: *finding, term: Cardiomegaly}
    - <<: *finding
      term: Enlarged, Enlargement
      within: >-
        (heart|cardiac|cardiomediastinal) .. enlarge(d|ment), heart .. (is|remains|appears) .. enlarged,
        (cardiac|cardiomediastinal) silhouette .. enlarged,
        enlarge(d|ment) (of|) (the|) (heart|cardiac|cardiomediastinal)
    - <<: *finding
      term: Degree
      within: heart .. (large|big) (.|COMMA|END|and|with|but), large (heart|cardiac silhouette)
    - {<<: *finding, term: "State, Worse", within: "(heart|cardiac) size (is|) (mildly|moderately|markedly|) increased, increased (heart|cardiac) size"}
    - term: Degree
      within: borderline (heart|cardiac) size, heart (size|) (is|) borderline (in size|.|COMMA)
      polarity: any
      value: uncertain
    - term: Normal
      within: >-
        (heart|cardiac|cardiomediastinal) .. normal, (heart|cardiac|cardiomediastinal) ... within normal,
        normal (size|sized|) (heart|cardiac|cardiomediastinal)
      value: absent
Consolidation:
  only_if_stated: true
  cases: [{<<: *finding, term: "Consolidation, Consolidative"}]
Edema:
  only_if_stated: true
  cases: [{<<: *finding, term: Edema}]
Effusion:
  only_if_stated: true
  cases:
    - {<<: *finding, term: "Effusion, Hydropneumothorax"}
    - {<<: *finding, term: Fluid, within: "pleural fluid, fluid .. (pleural|fissure(s))"}
Emphysema:
  only_if_stated: true
  cases: [{<<: *finding, term: "Emphysema, Emphysematous"}]
Fibrosis:
  only_if_stated: true
  cases: [{<<: *finding, term: "Fibrosis, Fibrotic"}]
Hernia:
  only_if_stated: true
  cases: [{<<: *finding, term: Hernia}]
Infiltration:
  only_if_stated: true
  cases: [{<<: *finding, term: Infiltrate}]
Mass:
  only_if_stated: true
  cases: [{<<: *finding, term: Mass, not_within: mass effect}]
Nodule:
  only_if_stated: true
  cases: [{<<: *finding, term: Nodule, not_sentence: (more|less) sensitive}]
Pleural_Thickening:
  only_if_stated: true
  cases:
    - <<: *finding
      term: Thickening, Thickened
      within: >-
        (pleura(l)|apical|biapical|fissural|fissure(s)) .. (thickening|thickened|capping),
        (thickening|thickened) .. (pleura(l)|fissure(s))
Pneumonia:
  only_if_stated: true
  cases: [{<<: *finding, term: Pneumonia}]
Pneumothorax:
  only_if_stated: true
  cases: [{<<: *finding, term: "Pneumothorax, Hydropneumothorax"}]
