name: abdominal-imaging
title: Abdominal imaging
description: Digestive findings and their sites in abdominal CT, MR and ultrasound reports, after TAX-Corpus.
labelled_by: Synthetic text, model-labelled.
encoder: false
generated: 2000
trust: 1
sections: radiology
annotate: Findings, Impression
context: Finding, Miscellaneous
sites: {relation: located_at, findings: "Finding, Device, Stool_Burden", places: Location}
summary: {where: site, what: finding, region: Abdomen}
