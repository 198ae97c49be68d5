# The classes follow TAX-Corpus (Syed et al., 2022). The leaves are this pack's own.
entities:
  - name: Location
    abstract: true
    description: Where the specimen came from.
  - name: Colorectal
    abstract: true
    parent: Location
    description: The colon and rectum.
  - {name: Colon, parent: Colorectal, description: 'With no segment named.'}
  - {name: Cecum, parent: Colorectal}
  - {name: Ileocecal_Valve, parent: Colorectal}
  - {name: Ascending_Colon, parent: Colorectal}
  - {name: Hepatic_Flexure, parent: Colorectal}
  - {name: Transverse_Colon, parent: Colorectal}
  - {name: Splenic_Flexure, parent: Colorectal}
  - {name: Descending_Colon, parent: Colorectal}
  - {name: Sigmoid_Colon, parent: Colorectal}
  - {name: Rectosigmoid, parent: Colorectal}
  - {name: Rectum, parent: Colorectal}
  - {name: Right_Colon, parent: Colorectal}
  - {name: Left_Colon, parent: Colorectal}
  - name: Outside_Colon
    abstract: true
    parent: Location
    description: What is found here does not count towards the labels.
  - {name: Esophagus, parent: Outside_Colon}
  - {name: Stomach, parent: Outside_Colon}
  - {name: Duodenum, parent: Outside_Colon}
  - {name: Ileum, parent: Outside_Colon}
  - {name: Appendix, parent: Outside_Colon}
  - {name: Anus, parent: Outside_Colon}
  - {name: Other_Organ, parent: Outside_Colon}
  - name: Specimen_Type
    abstract: true
    description: How the tissue was taken.
  - {name: Biopsy, parent: Specimen_Type}
  - {name: Polypectomy, parent: Specimen_Type}
  - {name: Mucosal_Resection, parent: Specimen_Type}
  - {name: Resection, parent: Specimen_Type}
  - {name: Polyp, parent: Specimen_Type, description: 'A polyp as the specimen is named, of no stated kind.'}
  - name: Diagnosis
    abstract: true
    description: What the pathologist found.
    attributes: &context
      - {name: Polarity, values: [present, absent, uncertain]}
      - {name: Temporality, values: [current, historical, hypothetical]}
      - {name: Experiencer, values: [patient, other]}
  - name: Neoplastic_Polyp
    abstract: true
    parent: Diagnosis
    description: A polyp that can become cancer.
  - {name: Sessile_Serrated_Lesion, parent: Neoplastic_Polyp, description: 'Also called a sessile serrated adenoma or polyp.'}
  - {name: Traditional_Serrated_Adenoma, parent: Neoplastic_Polyp}
  - {name: Serrated_Polyp, parent: Neoplastic_Polyp, description: 'Not further classified.'}
  - name: Conventional_Adenoma
    abstract: true
    parent: Neoplastic_Polyp
    description: What adenoma detection counts.
  - {name: Tubular_Adenoma, parent: Conventional_Adenoma}
  - {name: Tubulovillous_Adenoma, parent: Conventional_Adenoma}
  - {name: Villous_Adenoma, parent: Conventional_Adenoma}
  - {name: Adenoma, parent: Conventional_Adenoma, description: 'Of no stated architecture.'}
  - name: Non_Neoplastic_Polyp
    abstract: true
    parent: Diagnosis
    description: A polyp that is no neoplasm.
  - {name: Hyperplastic_Polyp, parent: Non_Neoplastic_Polyp}
  - {name: Inflammatory_Polyp, parent: Non_Neoplastic_Polyp}
  - {name: Juvenile_Polyp, parent: Non_Neoplastic_Polyp}
  - {name: Hamartomatous_Polyp, parent: Non_Neoplastic_Polyp}
  - {name: Prolapse_Polyp, parent: Non_Neoplastic_Polyp}
  - {name: Fundic_Gland_Polyp, parent: Non_Neoplastic_Polyp}
  - name: Polyp_Like_Lesion
    abstract: true
    parent: Diagnosis
    description: What looks like a polyp through the scope.
  - {name: Lymphoid_Aggregate, parent: Polyp_Like_Lesion}
  - {name: Lipoma, parent: Polyp_Like_Lesion}
  - {name: Leiomyoma, parent: Polyp_Like_Lesion}
  - {name: Granulation_Tissue, parent: Polyp_Like_Lesion}
  - {name: Mucosal_Fold, parent: Polyp_Like_Lesion}
  - {name: Neural_Lesion, parent: Polyp_Like_Lesion}
  - name: Benign
    abstract: true
    parent: Diagnosis
    description: Findings short of cancer.
  - {name: Normal_Mucosa, parent: Benign}
  - {name: Low_Grade_Dysplasia, parent: Benign}
  - {name: High_Grade_Dysplasia, parent: Benign}
  - {name: Dysplasia, parent: Benign, description: 'Of no stated grade.'}
  - {name: Colitis, parent: Benign}
  - {name: Microscopic_Colitis, parent: Benign}
  - {name: Inflammation, parent: Benign}
  - {name: Ulcer, parent: Benign}
  - {name: Melanosis, parent: Benign}
  - {name: Metaplasia, parent: Benign}
  - name: Malignant
    abstract: true
    parent: Diagnosis
    description: Cancer.
  - {name: Neuroendocrine_Tumor, parent: Malignant}
  - {name: Lymphoma, parent: Malignant}
  - {name: Stromal_Tumor, parent: Malignant}
  - {name: Malignancy, parent: Malignant, description: 'Of no stated kind.'}
  - name: Carcinoma
    abstract: true
    parent: Malignant
    description: Epithelial cancer.
  - {name: Adenocarcinoma, parent: Carcinoma}
  - {name: Squamous_Carcinoma, parent: Carcinoma}
  - {name: Other_Carcinoma, parent: Carcinoma}
relations:
  - name: located_at
    description: The diagnosis is of tissue from this site.
    ends: [{sources: [Diagnosis], targets: [Location]}]
labels:
  - {name: adenoma, kind: flag, description: A conventional adenoma of the colon or rectum.}
  - {name: sessile_serrated, kind: flag}
  - {name: carcinoma, kind: flag}
  - {name: colorectal_specimen, kind: flag, description: False if every site lies elsewhere.}
