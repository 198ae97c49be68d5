# A grammar of chest reports. A list named for a term or group of the lexicon is made from it.
templates:
  # What is absent.
  - "{no} {absent_list} {seen?}."
  - "{no} {absent_list} {seen?}."
  - "{no} {absent} {seen?}."
  - "{no} {absent located_at>p} {seen?} {at #p}."
  - "{no} {whole @OBS-DP>OBS-DA} {seen?}."
  - "{no} {whole @OBS-DP>OBS-DA} {seen?}."
  - "{no} {finding_np @OBS-DP>OBS-DA suggestive_of>b} {(to suggest|to indicate|suspicious for|suggestive of|concerning for)} {diagnosis #b @OBS-DP>OBS-DA}."
  - "{(Specifically,|In particular,|Otherwise,|)} {no} {absent}, {(no|and no|and there is no|without)} {absent} {seen?}."
  - "{(The|Both|)} {lungs #l} {(are|appear|)} {(otherwise|)} {clear located_at>l}{(,|)} {(without|with no|and without|without evidence of|with no evidence of)} {absent_list}."
  - "{(The|)} {lungs #l} {(are|appear)} {([clear](OBS-DP located_at>l) of|free of|free of any)} {shared_absent}."
  - "{absent} {(is not seen|is not identified|is not present|is absent|is not appreciated)}."
  # What is normal, and the state of an organ.
  - "{normal_clause}."
  - "{normal_clause}."
  - "{normal_clause}."
  - "{normal_clause}."
  - "{normal_clause}{(,| and|, and|;)} {normal_clause}."
  - "{state_clause}."
  - "{state_clause}."
  - "{state_clause}{(,| and|, and| but|;)} {(otherwise|)} {normal_clause}."
  - "{organ_state}{(,|)} {(with|and|with associated|causing)} {found}."
  - "{normal_clause}{(,|)} {(with|but with|apart from|except for|aside from)} {found}."
  - "{state_clause}{(,|)} {(without|with no|but no)} {absent_list}."
  - "{the} {organ #a} {(and {organ #b}|of the [thorax](ANAT-DP)||)} {(are without|is without|show no|shows no|demonstrate no|reveal no)} {whole located_at>a located_at>b @OBS-DP>OBS-DA}."
  - "{the} [{(osseous|bony)}](ANAT-DP #a) [structures](ANAT-DP modify>a) of the [{(thorax|chest)}](ANAT-DP) are {normal located_at>a}."
  - "{heart #a} [mediastinal](ANAT-DP #b) [contours](ANAT-DP modify>b) {is} {normal located_at>a located_at>b}."
  # What is found.
  - "{there?} {found}."
  - "{there?} {found}."
  - "{there?} {found}."
  - "{found} {seen}."
  - "{finding_np #f located_at>p} {seen} {at #p}."
  - "{finding_np #f located_at>p located_at>q} {seen?} {at #p} and {place #q}."
  - "{there?} {found}{(,| and|, and| with|, with| as well as|;)} {found}."
  - "{there?} {found}{(,|)} {(without|with no|but no)} {absent}."
  - "{(The|)} {place #p} {(shows|demonstrates|contains|reveals|has)} {finding_np located_at>p}."
  - "{at #p}{(,|)} there {(is|are)} {(a|)} {finding_np located_at>p}."
  - "{there?} {found #f} {(measuring|measures|that measures|measuring approximately|measuring up to)} {measure modify>f}."
  # What it may mean.
  - "{there?} {found suggestive_of>d}{(,|)} {firm} {diagnosis #d}."
  - "{there?} {found suggestive_of>d}{(,|)} {hedge} {diagnosis #d @OBS-DP>OBS-U}."
  - "{there?} {found suggestive_of>d suggestive_of>e}{(,|)} {hedge} {diagnosis #d @OBS-DP>OBS-U} {(or|versus|and/or|vs.|or possibly)} {diagnosis #e @OBS-DP>OBS-U}."
  - "{found suggestive_of>d suggestive_of>e suggestive_of>g} {hedge} {diagnosis #d @OBS-DP>OBS-U}, {diagnosis #e @OBS-DP>OBS-U}{(,|)} or {diagnosis #g @OBS-DP>OBS-U}."
  - "{organ_state suggestive_of>d}{(,|)} {({firm} {diagnosis #d}|{hedge} {diagnosis #d @OBS-DP>OBS-U})}."
  - "{(Possible|Probable|Questionable|Suspected|There may be|Question|This may represent|Differential includes|Likely)} {found @OBS-DP>OBS-U}."
  - "{(Underlying|Superimposed|An underlying|)} {diagnosis @OBS-DP>OBS-U} {(cannot be excluded|is not excluded|is suspected|is a consideration|is difficult to exclude|is possible)}."
  - "{(Findings|Appearance is|This is|These are)} {firm} {diagnosis}."
  # Changes.
  - "{changed_before modify>f} {(appearance of|appearing|)} {(the|)} {found #f}."
  - "{changed_before modify>f} {found #f}{(,| and| with)} {({changed_before modify>g}|)} {found #g}."
  - "{(The|There is|)} {found #f}{(,| is| are| appears| has|)} {changed_after modify>f} {since?}."
  - "{(There has been|There is|)} {(interval|)} {change_noun modify>f} {(in|of|in the|of the)} {found #f} {since?}."
  - "{([Again](CHAN-NC modify>f) {(seen|noted)} {(is|are)}|[Redemonstration](CHAN-NC modify>f) of|There [remains](CHAN-NC modify>f)|There is [again](CHAN-NC modify>f))} {found #f}."
  - "{finding_np #f located_at>p} {(is|are|)} [again](CHAN-NC modify>f) {(seen|noted|demonstrated)} {at #p}."
  - "{(Interval|There has been|Complete|)} [resolution](CHAN-CON-RES modify>f) of {(the|the previously seen|)} {found #f @OBS-DP>OBS-DA}."
  - "{(The|Previously seen|The previously described|)} {found #f @OBS-DP>OBS-DA} {(has|have)} [{(resolved|cleared)}](CHAN-CON-RES modify>f)."
  - "{(No|There is no)} [new](CHAN-CON-AP modify>f) {absent #f}."
  - "{(No|There is no)} {(significant|)} {(interval|)} [change](CHAN-NC modify>f) {(in {found #f}|{since})}."
  - "{event}."
  - "{event}{(;|,| and|, and|, but|, while)} {event}."
  - "{event}{(;|,| and|, and|, with)} {event}."
  - "{event}{(,|;)} {event}{(;| and|, and)} {event}."
  - "{changed_before modify>f} {found #f suggestive_of>d}{(,|)} {({hedge} {diagnosis #d @OBS-DP>OBS-U}|{hedge} {diagnosis #d @OBS-DP>OBS-U}|{firm} {diagnosis #d})}."
  - "{changed_before modify>f} {finding_np #f suggestive_of>d suggestive_of>e}{(,| {hedge})} {diagnosis #d @OBS-DP>OBS-U} {(or|versus)} {diagnosis #e @OBS-DP>OBS-U}."
  # Devices.
  - "{there?} {device_np #d} {(is in place|is present|is seen|are noted|in place|)}."
  - "{device_np #d located_at>p} {(is seen|projects|terminates|ends|courses|are noted|is present|)} {at #p}."
  - "{there?} {device_np #d}{(,|)} {(with|with its|with the|)} [tip](OBS-DP modify>d located_at>p) {(projecting|terminating|overlying|is|lies|)} {({measure} above the {place #p}|{at #p}|{at #p})}."
  - "{({Unchanged modify>d} {device_np #d}|{device_np #d} {(is|are|appears|)} {same modify>d} {(in position|)}|{device_np #d} [remains](CHAN-NC modify>d) in place)}."
  - "{(Interval|There has been)} {([placement](CHAN-DEV-AP modify>d) of {(a|)} {device_np #d}|[removal](CHAN-DEV-DISA modify>d) of {(the|)} {device_np #d @OBS-DP>OBS-DA})}."
  - "{({device_np #d} has been [{(placed|inserted)}](CHAN-DEV-AP modify>d)|{device_np #d @OBS-DP>OBS-DA} has been [removed](CHAN-DEV-DISA modify>d)|{device_np #d} has been [{(advanced|retracted|repositioned|withdrawn)}](CHAN-DEV-PLACE modify>d)|[New](CHAN-DEV-AP modify>d) {device_np #d})}."
  - "{({device_np #a} and {device_np #b}|{device_np #a}, {device_np #c} and {device_np #b})} {(are {same modify>a modify>b modify>c}|are noted|are in place)}."
  - "{(Status post|The patient is status post|Prior|Previous|Evidence of)} {({Surgery}|[median](OBS-DP modify>s) [sternotomy](OBS-DP #s)|{side #p} {Surgery located_at>p})} {(and {Surgery}|)}."
  # No entities.
  - "{(Frontal and lateral views|PA and lateral radiographs|Two views|A single AP view|Portable images)} {(were obtained|are provided|are submitted|were reviewed)} {since?}."
  - "{(Clinical correlation|Follow-up imaging|Comparison with prior studies|CT|A repeat examination)} {(is recommended|is advised|may be helpful|could be obtained if indicated)}."
  - "{(The examination|Evaluation|This study|Detail)} is limited {(by|due to|secondary to)} {(technique|patient rotation|body habitus|positioning|motion|underpenetration)}."

