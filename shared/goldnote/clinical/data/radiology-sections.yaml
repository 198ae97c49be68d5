# The eight sections of a radiology report (Apostolova et al., 2009).
#
#   headers    followed by a colon, or alone on a line
#   openings   a sentence that starts so starts the section
#   then       sections that may follow with no header of their own
#   signs      a sentence with one of these starts the section, after one that it may follow
#   absorbs    a section whose sentences it holds in reports that lack it
#   share      of reports that have it; `sentences` is how long it runs
#   examples   synthetic sentences, in the notation of phrases, that the classifier starts from

Demographics:
  headers: >-
    patient('s|) (name|id|number|information|details|), pt, name, mr #, d.o.b(.), mrn, medical record (number|no|),
    dob, date of birth, birth date, sex, gender, age, accession (number|no|#|), hospital number,
    nhs (number|no), chart (number|no), (requesting|referring|ordering) (physician|doctor|provider|clinician|md), referred by,
    (exam|study|service|scheduled) date (and time|), date of (exam|examination|study|service), demographics
  then: History, Comparison, Technique, Findings
  share: 0.15
  examples:
    - (Jane|John|Maria|Omar) (Doe|Smith|Chen) (DOB|MRN|ID) (01/02/1960|4471923)
    - (Outpatient|Inpatient|Emergency) (ward|unit|room|bed) 4
    - (Department of Radiology|General Hospital|Imaging Center|Radiology report|Final report)
    - Account number 5512087
    - (Mr|Mrs|Baby|The patient is|) (Jane Doe|John Smith|Omar Chen), (male|female|M|F|14-Aug-1961), (47 years|age 5|80), (ID|MRN|chart number|hospital number) 90321(.|)
    - (DOE|SMITH|CHEN), (JANE|OMAR) 09/09/1983 (#|MRN |)6618042

History:
  headers: >-
    (clinical|patient|pertinent|brief|relevant|medical|past medical|family|social|) history,
    (clinical|) indication(s) (for (the|) (exam|examination|study|procedure|test|operation|surgery)|),
    reason(s) for (the|this|) (exam|examination|study|request|referral|visit|procedure|test|evaluation|consult(ation|)|(ct|mri|) scan),
    reason, clinical (information|details|data|statement|question|diagnosis|note(s)|context|summary|), past surgical history,
    (pre|pre )(operative|op|procedure|procedural) diagnos(is|es), (admitting|referring) diagnosis,
    history of (the|) present illness, history and indication(s), chief complaint, symptoms,
    signs and symptoms, underlying medical condition, cc, hx, hpi, pmh, fhx, shx, meds, medications, allergies
  then: Comparison, Technique, Findings, Impression
  share: 0.85
  examples:
    - (|A )(45|62|78)-year-old (man|woman|male|female|patient) (with|complaining of|presenting with|status post) (chest pain|cough|dyspnea|fever|headache|abdominal pain|back pain|a fall|syncope|weakness).
    - (45|62|78)-year-old (male|female), (pain|shortness of breath|preop|trauma|seizure|dizziness|wheezing).
    - (Chest pain|Dyspnea|Shortness of breath|Cough|Fever|Pain|Syncope|Trauma|Headache|Swelling|Weight loss|SOB|Hypoxia|Fatigue|Hemoptysis|Vomiting)(.|)
    - (Cough|Fever|Nausea|Chest pain|Numbness|Congestion) (and|with) (chills|vomiting|dyspnea|weakness|tingling) (for|x) (3 days|two weeks|one month).
    - (History of|Hx|Known|Follow-up of|Status post) (breast cancer|lung cancer|COPD|asthma|hypertension|stroke|smoking|transplant|surgery|lymphoma).
    - (Rule out|Evaluate for|Please assess for|R/O|Concern for|Question) (pneumonia|fracture|metastases|embolism|infection|stones|tear).
    - (chest pain|dyspnea|cough|shortness of breath|CHEST PAIN|Productive cough|Chest tightness|Palpitations|Dizziness|Wheezing|Back pain|Rib pain|Night sweats|Altered mental status|Bronchitis|Asthma|Hypertension|Nausea|Weakness)(.|)
    - (45|62|78)(-year-old| year old| yo) (male|female|man|woman|M|F)(.|, chest pain|, dyspnea.| with cough.| for preop evaluation.)
    - (Left|Right|Midsternal|Pleuritic) (sided |)(chest|arm|shoulder|flank|leg) pain (since yesterday|for 2 days|x1 week|after a fall|on exertion)(.|)
    - (786.50|786.2|V72.83|R07.9) (chest pain|cough|preop|unspecified)
    - (Family history|History) of (a mother with|a sister with|palpable|) (breast cancer|colon cancer|mass|lump)( at age 45| in the left breast|).
    - (Patient|Pt) (with|has|complains of|is being evaluated for) (cough|pain|a positive TB test|fever|HIV|leukemia|renal transplant|bariatric surgery)(.|)
    - (Preop|Pre-op|Preoperative exam) (for |)(knee|hernia|spine|bariatric|lumbar) surgery(.|)
    - (Preoperative evaluation|Preop exam|Pre-op clearance|Screening|Positive PPD|Motor vehicle accident|MVA|Line placement|Annual physical)(.|)
    - (He|She|The patient) (fell|was injured|presented|was admitted|has had symptoms|reports pain) (yesterday|last week|two days ago|for a month).

Comparison:
  headers: >-
    comparison(s) (stud(y|ies)|exam(s|ination(s)|)|film(s)|date|), (prior|previous) (stud(y|ies)|exam(s)|imaging),
    priors, prior, comp, (old|reference) (stud(y|ies)|exam(s)|film(s)), compared (to|with), correlation
  then: History, Technique, Findings, Impression
  share: 0.6
  sentences: 1
  examples:
    - (None|None available|None.|None available.|No priors.|Not available.)
    - No (prior|previous|comparison) (studies|examinations|films|images) (are|were) available (for comparison|).
    - (Chest radiograph|Chest x-ray|CT|Portable chest|MRI|PA and lateral chest|Two views of the chest|Radiographs|CT chest) (dated|from|on|of) (03/04/2019|March 4, 2019|yesterday).
    - Comparison is made (to|with) (the|) (prior|previous|earlier|) (study|examination|films) (of last year|from June|of the same day).
    - (Comparison is made|Compared|This study is compared|Correlation is made) (to|with) (the|a) (prior|previous) (study|examination|exam|CT) (of|from|dated) 03/04/2019.
    - (There are no|No|Nil) (prior|previous|old|relevant) (films|imaging|studies|) (available|for comparison|to compare|)(.|)
    - (Compared|Correlated|They are compared|Read together|Reviewed alongside) with (the|today's|) (radiographs|films|ultrasound|mammogram|CT) (of 3 March|from 2020|from two days ago|).
    - Reference is made to the (examination|study) of (six months ago|03/04/2019).
    - (The examination of last June|Today's head CT|An outside study) (is available|was reviewed) for comparison.
    - (03/04/2019|March 4, 2019|2019-03-04|June, 2018|04, 2019|2019)(.|)
    - (None|None.|none|No comparison.|No comparisons.|None at this time.)
    - (Chest x-ray|Chest radiographs|PA and lateral views of the chest|CT chest|Two-view chest|Chest) (|dated |on |from )(04, 2019|2019|04, 2019 at 1400 hours)(.|)

Technique:
  headers: >-
    technique(s), tech, acquisition, technical (factors|data|details|aspects|quality), exam(ination|) (performed|type|description|),
    type of (exam|examination|study|test), study (performed|requested|description|), protocol, method(s), modality,
    (name of|title of|) (procedure(s)|operation) (performed|done|in detail|details|note|description|),
    (description|details) of (the|) (procedure|operation|study|test), procedure and technique, (technique|procedure) and findings, technique of (the|) (procedure|exam|examination),
    (iv|oral|) contrast, (radiation|) dose, views, sequences, sedation, anesthesia, radiopharmaceutical,
    stress technique, nuclear protocol, complications, estimated blood loss
  then: History, Comparison, Findings
  share: 0.35
  sentences: 4
  examples:
    - (Axial|Helical|Contiguous axial|Multiplanar|Noncontrast|Sagittal and axial) (CT |MR |)images (of|through) the (chest|head|abdomen and pelvis|lumbar spine|knee|neck) were (obtained|acquired) (without contrast|with intravenous contrast|at 5 mm intervals|).
    - (Frontal and lateral|AP and lateral|Three|Two|Single portable|Weight-bearing) (views|radiographs|films) (of the|) (chest|right knee|left ankle|neck) (are submitted|were obtained|were taken|are provided|).
    - (Unenhanced|Portal venous phase|Arterial phase|Volume|Dynamic|Real-time) (CT|acquisition|ultrasound|scanning) of the (brain|abdomen|kidneys|hips)( was carried out| was performed|).
    - (Diffusion|Susceptibility|T1), (FLAIR|T2) and (gradient echo|post-contrast) sequences were (acquired|obtained).
    - (Coronal and sagittal|Multiplanar|3D) (reformats|reconstructions|reformatted images) were (also |)(performed|obtained|reviewed).
    - (100|75|15) mL of (Isovue|Omnipaque|gadolinium|contrast) was (administered|injected|given) (intravenously|without complication).
    - (CT|MRI|Ultrasound|CT scan|Duplex examination) of the (abdomen|brain|pelvis|cervical spine|shoulder) (with|without|with and without) contrast.
    - (CT|MRI|CT ANGIOGRAPHY|ULTRASOUND|DUPLEX ULTRASOUND|X-RAY) (OF THE |)(ABDOMEN AND PELVIS|CHEST|HEAD|LEFT KNEE|LEGS)( WITH CONTRAST| WITHOUT CONTRAST|)
    - (RENAL|PELVIC|STRESS|SCREENING|BILATERAL|2-D|TRANSTHORACIC) (ULTRASOUND|ECHOCARDIOGRAM|MAMMOGRAM|ANGIOGRAM|DOPPLER)
    - (T1|T2|STIR|FLAIR|Diffusion) (and T2 |)weighted (sequences|images|imaging) (were|was) performed.
    - (Real-time|Gray-scale|Color Doppler|Transabdominal) (sonography|imaging|evaluation) was performed.
    - (Informed consent was obtained|The risks and benefits were explained|The patient was prepped and draped|The patient tolerated the procedure well|The skin was anesthetized with lidocaine).
    - (The area|The skin|The site) was (localized|marked|cleansed|prepped and draped in the usual sterile fashion), and (local anesthetic was administered|a small incision was made|a bandage was applied).
    - (Core biopsies|Specimens|Samples) were (obtained|sent to pathology), and the patient was (observed|discharged) without complications.
    - (A needle|A catheter|The probe|A guidewire) was (advanced|inserted|removed|placed) (under guidance|without difficulty|using sterile technique).
    - The patient (received|was injected with|was given) (10|30) (mCi|mg) of (technetium|tracer|midazolam) (at rest|intravenously).

Findings:
  headers: >-
    (imaging|radiographic|radiologic(al|)|ct|mri|ultrasound|gross|operative|) finding(s), observation(s),
    discussion, description, report, result(s), interpretation, findings and (results|interpretation),
    measurements, (image|) analysis, general evaluation, biometry, (right|left) (leg|breast|kidney|lower extremity|upper extremity|)
  then: Impression, Sign off
  share: 0.95
  sentences: 12
  examples:
    - The (heart|cardiac silhouette|cardiomediastinal silhouette|heart size|mediastinum|mediastinal contour|aorta|pulmonary vasculature) (is|appears) (normal|within normal limits|unremarkable|normal in size|stable|mildly enlarged).
    - (The lungs|Lungs|Both lungs) are (clear|clear bilaterally|well expanded|hyperinflated|free of focal disease).
    - (There is no|No) (focal consolidation|pleural effusion|pneumothorax|pulmonary edema)(, effusion,|) or (pneumothorax|pleural effusion|focal airspace disease)( is seen| is identified|).
    - (There is no|No) (pneumothorax|pleural effusion|free air|adenopathy|midline shift|hydronephrosis|joint effusion)( is seen| is present|).
    - (There is|There are) (mild|small|scattered|minimal) (degenerative changes|calcified granulomas|opacities|atelectasis|disc bulge|calcifications) (in|of|at) the (spine|left base|right upper lobe|aorta).
    - (The|Visualized) (osseous structures|bones|soft tissues|liver and spleen|kidneys|ventricles|ligaments|paranasal sinuses|bony structures) (are|appear) (intact|unremarkable|normal|within normal limits).
    - The (liver|left kidney|uterus|lesion|common duct|left atrium) measures (4.2|11|0.5) cm.
    - (No acute bony abnormality|No acute osseous findings|Normal heart size|Low lung volumes|Mediastinal contours are normal|Degenerative changes of the thoracic spine|Surgical clips are noted).
    - (A catheter|The tube|A pacemaker lead) (tip |)(is seen|terminates|projects) (in|over) the (SVC|stomach|right ventricle).
    - (Heart size|Cardiac and mediastinal contours|Heart size and pulmonary vascularity|Pulmonary vascularity|The trachea|Heart and mediastinum|Bony structures|Mediastinal contour) (is |are |)(normal|within normal limits|unremarkable).
    - (No|There is no|Negative for) (focal airspace disease|focal infiltrate|pleural effusion or pneumothorax|large effusion|suspicious nodules or masses|visible pneumothorax|acute osseous abnormality).
    - (Mild|Minimal|Stable|Multilevel|Scattered) (degenerative changes of the spine|thoracic spondylosis|calcified granulomas|aortic tortuosity|scoliosis|osteopenia|hyperexpansion)( are present| noted|).
    - (There is|Again seen is) (a|an) (opacity|nodule|density|fracture|mass|cyst) (in|projecting over) the (left|right) (lower lobe|midlung|apex|rib|kidney), (which may represent scarring|unchanged|measuring 8 mm).
    - (Frontal and lateral|PA and lateral) views (of the chest |)(show|demonstrate) (normal heart size|clear lungs|an unchanged silhouette).
    - The (resting|maximal|peak) (heart rate|blood pressure|EKG|velocity) (was 78|showed sinus rhythm|increased to 140|remained unchanged).
    - (Normal|Intact) (rotator cuff|cruciate ligaments|flow|marrow signal|wall motion|valves|alignment).
    - The (arterial system|waveform|ejection fraction|fetus|placenta|mitral valve|ankle brachial index) (is|was) (normal|visualized|0.9|anterior).
    - At (L4-5|C5-6|this level) there is (no|mild|moderate) (canal stenosis|foraminal narrowing|facet arthropathy).

Impression:
  headers: >-
    (final|overall|clinical|diagnostic|radiologic(al|)|) impression(s), conclusion(s), opinion, summary,
    assessment, imp, impr, dx, (final|) diagnos(is|es), (post|post )(operative|op|procedure|procedural) diagnos(is|es),
    findings (and|/|&) (impression|conclusion)(s), impression(s) (and|/|&) (recommendation(s)|plan),
    summary of findings, in summary
  share: 0.97
  absorbs: Findings
  sentences: 3
  then: Sign off
  examples:
    - (1. |)No (acute|active|evidence of acute|radiographic evidence of acute) (cardiopulmonary|pulmonary|intracranial|intrathoracic|intra-abdominal|) (abnormality|disease|process|findings|abnormalities).
    - (Normal|Negative|Unremarkable|Stable) (chest|chest x-ray|study|examination|exam|CT of the head|ultrasound).
    - (1.|2.|3.|) (Mild|Small|Stable|New|Right lower lobe|Left basilar) (cardiomegaly|effusion|pneumonia|atelectasis|emphysema|nodule|disc herniation)( as described above| as above| without acute disease|).
    - (Findings|Appearances) (are |)(consistent with|compatible with|suggestive of|concerning for) (pneumonia|heart failure|COPD|appendicitis|a tear).
    - (1.|2.|) No evidence of (active disease|tuberculosis|metastatic disease|pulmonary embolism|acute fracture|recurrence).
    - (1. |)(Negative for acute|No acute radiographic|No radiographic evidence of acute) (cardiopulmonary |)(abnormality|process|disease).
    - (1. |)(No acute disease|No active disease|No acute findings|No acute process|Clear lungs|No acute abnormality identified).
    - (1. |2. |)(Cardiomegaly|Emphysema|Low lung volumes|Chronic changes|COPD|Old granulomatous disease) (without|with no|but no) (acute disease|pulmonary edema|acute findings|heart failure).
    - (Overall,|In summary,|In conclusion,|These findings indicate|The appearance is that of|Appearances are in keeping with) (obstruction|progression of disease|osteoarthritis|an acute infarct|a normal study).
    - (Otherwise|) (clear lungs|no significant change|chronic changes without acute disease|no acute findings).

Recommendation:
  headers: >-
    recommendation(s), recommend(ed|), recommended follow up, follow up (recommendation(s)|), plan, advice,
    suggestion(s), management, (recommended|) action(s) (required|), rec(s), next step(s), further (imaging|action)
  then: Sign off
  share: 0.15
  examples:
    - (Follow-up|Repeat|Further|Routine annual) (CT|imaging|mammography|radiograph|MRI) (in 6 months |in one year |)is (recommended|advised|suggested).
    - (Recommend|Suggest|Consider|I would suggest|Please arrange) (clinical correlation|biopsy|surgical consultation|follow-up to resolution|CT for further evaluation|an orthopedic opinion).
    - (Surgical review|Core biopsy|Angiography|Urgent ENT review|MRI|Follow-up radiographs in six weeks) (is advised|advised|is recommended|is suggested|should be considered)( for confirmation| to document clearing| if symptoms persist|).
    - Please (refer to the MDT|repeat in six weeks|discuss with the surgeons).

Sign off:
  headers: >-
    (electronically|) signed (by|on|off|), date signed (off|), signature, (attending|reporting|interpreting|reading|staff|)
    radiologist, (dictated|transcribed|reported|read|interpreted|approved|verified|authori(s|z)ed|reviewed|finali(s|z)ed) (by|on),
    transcriptionist, resident, attestation, dictated, transcribed, interpreting physician, workstation (id|),
    authori(s|z)ed, reviewed and signed, checked by, (provisional|preliminary) report
  openings: >-
    (this|) (report|document|) (was|has been|) electronically (signed|verified|approved),
    (signed|dictated|transcribed|reported|interpreted|verified|approved|authori(s|z)ed|authenticated|finali(s|z)ed|prelim) by,
    e-signed, signed (NUMBER|dr), report signed, electronically authenticated, (double read|scanned and reported) by,
    dictated but not read, (with|) (kind|best) regards, the attending radiologist has,
    thank you for (referring|the referral|this referral|your referral|allowing|the opportunity),
    i (have|) (personally|) reviewed the (images|study|examination) and, end of report, sincerely, yours sincerely
  signs: (md|m.d.|COMMA do|frcr|mbbs|radiologist|neuroradiologist|sonographer) (.|) END, (approved|signed|verified) by
  share: 0.08
  examples:
    - (A. Reader|Sam Jones|Dr. Patel|Dr S Chen)(, MD|, M.D.|, DO|, FRCR|, ST5 Radiology|)
    - (Consultant|Attending|Staff) radiologist
