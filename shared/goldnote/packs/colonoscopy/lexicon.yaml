# A term's name is its entity type. Square brackets mark the entity within a longer phrase.

time:
  terms:
    Insertion_Time: >-
      (scope in|insertion|start time|time in) (time|) (:|was|at|) [NUMBER (: NUMBER|: NUMBER : NUMBER|min|minutes)]
    Cecum_Time: >-
      (time to cecum|cecal intubation time|cecum time) (:|was|of|) [NUMBER (: NUMBER|: NUMBER : NUMBER|min|minutes)],
      cecum .. (in|after) [NUMBER (min|minutes)]
    Withdrawal_Time: >-
      withdrawal ... [NUMBER (min|mins|minute|minutes) (and|COMMA|) NUMBER (s|sec|secs|second|seconds)],
      withdrawal ... [NUMBER (h|hr|hour|hours) NUMBER (m|min|minute|minutes) NUMBER (s|sec|second|seconds)],
      withdrawal COMMA which .. [NUMBER (min|mins|minutes)], from cecum to .. (out|anus) .. [NUMBER (min|mins|minutes)],
      (withdrawal|pullback|pull back|extubation|retraction|wd|w / d) .. [NUMBER (min|mins|minute|minutes)],
      withdrawal (time|) .. (min|mins|minutes) .. [NUMBER], (spent|took) .. [NUMBER (min|mins|minutes)] .. withdraw(ing|al|),
      withdrawal (time|duration) ... [NUMBER (min|mins|minutes)],
      (withdrawn|withdrew|withdrawing) ... (over|for|in) .. [NUMBER (min|mins|minute|minutes)],
      withdrawal (time|duration) .. [NUMBER (: NUMBER|: NUMBER : NUMBER|m NUMBER s|m|seconds|)],
      withdrawal : [NUMBER : NUMBER], wt (:|=|) [NUMBER (min|mins|minutes)],
      [NUMBER (min|mins|minute|minutes)] (of|on|for|were spent on|) (scope|) withdrawal (time|.|COMMA|END|was|and|showed|revealed)
    Total_Time: >-
      (total|procedure) (procedure|) (time|duration) .. [NUMBER (: NUMBER|: NUMBER : NUMBER|min|mins|minutes)],
      (total|duration) (:|) [NUMBER (min|mins|minutes)], (scope out|end time|time out) (time|) (:|) [NUMBER : NUMBER (: NUMBER|)]

drug:
  terms:
    Midazolam: {code: mesh D008874, says: "midazolam, midaz, versed"}
    Fentanyl: {code: mesh D005283, says: "fentanyl, fent, sublimaze"}
    Propofol: {code: mesh D015742, says: "propofol, diprivan"}
    Meperidine: {code: mesh D008614, says: "meperidine, demerol, pethidine"}
    Diphenhydramine: {code: mesh D004155, says: "diphenhydramine, benadryl"}
    Other_Medication: >-
      glucagon, buscopan, hyoscine, entonox, ketamine, lidocaine, ondansetron, zofran, promethazine,
      phenergan, atropine, flumazenil, naloxone, narcan, epinephrine, adrenaline, simethicone, diazepam, valium,
      alfentanil, remifentanil, remimazolam, morphine, nitrous oxide, glycopyrrolate, phenylephrine, ephedrine

polyp:
  terms:
    Polyp:
      code: mesh D003111
      says: >-
        polyp(s), micropolyp(s), adenoma(s), lst(s), tva(s), ssl(s), ssa(s), polypoid (lesion(s)|growth(s)|tissue), lateral(ly) spreading (tumo(u|)r|lesion),
        (sessile|pedunculated|flat|serrated|adenomatous|diminutive) (appearing|) [lesion(s)]
    Polyp_Size: >-
      diminutive, NUMBER (mm|millimeter(s)|millimetre(s)), NUMBER (to|x|and|) NUMBER mm,
      [NUMBER cm] .. polyp(s), polyp(s) .. (measur(ing|ed)|about|approximately) [NUMBER cm], [NUMBER cm] in (size|diameter)
    Sessile: sessile, semi-sessile, broad-based
    Pedunculated: pedunculated, semi-pedunculated, subpedunculated, stalked
    Flat: flat

