# Chest terms, word by word. An observation's certainty comes from the cues around it.

finding:
  type: OBS-DP
  terms:
    Atelectasis: {code: mesh D001261, says: "atelectas(is|es), collapse"}
    Cardiomegaly: {code: mesh D006332, says: cardiomegaly}
    Consolidation: consolidation(s)
    Embolism: embol(us|i|ism), infarct(s|ion|), tamponade, perforation, barotrauma, pneumopericardium
    Edema: {code: mesh D011654, says: "edema, edematous"}
    Effusion: {code: mesh D010996, says: "effusion(s), hydrothorax"}
    Emphysema: {code: mesh D011656, says: emphysema}
    Fibrosis: {code: mesh D011658, says: fibrosis}
    Hernia: {code: mesh D006547, says: "hernia(s), herniation"}
    Infiltrate: infiltrate(s), infiltration(s)
    Mass: mass(es)
    Nodule: nodule(s), micronodule(s)
    Thickening: thickening
    Pneumonia: {code: mesh D011014, says: "pneumonia(s), bronchopneumonia"}
    Pneumothorax: {code: mesh D011030, says: "pneumothora(x|ces|xes), ptx"}
    Hydropneumothorax: hydropneumothora(x|ces), hemopneumothorax
    Pericardial_Effusion: {code: mesh D010490, says: "pericardial [effusion(s)]"}
    Joint_Effusion: joint [effusion(s)]
    Subcutaneous_Emphysema: {code: mesh D013352, says: "(subcutaneous|soft tissue|wall|surgical) [emphysema]"}
    Soft_Tissue_Edema: (soft tissue|subcutaneous) [edema]
    Vertebral_Collapse: (vertebra(l|e|)|body|compression) .. [collapse], [collapse] .. vertebra(l|e|)
    Cystic_Fibrosis: {code: mesh D003550, says: "cystic [fibrosis]"}
    Hemothorax: {code: mesh D006491, says: hemothorax}
    Empyema: {code: mesh D004653, says: empyema}
    Opacity: opacit(y|ies), opacification(s), densit(y|ies), haziness, shadowing, streakiness
    Lucency: lucenc(y|ies), hyperlucency
    Markings: marking(s), reticulation(s)
    Congestion: congestion, engorgement, cephalization, redistribution, overload
    Fluid: fluid
    Air: air, gas
    Scar: {code: mesh D002921, says: "scar(s), scarring"}
    Granuloma: {code: mesh D006099, says: "granuloma(s|ta|), histoplasmoma"}
    Calcification: {code: mesh D002114, says: "calcification(s), ossification(s)"}
    Atherosclerosis: {code: mesh D050197, says: "atherosclerosis, arteriosclerosis"}
    Adenopathy: {code: mesh D000072281, says: "adenopathy, lymphadenopathy"}
    Fracture: {code: mesh D050723, says: fracture(s)}
    Deformity: deformit(y|ies), wedging
    Scoliosis: {code: mesh D012600, says: "(dextro|levo|kypho|roto|)scoliosis, (dextro|levo|)curvature"}
    Kyphosis: {code: mesh D007738, says: kyphosis}
    Spondylosis: {code: mesh D055009, says: spondylosis}
    Osteophyte: {code: mesh D054850, says: "osteophyte(s), syndesmophytes, spurring, spur(s), osteophytosis"}
    Osteopenia: osteopenia, osteoporosis, demineralization
    Arthritis: (osteo|)arthritis, arthropathy, degeneration, hyperostosis
    Hyperinflation: hyperinflation, hyperexpansion, hyperaeration, overinflation
    Hypoinflation: hypoinflation, underinflation, hypoventilation
    COPD: {code: mesh D029424, says: copd}
    Bulla: bulla(e), bleb(s)
    Bronchiectasis: {code: mesh D001987, says: bronchiectasis}
    Cavity: cavitation(s), cavity, abscess
    Infection: infection(s), pneumonitis, bronchitis, bronchiolitis, histoplasmosis, inflammation
    Tuberculosis: {code: mesh D014376, says: "tuberculosis, tb"}
    Sarcoidosis: {code: mesh D012507, says: sarcoid(osis)}
    Aspiration: aspiration
    Neoplasm: {code: mesh D009369, says: "neoplasm(s), tumo(u|)r(s), malignancy, cancer, carcinoma, lymphoma"}
    Metastasis: {code: mesh D009362, says: metastas(is|es)}
    Lesion: goiter, lesion(s), cyst(s), plaque(s)
    Heart_Failure: {code: mesh D006333, says: "chf, failure, decompensation"}
    Aneurysm: {code: mesh D000783, says: aneurysm}
    Pneumoperitoneum: {code: mesh D011027, says: pneumoperitoneum}
    Pneumomediastinum: {code: mesh D008478, says: "pneumomediastinum, mediastinal [emphysema]"}
    Enlargement: enlargement, widening, dilat(at|)ion, distension, distention
    Prominence: prominence, fullness
    Tortuosity: tortuosity, ectasia, unfolding
    Blunting: blunting, obscuration
    Elevation: elevation, eventration
    Flattening: flattening
    Crowding: crowding
    Shift: shift, deviation, displacement
    Contusion: contusion(s), hemorrhage, hematoma
    Surgery: >-
      sternotomy, thoracotomy, cabg, lobectomy, pneumonectomy, mastectomy, lumpectomy,
      cholecystectomy, esophagectomy, resection, vertebroplasty, kyphoplasty, arthroplasty, surgery

