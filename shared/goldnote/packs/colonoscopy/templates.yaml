# A list named for a term or group of the lexicon is made from it.
templates:
  - "The {scope} was {(introduced|inserted|placed)} {(through|into)} the {({Anus}|{Rectum})} and [{(advanced|passed)}](Cecum_Reached) {(under direct vision|without difficulty|carefully|)} to the {({Cecum}|{Terminal_Ileum})}."
  - "The {Cecum} was [{(reached|identified|intubated)}](Cecum_Reached) {(by the {Ileocecal_Valve} and {Appendiceal_Orifice}|with {Abdominal_Pressure}|easily)}."
  - "The {Cecum} {(was|could)} [not {(be|)} reached](Cecum_Not_Reached) {(because of|due to)} {({Looping}|{Obstruction}|{Discomfort})}."
  - "The procedure was [{(aborted|abandoned)}](Procedure_Aborted) {(in|at)} the {site} {(because of|owing to)} {({Looping}|{Obstruction}|{Discomfort})}."
  - "The {(quality of the|)} {(bowel|)} {(preparation|prep)} was {([{(good|excellent|adequate)}](Adequate_Preparation)|[{(poor|fair|inadequate)}](Inadequate_Preparation))}."
  - "{(Boston bowel preparation score|BBPS)}{(:| was|)} [{score}](Boston_Score) {(with [{part}/{part}/{part}](Boston_Segment)|)}."
  - "{(Withdrawal time|Scope withdrawal time)}{(:| was)} [{minutes} {(minutes|min)}](Withdrawal_Time)."
  - "{(Time to cecum: [{minutes} minutes](Cecum_Time)|Total procedure time: [{minutes} minutes](Total_Time)|Insertion time: [{minutes} minutes](Insertion_Time))}."
  - "{(A|One|There was a|A single)} {size?} {shape?} [polyp](Polyp located_at>s) {(was found|was seen|was noted|)} {(in|at)} the {(proximal|distal|mid|||)} {site #s}."
  - "{(Two|Three|Several)} {shape?} [polyps](Polyp located_at>s located_at>t) were {(found|seen)} in the {site #s} and {(the|)} {site #t}."
  - "In the {site #s} there was a {size?} [polyp](Polyp located_at>s), which was [removed](Polypectomy) with {(a|)} {tool}."
  - "{(It|This|The lesion)} was {(taken off|retrieved after use of|treated)} with {({tool}|{Mucosal_Resection}|{Coagulation})} {(and a {Clip} was placed|and marked by {Tattoo}|)}."
  - "{(Mild|Moderate|Scattered|Severe|A few|)} {finding located_at>s} {(was|were)} {(seen|noted|found|present)} in the {site #s}."
  - "{(There was no|No|There was no evidence of)} {finding}, {([polyps](Polyp)|{finding})} or {({finding}|{complication})}."
  - "The {site #s} {(appeared|was|looked)} [{(normal|unremarkable)}](Normal located_at>s)."
  - "{Retroflexion} in the {Rectum #s} {(showed|revealed)} {finding located_at>s}."
  - "{(Random|Multiple|)} [biopsies](Biopsy located_at>s) were obtained from the {site #s}."
  - "{([No specimens](No_Specimen)|[No biopsies](No_Specimen))} were {(collected|obtained)}."
  - "{(Medications:|Sedation:|The patient was given)} {drug} {minutes} mg {(IV|)} and {drug} {minutes} {(mg|mcg)}."
  - "{(Indication:|Preoperative diagnosis:|The patient was referred with|Here because of)} {indication}{(.| and {Symptom}.)}"
  - "The patient {Patient_Tolerance} {(without {complication}|and went to recovery|)}."
  - "{(Estimated blood loss was [{(minimal|none)}](Estimated_Blood_Loss)|[ASA class {(I|II|III|2|3)}](ASA))}."
  - "{Repeat_Procedure} in {part} years{(, depending on histology|)}."
  - "{(Informed consent was obtained|The patient was placed in the left lateral position|Vital signs were monitored throughout|The scope was slowly withdrawn|A high fiber diet is advised|Digital rectal examination was performed|Follow up in clinic as needed)}."
lists:
  scope: [colonoscope, scope, pediatric colonoscope, video colonoscope, instrument]
  size: ["[{minutes} mm](Polyp_Size)", "[diminutive](Polyp_Size)", small, large]
  shape: ["{Sessile}", "{Sessile}", "{Pedunculated}", "{Flat}"]
  tool: ["{Forceps}", "{Cold_Snare}", "{Hot_Snare}"]
  score: {range: {low: 2, high: 9}}
  part: {range: {low: 1, high: 3}}
  minutes: {range: {low: 2, high: 25}}