lists:
  no: [No, No, No, No, There is no, There is no, There are no, No evidence of, There is no evidence of,
       Negative for, No definite, No visible, No radiographic evidence of, No convincing, Without,
       No obvious, No signs of, No evidence for, No visualized, I see no, No appreciable]
  seen: [is seen, is identified, is noted, are seen, are identified, are noted, is present, are present,
         identified, seen, noted, is demonstrated, is appreciated, is evident, are visible, is also noted]
  there: [There is, There is a, There are, There is also, A, Note is made of, Incidental note of,
          There appears to be, Images show, Frontal and lateral views demonstrate, Evidence of]
  since: [since the prior study, from prior, compared to the previous examination, in the interval,
          from the comparison exam, when compared with prior, from the earlier radiograph]
  firm: [consistent with, compatible with, in keeping with, representing, due to, secondary to, reflecting, indicating]
  hedge: [may represent, could represent, likely, likely representing, possibly, suggestive of, suggesting,
          concerning for, suspicious for, which may reflect, probably, most likely, favored to represent,
          which could be due to, may be secondary to, which may indicate, likely reflects, worrisome for,
          suggests, may be, could be, might be, might reflect, is concerning for, is suspicious for,
          raises concern for, raises the possibility of, which could be]
  same: ["[stable](CHAN-NC)", "[unchanged](CHAN-NC)", "[similar](CHAN-NC)"]
  measure: ["[{number} {(mm|cm)}](OBS-DP)"]
  number: {range: {low: 1, high: 15, step: 0.5}}
  side: ["[left](ANAT-DP)", "[right](ANAT-DP)", "[left](ANAT-DP)", "[right](ANAT-DP)", "[bilateral](ANAT-DP)",
         "[{(left|right)}-sided](ANAT-DP)"]
  level: ["[{(upper|lower|middle|mid)}](ANAT-DP)"]

  lungs:
    - {text: "[lungs](ANAT-DP #head)", weight: 8}
    - "{side modify>head} [lung](ANAT-DP #head)"
    - "[lung](ANAT-DP #head) [{(fields|zones|bases|parenchyma)}](ANAT-DP modify>head)"
  heart:
    - {text: "[heart](ANAT-DP #head)", weight: 2}
    - {text: "[heart](ANAT-DP #head) [size](ANAT-DP modify>head)", weight: 3}
    - {text: "[{(cardiac|cardiomediastinal|cardio mediastinal)}](ANAT-DP #head) [{(silhouette|silhouette|contour|contours|silhouettes|size)}](ANAT-DP modify>head)", weight: 4}
    - "[{(heart|cardiac|cardiomediastinal)}](ANAT-DP #head) [{(size|silhouette)}](ANAT-DP modify>head) and [contour](ANAT-DP modify>head)"
  organ:
    - {text: "{heart}", weight: 6}
    - {text: "[mediastinum](ANAT-DP)", weight: 2}
    - {text: "[{(mediastinal|mediastinal|hilar|aortic)}](ANAT-DP #head) [{(contour|contours|silhouette|size|structures)}](ANAT-DP modify>head)", weight: 3}
    - {text: "[pulmonary](ANAT-DP #head) [{(vascularity|vasculature)}](ANAT-DP modify>head)", weight: 3}
    - {text: "[{(osseous|bony|skeletal)}](ANAT-DP #head) [structures](ANAT-DP modify>head)", weight: 2}
    - "[soft](ANAT-DP modify>head) [tissues](ANAT-DP #head)"
    - "[pleural](ANAT-DP #head) [{(spaces|surfaces)}](ANAT-DP modify>head)"
    - "[{(trachea|hila|aorta|bones|diaphragm|vascularity|vasculature|chest)}](ANAT-DP)"
    - "[bony](ANAT-DP modify>head) [thorax](ANAT-DP #head)"
    - {text: "{place}", weight: 3}
  normal:
    - {text: "[normal](OBS-DP)", weight: 5}
    - {text: "within [normal](OBS-DP) limits {(|||for technique|for age)}", weight: 5}
    - {text: "[unremarkable](OBS-DP)", weight: 3}
    - "[intact](OBS-DP)"
    - "{Normal}"
    - {text: "[{(grossly|essentially|relatively)}](OBS-DP modify>head) [{(normal|unremarkable|intact)}](OBS-DP #head)", weight: 2}
    - "{(at the upper limits of|upper limits of|at the top limits of)} [normal](OBS-DP)"
  clear:
    - {text: "[clear](OBS-DP)", weight: 6}
    - "{Clear}"
    - "{Adverb modify>head} {Clear #head}"
    - "[{(well|normally)}](OBS-DP modify>head) [{(expanded|inflated|aerated)}](OBS-DP #head)"
  is: [is, is, are, are, appears, appear, is otherwise, are otherwise, ""]
  the: [The, The, "", "", The visualized, Visualized]
  normal_clause:
    - {text: "{the} {organ #a} {is} {normal located_at>a}", weight: 6}
    - {text: "{the} {organ #a} and {organ #b} {is} {normal located_at>a located_at>b}", weight: 5}
    - "{the} {organ #a}, {organ #b}{(,|)} and {organ #c} {is} {normal located_at>a located_at>b located_at>c}"
    - {text: "{the} [{(cardiac|cardiomediastinal|heart|mediastinal)}](ANAT-DP #a) and [{(mediastinal|hilar)}](ANAT-DP #b) [{(silhouettes|contours|silhouette|contour)}](ANAT-DP modify>a modify>b) {is} {normal located_at>a located_at>b}", weight: 2}
    - {text: "{the} {organ #a} {is} {(of|)} {normal located_at>a} {(in|in|for|)} [{(size|contour)}](ANAT-DP modify>a) {(and [contour](ANAT-DP modify>a)|and appearance|||)}", weight: 3}
    - {text: "[{(Normal|Unremarkable)}](OBS-DP located_at>a located_at>b) {(appearance of the|||)} {organ #a} {(and {organ #b}||)}", weight: 3}
    - {text: "{(The|Both|)} {lungs #a} {is} {clear located_at>a} {([bilaterally](ANAT-DP modify>a)|and {clear located_at>a}||)}", weight: 5}
    - "[Clear](OBS-DP located_at>a) {lungs #a}"
    - "[{(Normal|Negative|Unremarkable)}](OBS-DP located_at>a) {(examination of the|)} [chest](ANAT-DP #a) {(x-ray|radiograph|exam|film|)}"
    - {text: "{the} {organ #a} {(and {organ #b}||)} {is} {same modify>a modify>b} {(and {normal located_at>a located_at>b}|{since}|in appearance|)}", weight: 2}
    - "{the} {organ #a} {is} {normal located_at>a} and {same modify>a}"
    - "{same modify>a} {(appearance of the||)} {organ #a}"
    - "{the} {organ #a} [{(remains|remain)}](CHAN-NC modify>n) {normal #n located_at>a}"
  state: ["{State}", "{State}", "{Adverb modify>head} {State #head}", "{Enlarged}", "{Adverb modify>head} {Enlarged #head}", "{Calcified}"]
  organ_state:
    - {text: "{state #head located_at>a} {organ #a}", weight: 3}
    - {text: "{the} {organ #a} {is} {state #head located_at>a}", weight: 3}
    - {text: "{(There are|)} {Adverb? modify>head} [{(low|low|decreased|diminished|increased)}](OBS-DP #head located_at>a) [lung](ANAT-DP #a) [volumes](ANAT-DP modify>a)", weight: 2}
    - "[{(Low|Decreased)}](OBS-DP #head located_at>a) [lung](ANAT-DP #a) [volumes](ANAT-DP modify>a) [bilaterally](ANAT-DP modify>a)"
    - "[Lung](ANAT-DP #a) [volumes](ANAT-DP modify>a) are {Adverb? modify>head} [{(low|normal|reduced)}](OBS-DP #head located_at>a)"
    - "{(The|)} {lungs #a} {is} {Adverb? modify>head} [{(hyperinflated|hyperexpanded|hypoinflated)}](OBS-DP #head located_at>a)"
    - "{(The|)} {heart #a} {is} {Adverb? modify>head} [enlarged](OBS-DP #head located_at>a)"
  state_clause:
    - {text: "{organ_state}", weight: 6}
    - "{the} {organ #a} {is} {state located_at>a} and {state located_at>a}"
    - "{the} {heart #a} is not {([significantly](OBS-DA modify>e)||)} [enlarged](OBS-DA #e located_at>a)"
    - "{the} {organ #a} [remains](CHAN-NC modify>s) {state #s located_at>a}"
    - "{same modify>s}{(,|)} {state #s located_at>a} {organ #a}"
    - "{organ_state #s}, {same modify>s} {since?}"
    - "{(The|)} {lungs #a} are {state located_at>a} {(but|and)} {clear located_at>a}"

  place:
    - {text: "{side modify>head} {level modify>head} [{(lobe|lobe|lung|lobes)}](ANAT-DP #head)", weight: 6}
    - {text: "{side? modify>head} [lung](ANAT-DP #head) [{(base|bases|apex|apices)}](ANAT-DP modify>head)", weight: 4}
    - "{side? modify>head} {level modify>head} [lung](ANAT-DP #head) [{(zone|field|zones)}](ANAT-DP modify>head)"
    - {text: "{side modify>head} [{(lung|base|apex|midlung|hilum|hemidiaphragm|hemithorax|chest|clavicle|shoulder|atrium|humerus|breast|axilla|ventricle)}](ANAT-DP #head)", weight: 5}
    - {text: "{Position? modify>head} [{(thoracic|thoracic|thoracolumbar|lumbar|cervical|midthoracic)}](ANAT-DP modify>head) [{(spine|spine|vertebra|vertebrae)}](ANAT-DP #head)", weight: 4}
    - {text: "{(both|)} [{(spine|lungs|aorta|lingula|mediastinum|bases|chest|abdomen|stomach|carina|SVC|diaphragm|shoulders|thorax|neck)}](ANAT-DP)", weight: 5}
    - "{Position? modify>head} [{(thoracic|descending|ascending)}](ANAT-DP modify>head) [aorta](ANAT-DP #head)"
    - {text: "{side? modify>head} [costophrenic](ANAT-DP modify>head) [{(angle|angles|sulcus|recess)}](ANAT-DP #head)", weight: 2}
    - "{side modify>head} {Position? modify>head} {Ordinal? modify>head} [{(rib|ribs)}](ANAT-DP #head)"
    - "{side modify>head} [{(hilar|perihilar|paratracheal|retrocardiac|infrahilar|apical)}](ANAT-DP #head) [region](ANAT-DP modify>head)"
    - "{side modify>head} [upper](ANAT-DP modify>head) [quadrant](ANAT-DP #head)"
    - "[{(pulmonary|coronary)}](ANAT-DP modify>head) [{(artery|arteries|vessels)}](ANAT-DP #head)"
    - "[{(cavoatrial|gastroesophageal)}](ANAT-DP modify>head) [junction](ANAT-DP #head)"
    - "{Position? modify>head} [{(thoracic|lumbar)}](ANAT-DP modify>head) [vertebral](ANAT-DP modify>head) [{(body|bodies)}](ANAT-DP #head)"
    - "{Position modify>head} {anatomy #head}"
    - "{side? modify>head} {Body_Adjective? modify>head} {Body_Part #head}"
    - "{side? modify>head} {anatomy #head}"
    - "[lungs](ANAT-DP #head) [bilaterally](ANAT-DP modify>head)"
    - "{Position modify>head} [{(segment|aspect)}](ANAT-DP modify>head) of the {side modify>head} {level modify>head} [lobe](ANAT-DP #head)"
  at:
    - {text: "{(in|in|in|within|at|of|of|over|overlying|projecting over|along|involving|throughout|near|under|below)} {(the|the|the|)} {place}", weight: 12}
    - "on the [{(left|right)}](ANAT-DP)"
    - "[bilaterally](ANAT-DP)"
  # Anatomy that stands before its finding.
  before:
    - {text: "{side? modify>head} [{(basilar|apical|hilar|perihilar|basal|retrocardiac|lung|midlung|pulmonary|pleural|rib|mediastinal|lingular)}](ANAT-DP #head)", weight: 5}
    - {text: "[{(bibasilar|biapical|pulmonary|aortic|cardiac|interstitial|bronchovascular|vascular|bony|osseous|airspace)}](ANAT-DP)", weight: 4}
    - {text: "{side}", weight: 2}
    - {text: "{place}", weight: 3}
    - "{Body_Adjective}"
  quality: ["{Degree}", "{Degree}", "{Degree}", "{Quality}", "{Quality}", "{Quality}", "{Age}", "{Cause}", "{Calcified}",
            "{measure}", "[{(increased|prominent)}](OBS-DP)", "{Nodular}", "{Atelectatic}"]
  noun:
    - {text: "{finding}", weight: 6}
    - {text: "[{(opacity|opacities|atelectasis|scarring|consolidation|nodule|granuloma|infiltrate|density|calcifications)}](OBS-DP)", weight: 5}
    - "{Process}"
    - "{Nodular modify>head} {Opacity #head}"
  finding_np:
    - {text: "{quality? modify>head} {noun #head}", weight: 4}
    - {text: "{quality modify>head}{(,|||)} {quality modify>head} {noun #head}", weight: 2}
    - {text: "{quality? modify>head} {before #p} {noun #head located_at>p}", weight: 5}
    - "{before #p} {quality modify>head} {noun #head located_at>p}"
    - "{quality modify>head} {quality modify>head} {before #p} {noun #head located_at>p}"
    - {text: "{quality? modify>head} {before? #p} {quality? modify>head} [{(airspace|interstitial|alveolar|air space)}](ANAT-DP #s) [{(disease|opacity|opacities|consolidation|markings|infiltrate)}](OBS-DP #head located_at>s located_at>p)", weight: 3}
    - {text: "{Degree? modify>head} {side? modify>p} {({Quality modify>head}|||)} [pleural](ANAT-DP #p) [{(effusion|effusion|effusions|thickening|fluid)}](OBS-DP #head located_at>p)", weight: 3}
    - {text: "{Degree? modify>head} {({quality modify>head}||)} [{(degenerative|degenerative|emphysematous|postsurgical|arthritic|granulomatous|atherosclerotic|chronic|fibrotic)}](OBS-DP modify>head) [{(changes|changes|change|disease)}](OBS-DP #head)", weight: 4}
    - "{Degree? modify>head} [cardiomegaly](OBS-DP #head)"
    - "{Degree? modify>head} {({Position modify>p}||)} [pulmonary](ANAT-DP modify>p) [{(vascular|venous)}](ANAT-DP #p) [{(congestion|engorgement|prominence)}](OBS-DP #head located_at>p)"
    - "{Degree? modify>head} [{(hiatal|hiatus)}](ANAT-DP #p) [hernia](OBS-DP #head located_at>p)"
    - "{Calcified #head located_at>n} {side? modify>n} {([{(hilar|mediastinal|paratracheal)}](ANAT-DP modify>n)|)} [lymph](ANAT-DP modify>n) [{(node|nodes)}](ANAT-DP #n)"
    - "{quality? modify>head} {(areas|area|focus|foci|amount)} of {noun #head}"
  found:
    - {text: "{finding_np #head}", weight: 6}
    - {text: "{finding_np #head located_at>p} {at #p}", weight: 6}
    - "{quality? modify>head} {before #p} {noun #head located_at>p} {(and|or|/|and/or)} {noun located_at>p}"
    - "{quality? modify>head} {noun #head located_at>p} and {noun located_at>p} {at #p}"
  diagnosis:
    - {text: "[{(atelectasis|pneumonia|scarring|infection|edema|aspiration|emphysema|COPD|granuloma|infiltrate|effusion|fibrosis)}](OBS-DP)", weight: 6}
    - {text: "{(a|an||)} {finding_np #head}", weight: 4}
    - "{(prior|previous|)} [granulomatous](OBS-DP modify>head) [{(disease|infection|process)}](OBS-DP #head)"
  whole:
    - {text: "[{(acute|acute|active)}](OBS-DP modify>head) {(radiographic|||)} [{(cardiopulmonary|cardiopulmonary|pulmonary|bony|osseous|intrathoracic|cardiac)}](ANAT-DP #p) [{(abnormality|abnormalities|disease|process|findings)}](OBS-DP #head located_at>p)", weight: 5}
    - "[{(acute|active|significant)}](OBS-DP modify>head) {Process #head}"
    - "[acute](OBS-DP modify>head) [{(cardiac|pulmonary|bony)}](ANAT-DP #p) or [{(pulmonary|pleural)}](ANAT-DP #q) {Process #head located_at>p located_at>q}"
    - "[acute](OBS-DP modify>head) or [{(active|chronic)}](OBS-DP modify>head) {before? #p} {Process #head located_at>p}"
    - "[{(acute|displaced)}](OBS-DP modify>head){(,|)} {quality? modify>head} [rib](ANAT-DP #p) [{(fracture|fractures)}](OBS-DP #head located_at>p)"
    - "[free](OBS-DP modify>head) {([{(intraperitoneal|subdiaphragmatic)}](ANAT-DP #q)|)} [air](OBS-DP #head located_at>q located_at>p) {({(under|beneath|below)} the [diaphragm](ANAT-DP #p)|)}"
  missing:
    - {text: "[{(pneumothorax|pneumothorax|effusion|edema|consolidation|pneumonia|infiltrate|nodules|masses|adenopathy)}](OBS-DP)", weight: 7}
    - {text: "{([{(large|significant)}](OBS-DP modify>head)||)} [pleural](ANAT-DP #p) [{(effusion|effusions|fluid)}](OBS-DP #head located_at>p)", weight: 5}
    - {text: "[focal](OBS-DP modify>head) {(areas of|||)} {([{(airspace|alveolar|air space|pulmonary)}](ANAT-DP #p)|)} [{(consolidation|consolidation|opacity|infiltrate|disease)}](OBS-DP #head located_at>p)", weight: 5}
    - {text: "{([{(suspicious|overt)}](OBS-DP modify>head)||)} [pulmonary](ANAT-DP #p) [{(edema|nodules|opacities|mass)}](OBS-DP #head located_at>p)", weight: 2}
    - {text: "{finding_np #head}", weight: 4}
  absent: ["{missing #head @OBS-DP>OBS-DA}"]
  absent_list:
    - {text: "{absent} {(or|or|or|nor|and)} {absent}", weight: 4}
    - {text: "{absent}, {absent}{(,|)} or {absent}", weight: 4}
    - "{absent}, {absent}, {absent}{(,|)} or {absent}"
    - "{([suspicious](OBS-DA modify>a modify>b)|)} [{(pulmonary|lung)}](ANAT-DP #p) [{(nodules|nodule)}](OBS-DA #a located_at>p) or [{(masses|mass)}](OBS-DA #b located_at>p)"
  shared_absent: ["{absent}", "{absent_list}"]

  changed_before: [{text: "[{(stable|stable|unchanged|persistent|continued|similar)}](CHAN-NC)", weight: 5},
                   "[new](CHAN-CON-AP)", "[{(worsening|increasing|progressive|enlarging)}](CHAN-CON-WOR)",
                   "[{(improved|improving|resolving|decreasing)}](CHAN-CON-IMP)"]
  changed_after:
    - {text: "{([{(grossly|essentially|relatively)}](OBS-DP modify>head)|||)} {same #head}", weight: 5}
    - "{(not significantly [changed](CHAN-NC)|[persists](CHAN-NC)|[new](CHAN-CON-AP))}"
    - {text: "{Adverb? modify>head} [{(worse|worsened|increased|progressed|larger)}](CHAN-CON-WOR #head)", weight: 2}
    - {text: "{Adverb? modify>head} [{(improved|decreased|smaller)}](CHAN-CON-IMP #head)", weight: 2}
  # One thing that has happened since the last film, as intensive care reports list them.
  event:
    - {text: "{(the|)} {short #f} {(has|have|is|are|has been|)} {changed_after modify>f}", weight: 4}
    - {text: "{changed_before modify>f} {short #f}", weight: 2}
    - {text: "{(the|)} {short #f @OBS-DP>OBS-DA} {(has|have|)} {Resolved modify>f}", weight: 1.5}
    - "{(the|)} {short #f} {(has|have)} {([{(appeared|developed)}](CHAN-CON-AP modify>f)|[{(enlarged|grown)}](CHAN-CON-WOR modify>f)|[{(diminished|lessened)}](CHAN-CON-IMP modify>f))}"
    - {text: "{(the|a|)} {device_np #d} {(has been|was|)} [{(placed|inserted|implanted|introduced)}](CHAN-DEV-AP modify>d)", weight: 1.5}
    - {text: "{(the|)} {device_np #d @OBS-DP>OBS-DA} {(has been|was|were|)} [{(removed|removed|discontinued|taken out)}](CHAN-DEV-DISA modify>d)", weight: 1.5}
    - {text: "{(the|)} {device_np #d} {(has been|was|has|)} [{(advanced|retracted|repositioned|pulled back|withdrawn|migrated)}](CHAN-DEV-PLACE modify>d) {(by {number} cm|||)}", weight: 1.5}
    - "[{(placement|insertion)}](CHAN-DEV-AP modify>d) of {(a|)} {device_np #d}"
    - "[removal](CHAN-DEV-DISA modify>d) of {(the|)} {device_np #d @OBS-DP>OBS-DA}"
    - "[{(repositioning|advancement|adjustment)}](CHAN-DEV-PLACE modify>d) of {(the|)} {device_np #d}"
  short: ["{noun}", {text: "{before #p} {noun #head located_at>p}", weight: 2}, "{finding_np}", "{found}"]
  change_noun:
    - "{Degree? modify>head} [{(increase|worsening|progression)}](CHAN-CON-WOR #head)"
    - "{Degree? modify>head} [{(decrease|improvement|reduction|clearing)}](CHAN-CON-IMP #head)"
    - "[development](CHAN-CON-AP)"
  device_np:
    - {text: "{side? #p} {Kind? modify>head} {device #head located_at>p}", weight: 4}
    - {text: "[{(ETT|NGT|PICC|line|drain|sheath|pigtail|Swan-Ganz)}](OBS-DP)", weight: 2}
    - {text: "[{(endotracheal|nasogastric|enteric|feeding|tracheostomy|NG)}](OBS-DP modify>head) [tube](OBS-DP #head)", weight: 2}
    - "{side modify>p} [{(chest|pleural)}](ANAT-DP #p) [{(tube|port|drain)}](OBS-DP #head located_at>p)"
    - "{side modify>p} {([internal](ANAT-DP modify>p) [jugular](ANAT-DP #p)|[{(IJ|subclavian)}](ANAT-DP #p))} {([central](ANAT-DP modify>v) [venous](ANAT-DP #v)|)} [{(catheter|line)}](OBS-DP #head located_at>p located_at>v)"
    - "{side #p} [PICC](OBS-DP modify>head) [line](OBS-DP #head located_at>p)"
    - {text: "[{(surgical|sternotomy|cholecystectomy)}](OBS-DP modify>head) [{(clips|wires)}](OBS-DP #head)", weight: 2}