device:
  type: OBS-DP
  terms:
    Tube: tube(s), tubing, ett, ngt, tracheostomy, drain(s), cannula
    Catheter: catheter(s), line(s), picc, port, portacath, port-a-cath, mediport, sheath, introducer, shunt
    Pacemaker: pacemaker, pacer, defibrillator, aicd, icd, generator, stimulator
    Lead: lead(s), electrode(s)
    Wire: wire(s)
    Clip: clip(s), staple(s), suture(s), marker(s), coil(s)
    Stent: stent(s), graft(s)
    Prosthesis: prosthes(is|es), replacement, implant(s)
    Hardware: hardware, screw(s), rod(s), anchor(s), fixation, fusion
    Device: device(s), pump, filter, recorder, probe, impella, lvad, iabp, swan

anatomy:
  type: ANAT-DP
  terms:
    Thorax: {code: mesh D013909, says: "chest, thorax, hemithora(x|ces), thoracic, intrathoracic"}
    Lung: {code: mesh D008168, says: "lung(s), pulmonary, midlung(s)"}
    Lobe: lobe(s), lobar, lingula(r)
    Base: base(s), basilar, basal, bibasilar, bibasal
    Apex: apex, apices, apical, biapical
    Airspace: airspace(s), air space(s), alveolar
    Interstitium: interstitial, interstitium
    Pleura: {code: mesh D010994, says: "pleura(l), pleuroparenchymal"}
    Costophrenic_Angle: costophrenic, costodiaphragmatic
    Heart: {code: mesh D006321, says: "heart, cardiac, cardio"}
    Pericardium: {code: mesh D010496, says: pericardi(um|al)}
    Mediastinum: {code: mesh D008482, says: "mediastin(um|al), cardiomediastinal, cardio mediastinal"}
    Hilum: hil(a|ar|um|us), (peri|supra|infra|para|bi)hilar
    Aorta: {code: mesh D001011, says: aort(a|ic)}
    Vessels: vascular, vessel(s), bronchovascular, venous, arter(y|ies|ial), vein(s)
    Vena_Cava: {code: mesh D014683, says: "svc, superior vena cava, cavoatrial"}
    Trachea: {code: mesh D014132, says: "trachea(l), carina"}
    Bronchus: {code: mesh D001980, says: "bronch(us|i|ial), peribronchial, airway(s)"}
    Diaphragm: {code: mesh D003964, says: "(hemi|)diaphragm(s|atic|)"}
    Lymph_Node: {code: mesh D008198, says: node(s)}
    Bone: {code: mesh D001842, says: "bone(s), bony, osseous, osseus, skelet(al|on), musculoskeletal"}
    Rib: {code: mesh D012272, says: rib(s)}
    Spine: {code: mesh D013131, says: "spin(e|al), t-spine, vertebra(e|l|)"}
    Clavicle: {code: mesh D002968, says: clavic(le|les|ular)}
    Sternum: {code: mesh D013249, says: stern(um|al)}
    Shoulder: {code: mesh D012782, says: shoulder(s)}
    Esophagus: {code: mesh D004947, says: "esophag(us|eal), hiatal, hiatus"}
    Stomach: {code: mesh D013270, says: "stomach, gastric"}
    Abdomen: {code: mesh D000005, says: "abdom(en|inal), hemiabdomen"}
    Breast: {code: mesh D001940, says: "breast(s), nipple(s)"}
    Neck: {code: mesh D009333, says: neck}

