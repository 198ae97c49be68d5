name: chest-radiology
title: Chest radiology
description: >-
  Anatomy, observations and changes in chest X-ray reports, after RadGraph2, with the 14 NIH
  findings as document labels.
labelled_by: Synthetic text, model-labelled.
encoder: false
generated: 15000
sections: radiology
annotate: Findings, Impression
unlabelled: >-
  recommend(s|ed|ation|ations|), advis(e|ed|able), (is|are) (suggested|warranted|needed|indicated),
  (would|may|might|could) be (helpful|useful|of benefit|of value|obtained|performed|warranted),
  suggest .. (ct|follow up|followup|correlation), (clinically|please) correlate,
  correlat(e|ion) (clinically|with|for), if clinically, for further (evaluation|characterization),
  further (evaluated|characteri(s|z)ed), consider .. (ct|mri|follow up|followup|repeat),
  (discussed|communicated) (with|to), notified
certainty: {present: OBS-DP, uncertain: OBS-U, absent: OBS-DA}
certainty_follows: modify
ending: CHAN-DEV-DISA
whole_words: true
trust: 0.9
summary: {where: anatomy, what: "finding, device", region: Thorax, modality: Radiography}