site:
  terms:
    Terminal_Ileum: {code: mesh D007082, says: "(terminal|distal|neoterminal|) ileum, terminal ilium, ti, ileal"}
    Ileocecal_Valve: {code: mesh D007080, says: "(ileocecal|ileo cecal|ic) (valve|junction), icv"}
    Appendiceal_Orifice: (appendiceal|appendix|appendicular) (orifice|opening|lumen), periappendiceal
    Cecum: {code: mesh D002432, says: "cecum, cecal (pole|base|cap|)"}
    Ascending_Colon: {code: mesh D044682, says: "ascending (colon|), asc (colon|)"}
    Hepatic_Flexure: (hepatic|hep) (flexure|flex), [hepatic] and splenic flexures, splenic and [hepatic flexures]
    Transverse_Colon: {code: mesh D044684, says: "(mid|)transverse (colon|), (trans|tv) colon, tc"}
    Splenic_Flexure: (splenic|spl) (flexure(s)|flex), [splenic] and hepatic flexures
    Descending_Colon: {code: mesh D044683, says: "descending (colon|), desc (colon|)"}
    Sigmoid_Colon: {code: mesh D012809, says: "(mid|)sigmoid (colon|), sig colon"}
    Rectosigmoid: (rectosigmoid|recto sigmoid) (colon|junction|)
    Rectum: {code: mesh D012007, says: "rectum, rectal (vault|ampulla|)"}
    Anus: {code: mesh D001003, says: "anus, anal (canal|verge|), anorectal junction, dentate line, perianal"}
    Other_Location: >-
      (right|left) (sided|) colon, (right|left) side of the colon, (ileocolonic|ileocolic|) anastomosis,
      stomach, gastric, antrum, fundus, duoden(um|al), esophag(us|eal)

technique:
  terms:
    Biopsy: biops(y|ies|ied), bx, sampled, specimen(s) .. [(taken|obtained|collected|sent)], [(sent|gone|went)] (for|to) (the|) (path|pathology|histo|histology|histopathology|lab(s)|laboratory), [jar] (NUMBER|a|b)
    Forceps: (cold|hot|jumbo|) (biopsy|) forcep(s), (cold|hot) biops(y|ied)
    Cold_Snare: cold snare(d), csp, snare without (electro|)cautery
    Hot_Snare: hot snare(d), hsp, snare (electro|)cautery, (electro|)cautery snare, snare (with|and) (electro|)cautery
    Polypectomy: polypectom(y|ies), snared, snare, lassoed, transected, [resection] and retrieval, (and|were|was|all|both) [retrieved], polyp(s) ... [(removed|resected|excised)]
    Mucosal_Resection: (endoscopic|) mucosal resection, emr, (endoscopic|) submucosal dissection, esd, piecemeal
    No_Specimen: >-
      no (specimen(s)|biops(y|ies)|tissue|sample(s)), nothing (taken|sampled|removed),
      (specimen(s)|biops(y|ies)|pathology|histology) (removed|taken|collected|sent|) : (COMMA|) (none|no|nil|0|n / a),
      not (retrieved|recovered), (could not|unable to) (be|) (retrieve(d)|recover(ed|))

finding:
  terms:
    Diverticulosis: {code: mesh D004240, says: "(pan|)diverticulosis (coli|), diverticul(a|ae|um|i), diverticular (disease|change(s)), tics"}
    Hemorrhoids: {code: mesh D006484, says: "(internal|external|) hemorrhoid(s), piles"}
    Mass: mass(es), tumo(u|)r(s), neoplasm(s), (adeno|)carcinoma, cancer, malignancy
    Colitis:
      code: mesh D003092
      says: (pan|ischemic |radiation |)colitis, (radiation|) proctitis, ileitis, proctosigmoiditis, diverticulitis, inflammation, inflamed, erythema(tous), friab(le|ility)
    Ulcer: ulcer(s), ulceration(s), erosion(s), aphthae
    Angiodysplasia:
      code: mesh D016888
      says: angiodysplasia(s), angi(o|)ectasia(s), avm(s), (arteriovenous|av|vascular) malformation(s), telangiectasia(s)
    Stricture: stricture(s), stenosis, narrowing
    Other_Finding: melanosis (coli|), lipoma(s), pseudopolyp(s), pseudo polyp(s), fissure(s), fistula, scar(s), abscess, skin tag(s), varices, pseudomembrane(s)
    Normal: normal, unremarkable, nad, no (other|) (abnormalit(y|ies)|lesions), negative (colonoscopy|exam(ination|))