part:
  type: ANAT-DP
  terms:
    Aspect: >-
      silhouette(s), contour(s), size, volume(s), vascularity, vasculature, structure(s), border(s),
      margin(s), field(s), zone(s), region(s), space(s), angle(s), sulc(us|i), recess(es), surface(s)
    Body_Part: >-
      atrium, ventricle, arch, knob, valve, fissure(s), segment(s), junction, wall, tissue(s),
      parenchyma, quadrant, axilla, humer(us|i), scapula(e), joint(s), disc(s), disk(s), endplate(s),
      bowel, colon, liver, spleen, gallbladder, kidney(s), pelvis, hip(s), femur, knee(s), ankle, foot,
      elbow, arm, head, duodenum, jejunum, inlet, ivc, skin, glenoid, acetabulum, mainstem, stripe, (vertebral|vertebra) [bod(y|ies)]
    Body_Adjective: >-
      cardiopulmonary, parenchymal, retrocardiac, retrosternal, paratracheal, subcarinal, paraspinal,
      subdiaphragmatic, subpulmonic, subpleural, extrapleural, fissural, intraperitoneal, subcutaneous,
      axillary, supraclavicular, infraclavicular, epicardial, coronary, atrial, ventricular, mitral,
      jugular, ij, subclavian, brachiocephalic, azygos, gastroesophageal, cardiophrenic, septal,
      aortopulmonary, humeral, femoral, scapular, acromioclavicular, glenohumeral, sternoclavicular,
      thoracolumbar, midthoracic, lumbar, cervical, renal, colonic, soft, lymph, caval
    Position: >-
      upper, lower, middle, mid, anterior(ly), posterior(ly), lateral(ly), medial(ly), superior(ly),
      inferior(ly), proximal, distal, central, peripheral, ascending, descending, internal, main
    Ordinal: first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, NUMBER (th|rd|nd)

side:
  type: ANAT-DP
  terms:
    Left: left, left-sided
    Right: right, right-sided
    Bilateral: bilateral(ly)

