# The classes follow TAX-Corpus (Syed et al., 2022). The leaves are this pack's own.
entities:
  - name: Finding
    abstract: true
    description: An abnormality of the digestive tract or its organs.
    attributes: &context
      - {name: Polarity, values: [present, absent, uncertain]}
      - {name: Temporality, values: [current, historical, hypothetical]}
      - {name: Experiencer, values: [patient, other]}
  - {name: Wall_Thickening, parent: Finding}
  - {name: Mass, parent: Finding}
  - {name: Polyp, parent: Finding}
  - {name: Cancer, parent: Finding}
  - {name: Metastasis, parent: Finding}
  - {name: Lymphadenopathy, parent: Finding}
  - {name: Diverticulosis, parent: Finding}
  - {name: Diverticulitis, parent: Finding}
  - {name: Colitis, parent: Finding}
  - {name: Inflammation, parent: Finding, description: 'Of any other organ, or of fat.'}
  - {name: Appendicitis, parent: Finding}
  - {name: Obstruction, parent: Finding}
  - {name: Dilation, parent: Finding}
  - {name: Stricture, parent: Finding}
  - {name: Volvulus, parent: Finding}
  - {name: Perforation, parent: Finding}
  - {name: Abscess, parent: Finding}
  - {name: Fistula, parent: Finding}
  - {name: Bleeding, parent: Finding}
  - {name: Ischemia, parent: Finding}
  - {name: Hernia, parent: Finding}
  - {name: Stone, parent: Finding}
  - {name: Cyst, parent: Finding}
  - {name: Ascites, parent: Finding}
  - {name: Liver_Disease, parent: Finding}
  - name: Location
    abstract: true
    description: An organ, or a part of the bowel.
  - {name: Esophagus, parent: Location}
  - {name: Stomach, parent: Location}
  - {name: Duodenum, parent: Location}
  - {name: Small_Bowel, parent: Location}
  - {name: Appendix, parent: Location}
  - {name: Cecum, parent: Location}
  - {name: Ascending_Colon, parent: Location}
  - {name: Transverse_Colon, parent: Location}
  - {name: Descending_Colon, parent: Location}
  - {name: Sigmoid_Colon, parent: Location}
  - {name: Rectum, parent: Location}
  - {name: Colon, parent: Location}
  - {name: Liver, parent: Location}
  - {name: Biliary_Tract, parent: Location}
  - {name: Pancreas, parent: Location}
  - {name: Spleen, parent: Location}
  - {name: Peritoneum, parent: Location}
  - {name: Other_Organ, parent: Location}
  - name: Miscellaneous
    abstract: true
    description: What else bears on an endoscopy.
    attributes: *context
  - {name: Prior_Surgery, parent: Miscellaneous}
  - {name: Device, parent: Miscellaneous}
  - {name: Stool_Burden, parent: Miscellaneous}
  - {name: Endoscopy, parent: Miscellaneous, description: 'One that is advised or referred to.'}
relations:
  - name: located_at
    description: The finding lies in this organ.
    ends: [{sources: [Finding, Miscellaneous], targets: [Location]}]
