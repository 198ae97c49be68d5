# The classes follow TAX-Corpus (Syed et al., 2022). The leaves, and Indication, are this pack's own.
entities:
  - name: Scope_Time
    abstract: true
    description: A time or a duration, with its unit.
  - {name: Insertion_Time, parent: Scope_Time}
  - {name: Cecum_Time, parent: Scope_Time}
  - {name: Withdrawal_Time, parent: Scope_Time, description: 'From the cecum to the anus.'}
  - {name: Total_Time, parent: Scope_Time}
  - name: Medication
    abstract: true
    description: A drug given for the procedure.
  - {name: Midazolam, parent: Medication}
  - {name: Fentanyl, parent: Medication}
  - {name: Propofol, parent: Medication}
  - {name: Meperidine, parent: Medication}
  - {name: Diphenhydramine, parent: Medication}
  - {name: Other_Medication, parent: Medication}
  - name: Polyp_Found
    abstract: true
    description: A polyp and its description.
  - name: Polyp
    parent: Polyp_Found
    attributes: &context
      - {name: Polarity, values: [present, absent, uncertain]}
      - {name: Temporality, values: [current, historical, hypothetical]}
      - {name: Experiencer, values: [patient, other]}
  - {name: Polyp_Size, parent: Polyp_Found}
  - {name: Sessile, parent: Polyp_Found}
  - {name: Pedunculated, parent: Polyp_Found}
  - {name: Flat, parent: Polyp_Found}
  - name: Location
    abstract: true
    description: A part of the bowel.
  - {name: Terminal_Ileum, parent: Location}
  - {name: Ileocecal_Valve, parent: Location}
  - {name: Appendiceal_Orifice, parent: Location}
  - {name: Cecum, parent: Location}
  - {name: Ascending_Colon, parent: Location}
  - {name: Hepatic_Flexure, parent: Location}
  - {name: Transverse_Colon, parent: Location}
  - {name: Splenic_Flexure, parent: Location}
  - {name: Descending_Colon, parent: Location}
  - {name: Sigmoid_Colon, parent: Location}
  - {name: Rectosigmoid, parent: Location}
  - {name: Rectum, parent: Location}
  - {name: Anus, parent: Location}
  - {name: Other_Location, parent: Location, description: 'An anastomosis, or a stretch such as the right colon.'}
  - name: Procedure_Technique
    abstract: true
    description: How tissue was taken.
    attributes: *context
  - {name: Biopsy, parent: Procedure_Technique}
  - {name: Forceps, parent: Procedure_Technique}
  - {name: Cold_Snare, parent: Procedure_Technique}
  - {name: Hot_Snare, parent: Procedure_Technique}
  - {name: Polypectomy, parent: Procedure_Technique, description: 'Removal of a polyp by any or an unnamed means.'}
  - {name: Mucosal_Resection, parent: Procedure_Technique}
  - {name: No_Specimen, parent: Procedure_Technique, description: 'A statement that no tissue was taken or retrieved.'}
  - name: Finding
    abstract: true
    description: What was seen, other than polyps.
    attributes: *context
  - {name: Diverticulosis, parent: Finding}
  - {name: Hemorrhoids, parent: Finding}
  - {name: Mass, parent: Finding}
  - {name: Colitis, parent: Finding}
  - {name: Ulcer, parent: Finding}
  - {name: Angiodysplasia, parent: Finding}
  - {name: Stricture, parent: Finding}
  - {name: Other_Finding, parent: Finding}
  - {name: Normal, parent: Finding}
  - name: Complication
    abstract: true
    description: Harm during the procedure.
    attributes: *context
  - {name: Bleeding, parent: Complication}
  - {name: Perforation, parent: Complication}
  - {name: Cardiopulmonary_Event, parent: Complication}
  - name: Other_Method
    abstract: true
    description: A manoeuvre or treatment that takes no tissue.
  - {name: Retroflexion, parent: Other_Method}
  - {name: Tattoo, parent: Other_Method}
  - {name: Clip, parent: Other_Method}
  - {name: Coagulation, parent: Other_Method}
  - {name: Abdominal_Pressure, parent: Other_Method}
  - name: Abort_Reason
    abstract: true
    description: That the procedure was cut short, and what stood in its way.
    attributes: *context
  - {name: Procedure_Aborted, parent: Abort_Reason}
  - {name: Looping, parent: Abort_Reason}
  - {name: Obstruction, parent: Abort_Reason}
  - {name: Discomfort, parent: Abort_Reason}
  - name: Procedure_Quality
    abstract: true
    description: How the procedure went.
  - {name: Cecum_Reached, parent: Procedure_Quality, description: 'The word that says so, such as "advanced" in "advanced to the cecum".'}
  - {name: Cecum_Not_Reached, parent: Procedure_Quality, description: 'Words that say so, or that name a lesser extent.'}
  - {name: Adequate_Preparation, parent: Procedure_Quality, description: 'Excellent, good or adequate.'}
  - {name: Inadequate_Preparation, parent: Procedure_Quality, description: 'Fair, poor or inadequate.'}
  - {name: Boston_Score, parent: Procedure_Quality, description: 'The total, from 0 to 9.'}
  - {name: Boston_Segment, parent: Procedure_Quality, description: 'The score of one segment, or of all three.'}
  - {name: ASA, parent: Procedure_Quality}
  - {name: Patient_Tolerance, parent: Procedure_Quality}
  - {name: Estimated_Blood_Loss, parent: Procedure_Quality}
  - {name: Repeat_Procedure, parent: Procedure_Quality}
  - name: Indication
    abstract: true
    description: Why the procedure was done.
    attributes: *context
  - {name: Screening, parent: Indication}
  - {name: Surveillance, parent: Indication, description: 'After earlier polyps.'}
  - {name: Positive_Test, parent: Indication, description: 'A positive stool or blood screening test.'}
  - {name: Inflammatory_Bowel_Disease, parent: Indication}
  - {name: Genetic_Syndrome, parent: Indication}
  - {name: Known_Neoplasm, parent: Indication, description: 'A cancer, past or present, or a lesion sent for removal.'}
  - {name: Symptom, parent: Indication}
relations:
  - name: located_at
    description: The finding or the sample lies in this part of the bowel.
    ends: [{sources: [Polyp, Finding, Procedure_Technique], targets: [Location]}]
labels:
  - {name: cecum_reached, kind: flag}
  - {name: preparation_adequate, kind: flag}
  - {name: polyp_found, kind: flag}
  - name: polyp_locations
    multiple: true
    values: [cecum, ascending, hepatic_flexure, transverse, splenic_flexure, descending, sigmoid, rectum]
  - name: indication
    values: [screening, surveillance, positive_test, ibd, genetic_syndrome, known_neoplasm, diagnostic]
  - {name: withdrawal_time, kind: number, description: In minutes.}
  - {name: boston_score, kind: number}
  - {name: specimen_taken, kind: flag, description: Whether a pathology report is to be expected.}