modifier:
  type: OBS-DP
  terms:
    Degree: >-
      mild, moderate, severe, minimal, slight, marked, small, large, big, tiny, trace, extensive, subtle,
      faint, significant, substantial, massive, gross, minor, borderline, mild-to-moderate,
      moderate-to-severe, small-to-moderate, moderate-to-large, advanced, early, overt, frank
    Adverb: >-
      mildly, moderately, severely, minimally, slightly, markedly, grossly, diffusely, densely,
      significantly, substantially, considerably, somewhat, relatively, essentially, largely, well,
      normally, totally, completely, partially, chronically, adequately, symmetrically
    Age: acute, chronic, subacute, old, healed, healing, remote, active, residual, recurrent, age-indeterminate
    Quality: >-
      focal, multifocal, diffuse, patchy, streaky, linear, curvilinear, bandlike, band-like, platelike,
      plate-like, discoid, subsegmental, segmental, hazy, vague, ill-defined, well-defined, dense,
      confluent, scattered, multiple, numerous, several, few, multilevel, round, rounded, ovoid,
      irregular, spiculated, lobulated, circumscribed, cavitary, cystic, coarse, coarsened, reticular,
      reticulonodular, ground-glass, groundglass, loculated, layering, dependent, compressive, passive,
      asymmetric, discrete, suspicious, nonspecific, benign, noncalcified, displaced, nondisplaced,
      comminuted, lytic, sclerotic, destructive, radiopaque, metallic, foreign, free, localized,
      partial, complete, bridging, consolidating, idiopathic, rightward, leftward, subcentimeter,
      hyperdense, opaque, lucent, circumferential, tubular, triangular, globular,
      generalized, widespread, tension, compression, wedge, bullous,
      infiltrative, septic, superimposed, gaseous, coiled, kinked, masslike, mass-like, s-shaped, solitary, pathologic
    Cause: >-
      degenerative, arthritic, granulomatous, atherosclerotic, calcific, postsurgical, postoperative,
      post-op, postop, post-surgical, surgical, posttraumatic, traumatic, inflammatory, infectious,
      metastatic, malignant, neoplastic, congestive, obstructive, reactive, senescent, viral, atypical,
      fungal, postradiation, bronchiectatic, kyphotic, scoliotic, osteopenic, aneurysmal
    Calcified: calcified
    Consolidative: consolidative, consolidated
    Atelectatic: atelectatic, collapsed
    Emphysematous: emphysematous
    Fibrotic: fibrotic, fibronodular
    Nodular: nodular, nodularity
    Thickened: thickened, capping
    Enlarged: enlarged
    State: >-
      prominent, tortuous, torturous, ectatic, unfolded, widened, dilated, elevated, flattened, blunted,
      obscured, indistinct, engorged, congested, hyperinflated, hyperexpanded, hyperaerated,
      hypoinflated, underinflated, hyperlucent, low, diminished, increased, decreased, accentuated,
      (volume(s)|density|minerali(s|z)ation|height) .. [(decreased|diminished|reduced|increased)],
      exaggerated, abnormal, distended, deviated, shifted, disrupted, broken, narrowed, reduced, demineralized, fractured, opacified
    Kind: >-
      endotracheal, et, nasogastric, ng, og, orogastric, enteric, feeding, dob(b|)hoff, ecmo, balloon, temporary, epidural,
      [central] (line(s)|catheter(s)), thoracostomy, pigtail,
      dialysis, hemodialysis, tunneled, swan-ganz, dual-lumen, dual-chamber, dual-lead, biventricular,
      pacing, prosthetic, median, bypass, vp, ekg, monitoring, drainage, gastrostomy
    Measure: NUMBER (mm|cm), NUMBER x NUMBER (mm|cm), NUMBER x NUMBER x NUMBER (mm|cm)

general:
  type: OBS-DP
  terms:
    Process: >-
      abnormalit(y|ies), disease(s), process(es), finding(s), changes, change, pathology, injur(y|ies),
      sequela(e), pattern, artifact(s), collection(s), loss, narrowing, irregularit(y|ies), sclerosis,
      destruction, dislocation(s), subluxation, obstruction, hypertension, trapping, cuffing,
      bronchogram(s), shadow(s), fat, fragment(s), aeration, expansion, pectus, excavatum, carinatum,
      dish, complication(s), distortion, retraction, swelling, air-fluid, foreign [bod(y|ies)],
      (fluid|air fluid) [level(s)], fat [pad], ards
    Tip: tip(s)

normal:
  type: OBS-DP
  terms:
    Normal: normal, unremarkable, intact, midline, preserved, satisfactory, appropriate, sharp, symmetric
    Clear: clear, expanded, inflated, aerated
    Negative: "[negative] (chest|exam(ination|)|study|.)"