complication:
  terms:
    Bleeding: bleeding, oozing, hemorrhage
    Perforation: (micro|)perforation
    Cardiopulmonary_Event: hypoxia, hypoxemia, desaturation, bradycardia, hypotension, arrhythmia, vasovagal (episode|reaction|), apnea, tachycardia, aspiration, respiratory depression, cardiac arrest

method:
  terms:
    Retroflexion: retroflex(ion|ed|), retroversion, retroverted, j maneuver
    Tattoo: tattoo(ed|ing|), india ink
    Clip: (hemostatic|) clip(s), hemoclip(s), endoclip(s), clipped, endoloop
    Coagulation: argon plasma (coagulation|), apc, coagulat(ed|ion), (electro|)cautery, cauteri(s|z)ed, fulgurat(ed|ion), ablat(ed|ion)
    Abdominal_Pressure: (abdominal|manual|external) (pressure|compression), counterpressure, position change(s)

abort:
  terms:
    Procedure_Aborted: >-
      aborted, abandoned, (procedure|exam(ination|)|colonoscopy) .. [(incomplete|discontinued|halted|stopped|terminated|ended there)],
      [incomplete] (colonoscopy|exam(ination|)|procedure), [terminated] (early|prematurely|due|because|at the)
    Looping: looping, loop(s), tortu(ous|osity), redundan(t|cy), angulat(ed|ion), adhesions
    Obstruction: obstruct(ing|ion|ed), solid stool, formed stool
    Discomfort: discomfort, (due to|because of|limited by|for) (patient|severe|) [pain], intolerance, agitat(ed|ion)

