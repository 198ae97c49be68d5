# The entity hierarchy and relations of RadGraph2 (Khanna, Dejl et al., 2023).
entities:
  - {name: ANAT, abstract: true, description: Anatomy.}
  - name: ANAT-DP
    parent: ANAT
    description: >-
      A body part, a position or a side, one word each. "Silhouette", "contour", "size", "volumes"
      and "vascularity" modify their organ. "Airspace" and "interstitial" are anatomy.
  - {name: OBS, abstract: true, description: What is seen and the words that qualify it.}
  - name: OBS-DP
    parent: OBS
    description: Definitely present. Degree words, "chronic" and "residual" are observations too.
  - {name: OBS-U, parent: OBS, description: 'Uncertain: "possible", "suggestive of", "versus".'}
  - {name: OBS-DA, parent: OBS, description: Definitely absent. So is what has resolved or been removed.}
  - {name: CHAN, abstract: true, description: A comparison with an earlier study.}
  - {name: CHAN-NC, parent: CHAN, description: 'No change: "stable", "again", "remains", "persistent", "similar".'}
  - {name: CHAN-CON, parent: CHAN, abstract: true, description: A change in a condition.}
  - {name: CHAN-CON-AP, parent: CHAN-CON, description: A condition has appeared.}
  - {name: CHAN-CON-WOR, parent: CHAN-CON, description: A condition is worse.}
  - {name: CHAN-CON-IMP, parent: CHAN-CON, description: A condition is better.}
  - {name: CHAN-CON-RES, parent: CHAN-CON, description: A condition has resolved completely.}
  - {name: CHAN-DEV, parent: CHAN, abstract: true, description: A change in a device.}
  - {name: CHAN-DEV-AP, parent: CHAN-DEV, description: A device has been placed.}
  - {name: CHAN-DEV-PLACE, parent: CHAN-DEV, description: A device has moved.}
  - {name: CHAN-DEV-DISA, parent: CHAN-DEV, description: A device has been removed.}
relations:
  - name: modify
    description: The first qualifies the second.
    ends:
      - {sources: [OBS], targets: [OBS, CHAN]}
      - {sources: [ANAT], targets: [ANAT]}
      - {sources: [CHAN]}
  - name: located_at
    description: The observation lies in, or is about, the anatomy.
    ends: [{sources: [OBS], targets: [ANAT]}]
  - name: suggestive_of
    description: The second is inferred from the first.
    ends:
      - {sources: [OBS], targets: [OBS, CHAN]}
      - {sources: [CHAN], targets: [OBS]}
labels:
  - {name: Atelectasis, values: &certainty [present, uncertain, absent]}
  - {name: Cardiomegaly, values: *certainty}
  - {name: Consolidation, values: *certainty}
  - {name: Edema, values: *certainty}
  - {name: Effusion, values: *certainty}
  - {name: Emphysema, values: *certainty}
  - {name: Fibrosis, values: *certainty}
  - {name: Hernia, values: *certainty}
  - {name: Infiltration, values: *certainty}
  - {name: Mass, values: *certainty}
  - {name: Nodule, values: *certainty}
  - {name: Pleural_Thickening, values: *certainty}
  - {name: Pneumonia, values: *certainty}
  - {name: Pneumothorax, values: *certainty}