change:
  terms:
    Unchanged:
      type: CHAN-NC
      says: >-
        stable, unchanged, again, similar, persistent(ly), persist(s|ing|), remain(s|ed|), continue(d|s),
        redemonstrat(ed|ion), re-demonstrat(ed|ion), stability, still, constant,
        (no|without) (significant|appreciable|substantial|relevant|definite|) (interval|) [change(s)] (in|from|since|compared|.|is|of),
        not (significantly|appreciably|substantially|) [changed], little [change]
    New: {type: CHAN-CON-AP, says: "new(ly), develop(ed|ment|ing), has [appeared], interval [appearance]"}
    Worse:
      type: CHAN-CON-WOR
      says: >-
        worse, worsen(ed|ing), progress(ed|ion|ive|ing), increasing, enlarging, increase,
        (has|have|interval|since) (slightly|mildly|significantly|further|markedly|) [increased],
        (has|have) (slightly|) [(enlarged|grown)], deteriorat(ed|ion), [more] (prominent|pronounced|confluent|conspicuous|extensive), [increased] .. (since|from|compared|interval), [increased] in (size|extent),
        compar(ed|ison) ... [increased], larger, bigger, denser, [greater] .. than (yesterday|before|previously|prior),
        (has|have) [(extended|expanded)], [further] (enlargement|widening|elevation|collapse), [increased] (.|COMMA|;|END)
    Better:
      type: CHAN-CON-IMP
      says: >-
        improv(ed|ing|ement), resolving, lessened, fading, eased, [less] (congestion|edema|atelectasis|fluid),
        [(decreased|diminished|reduced)] (.|COMMA|;|END), [clearing] (pneumonia|edema|consolidation|infiltrate(s)|opacit(y|ies)),
        [(decreased|diminished)] .. (effusion(s)|opacit(y|ies)|edema|atelectasis|consolidation|congestion|pneumothorax),
        decreasing, decrease, reduction, smaller, [less] (prominent|pronounced|confluent|conspicuous|extensive), (partial|some|further) [clearing],
        (has|have|interval|since) (slightly|mildly|significantly|further|markedly|) [(decreased|diminished)],
        [decreased] .. (since|from|compared|interval), [decreased] in (size|extent), compar(ed|ison) ... [decreased],
        (partial|near complete|nearly complete|incomplete|almost complete) (interval|) [resolution],
        (partially|nearly|almost|largely|mostly) (completely|) [resolved], [better] (aerated|expanded|inflated|.)
    Resolved: {type: CHAN-CON-RES, says: "resolved, resolution, cleared, clearing, disappeared, disappearance, (is|has|have|are) [gone]"}
    Placed:
      type: CHAN-DEV-AP
      says: >-
        placed, implanted, implantation, inserted, insertion, (re|)intubated, (re|)intubation, placement,
        introduced, deployed, (been|was) [added],
        [new(ly|)] .. (tube|catheter|line|picc|pacemaker|defibrillator|port|drain|stent|ett|ngt|dob(b|)hoff|probe)
    Moved:
      type: CHAN-DEV-PLACE
      says: >-
        reposition(ed|ing), retracted, withdrawn, pulled (back|), advancement, migrated, moved, lowered,
        dislodged, slipped, flipped, adjust(ed|ment), (been|was) (slightly|further|) [advanced],
        (tube|catheter|line|picc|ett|ngt|drain) [advanced]
    Removed: {type: CHAN-DEV-DISA, says: "removed, removal, extubated, extubation, discontinued, taken out, explant(ed|ation)"}

# Phrases that hold a term's word but are no entity.
plain:
  type: null
  terms:
    View: >-
      lateral (view(s)|radiograph(s)|film(s)|projection|image(s)|chest|decubitus), (pa|ap|frontal) and lateral,
      on the lateral, chest ct, ct (of the|) (chest|thorax), (prior|previous|recent|pa|ap|portable) chest,
      chest (fluoroscopy|ct), (typical|radiographic) findings, [findings] of
    Distance: (withdrawn|retracted|advanced|lowered|back) (by|) [NUMBER (mm|cm)]
    Idiom: >-
      (is|are|COMMA) [suspicious] for, as well, [upper] limit(s), [free] (of|from), no [significant] (interval|) change(s), [well] (seen|visualized),
      not [significantly] changed, [clear] evidence, no [clear], [lead(s)] to, in [line] with, [similar] to (a|an)
    Filler: >-
      the, a, an, of, and, or, in, on, at, with, without, within, limits, no, not, is, are, there,
      evidence, interval, seen, noted, identified, visualized, present, otherwise, both, definite, recent, xxxx, ending