quality:
  terms:
    Cecum_Reached: >-
      [(advanced|advance|advancing|passed|pass|inserted|introduced|maneuvered|manoeuvred|negotiated|navigated|guided|
      intubated|brought|taken|carried|moved|pushed|progressed|traversed|continued|proceeded)] ...
      (to|into|until|till|toward|towards|as far as|reaching|reach|level of) .. (cecum|cecal|ileum|ti|ileocecal|appendiceal),
      [(scope|colonoscope|slid)] (easily|) to (the|) (terminal|) (cecum|ileum|ti), [(insertion|ext)] (to|) : (the|) (terminal|) (cecum|ileum|ti),
      [(advanced|passed)] ... (and|COMMA) (the|finally|) cecum, [insertion] to the (terminal|) (cecum|ileum),
      [(reached|reach|reaching|intubated|entered|identified|visuali(s|z)ed|cannulated)] (the|) (base of the|terminal|) (cecum|ileum),
      (cecum|ileum|ti|cecal pole|cecal base) .. [(reached|intubated|entered|cannulated|achieved|attained)],
      (cecum|ileocecal valve|appendiceal orifice|cecal landmarks) .. [(identified|visuali(s|z)ed|photographed|confirmed|documented)],
      cecal [intubation] (was|:|) (achieved|confirmed|successful|yes|accomplished|performed|at|in|.|COMMA), successful cecal [intubation],
      [extent] .. (cecum|ileum|ti), [extent] of (the|) exam(ination|) .. (cecum|ileum|ti), [depth] of insertion .. (cecum|ileum|ti),
      [(colonoscopy|exam|examination|complete|completed|insertion)] (up|) to (the|) (terminal|) (cecum|ileum|ti),
      ileocolonoscopy, ileoscopy, [(complete|total|full)] colonoscopy (was performed|with|.)
    Cecum_Not_Reached: >-
      (cecum|cecal intubation) .. [(not|never) (be|) (reached|intubated|achieved|visuali(s|z)ed|seen|identified|entered|examined|possible|attempted)],
      cecal intubation (was|:) [(unsuccessful|failed|no)], cecum [(reached|intubated) (:|?) (no|n)], [failed] cecal intubation,
      [(not|n't|unable to|failed to|impossible to|inability to|couldn't|didn't) (be|able to|possible to|safely|)
      (reach(ed|)|intubate|advance(d)|pass(ed|)|get|visuali(s|z)e)] .. cecum,
      [(not|unable to|impossible to|couldn't) (be|able to|possible to|) (safely|) (advance(d)|pass(ed|)|proceed|go|get|negotiate(d)|traverse(d))]
      .. (beyond|past|further|farther|through|proximal),
      [(not|unable to) (be|) (traversed|passed|negotiated)], prevent(ing|ed) [further (passage|advancement|insertion|progress)],
      [(extent|depth of insertion)] (of (the|) exam(ination|)|reached|) (:|was) .. (ascending|hepatic|transverse|splenic|descending|sigmoid),
      [only] (to|as far as) the .. (ascending|hepatic|transverse|splenic|descending|sigmoid),
      [(advanced|passed)] (up|) to the (level of the|) (proximal|mid|distal|) (ascending|hepatic|transverse|splenic|descending|sigmoid),
      [(attempt(s)|tried|trying) to (advance|pass|reach)] ... (unsuccessful|failed|without success),
      [as far as] the .. (ascending|hepatic|transverse|splenic|descending|sigmoid),
      (flexible|flex) (sigmoidoscopy|sig), sigmoidoscop(y|e)
    Adequate_Preparation: >-
      (prep|preparation|cleansing|cleanout) .. [(excellent|good|adequate|satisfactory|optimal|acceptable|sufficient|great)],
      (prep|preparation) ... (was|is|be|as|but|considered|deemed|rated|quality|:) (very|overall|otherwise|generally|) [(excellent|good|adequate|satisfactory)],
      [(excellent|good|adequate|satisfactory|optimal|acceptable)] (quality|quality of|) (bowel|colon|colonic|) (prep|preparation|cleansing),
      (prep|preparation) : [(adeq|exc)], (prep|preparation) ... [(excellent|good)] (result|effect),
      (enema|aronchick|picolax|moviprep|plenvu|suprep|golytely) ... (result|:|COMMA) [(excellent|good|adequate)],
      (aronchick|enema result) : [(excellent|good|adequate)], (prep|preparation|moviprep|picolax|plenvu) .. [worked well],
      (colon|bowel) .. [(well|adequately) (prepped|prepared|cleansed|cleaned)], [(well|adequately) (prepped|prepared)] (colon|bowel)
    Inadequate_Preparation: >-
      (prep|preparation|cleansing|cleanout) .. [(poor|fair|inadequate|suboptimal|sub optimal|unsatisfactory|insufficient|marginal|incomplete)],
      (prep|preparation) ... (was|is|be|as|considered|deemed|rated|quality|:) (very|overall|only|rather|) [(poor|fair|inadequate|suboptimal|unsatisfactory)],
      (prep|preparation) ... (but|and) [(poor|inadequate)] (in|on|at),
      (prep|preparation) .. [(not|less than) (very|) (good|adequate|satisfactory|optimal|ideal|sufficient)],
      [(poor|fair|inadequate|suboptimal|sub optimal|unsatisfactory|insufficient|marginal|incomplete)] (quality|quality of|) (the|) (bowel|colon|colonic|) (prep|preparation|cleansing),
      (aronchick|enema result) : [(poor|fair|inadequate)], (poorly|inadequately|not well|not adequately) (prepped|prepared|cleansed), unprepped, unprepared
    Boston_Score: >-
      (bbps|boston (bowel|prep|preparation|score|scale|total|:)) ... [NUMBER], boston (=|of|) [NUMBER],
      (bbps|boston) ... total .. [NUMBER], [NUMBER] (/ 9|) on the (boston|bbps)
    Boston_Segment: >-
      (bbps|boston) ... [NUMBER / NUMBER / NUMBER], (bbps|boston) ... [NUMBER + NUMBER + NUMBER],
      (bbps|boston) ... [NUMBER COMMA NUMBER COMMA NUMBER], (bbps|boston) ... [NUMBER NUMBER NUMBER],
      (bbps|boston) ... [NUMBER (in|for) (each|all|every)],
      (bbps|boston) ... [(right|transverse|mid|middle|left|r|t|l|rc|tc|lc) (colon|) (=|:|) NUMBER],
      (right|transverse|left) colon = NUMBER
    ASA: asa (class|grade|classification|score|status|physical status|grade assessment|) (:|) (NUMBER|i|ii|iii|iv)
    Patient_Tolerance: tolerated (the procedure|the exam|the examination|it|) (very|fairly|) (well|poorly), (well|poorly) tolerated
    Estimated_Blood_Loss: (blood loss|ebl) .. [(none|minimal|nil|zero|negligible|NUMBER ml|NUMBER cc)]
    Repeat_Procedure: >-
      (repeat|next|follow up) (screening|surveillance|) (colonoscopy|exam|examination|procedure),
      [(screening|surveillance) colonoscopy] in NUMBER

indication:
  terms:
    Screening: >-
      (colon|colorectal|bowel|) (cancer|carcinoma|) screen(ing|), (crc|) scrn, crc screening, average risk,
      screening for (colon|colorectal|bowel) (cancer|malignant neoplasm|neoplasia|polyps)
    Surveillance: >-
      (colon cancer|polyp|adenoma|post polypectomy|postpolypectomy|) surveillance, surv,
      (follow up|followup|surveillance) (of|for|) (colon|colonic|) (polyp(s)|adenoma(s))
    Positive_Test: >-
      (positive|abnormal|+ ve|+) (stool|) (fit|qfit|ifobt|fobt|gfobt|cologuard|hemoccult|guaiac|dna|fecal immunochemical|fecal occult|occult blood|multitarget),
      (fit|qfit|ifobt|fobt|cologuard|hemoccult|guaiac|heme|occult blood|immunochemical) (test|) (was|) (positive|+) (stool|),
      positive .. (stool|screening) test, (raised|elevated) (fit|qfit|fecal immunochemical), (q|)fit (of|) NUMBER (ug|µg|mcg)
    Inflammatory_Bowel_Disease:
      code: mesh D015212
      says: ulcerative (colitis|proctitis|pancolitis|proctosigmoiditis), crohn('s|s|) (disease|colitis|), inflammatory bowel disease, ibd, uc
    Genetic_Syndrome: >-
      lynch (syndrome|), hnpcc, fap, familial (adenomatous|) polyposis, (serrated|juvenile|mutyh associated) polyposis,
      peutz jeghers (syndrome|), hereditary nonpolyposis
    Known_Neoplasm: >-
      (history|hx|h / o|previous|prior|resected|treated) .. [(colon|rectal|colorectal|sigmoid|cecal) (cancer|carcinoma|adenocarcinoma)],
      for [(esd|emr|resection|removal)] of,
      (known|biopsy proven) .. (adenocarcinoma|polyp|mass|cancer|carcinoma|adenoma|neoplasm|tumo(u|)r), [(referred|referral)] for .. (resection|removal|polypectomy|emr)
    Symptom: >-
      (rectal|gi|gastrointestinal) bleed(ing|), hematochezia, melena, blood (in|per) (the|) (stool(s)|rectum), brbpr,
      (iron deficiency|) anemia, iron deficiency, ida, cibh, pr bleed(ing|), bright red blood, urgency, cramping,
      (rlq|llq|ruq|luq|rif|lif|epigastric) pain, diarrhea, constipation, (abdominal|quadrant|rectal|pelvic) pain, weight loss, bloating,
      (change(s)|alteration) (in|of) bowel (habit(s)|function|movements), (altered|irregular) bowel habit(s), (loose|soft|hard) stools,
      abnormal (ct|pet|imaging|barium enema), (watery|bloody) stool(s), (attack|episode) of .. [diverticulitis], tenesmus, incontinence

# Phrases that hold a term's word but are no entity.
plain:
  type: null
  terms:
    Idiom: >-
      (digital|) rectal (exam|examination|tone), per rectum, normal (saline|sinus|sphincter|limits of),
      (identify|detect|detection of|exclude|identification of|look for|visuali(s|z)e) .. [polyp(s)],
      [polyp(s)] ... (be|been) (missed|overlooked|obscured), (missed|missing|miss) .. [(polyp(s)|lesion(s))],
      (post|) polypectomy (site(s)|scar(s)), postpolypectomy, polyp (trap|detection), adenoma detection,
      (mimic(ked|king|s)|resembl(ed|ing)|mistaken for|looked like) .. [polyp(s)], time to cecum,
      biopsy (results|report), boston scientific, (possible|possibly) (biopsy|polypectomy)
    Filler: >-
      advanced, passed, inserted, introduced, reached, identified, visualized, good, excellent, adequate, poor,
      fair, removed, taken, sent, complete, total, only, the, a, an, of, and, or, in, to, was, were, with, no, not,
      colon, colonoscopy, colonoscope, scope, patient, procedure, lesion(s), NUMBER
