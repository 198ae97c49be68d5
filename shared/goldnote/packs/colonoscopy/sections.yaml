Indication:
  headers: >-
    (clinical|) indication(s) (for (the|) (exam|examination|procedure|colonoscopy|operation|surgery)|),
    reason (for (the|) (exam|examination|procedure|colonoscopy|referral|consultation)|), referred for,
    (pre|pre )(operative|op|procedure|procedural|endoscopy) diagnos(is|es), (referring|admitting) diagnosis,
    (brief|clinical|patient|past medical|past surgical|medical|family|social|) history (and (physical|indications)|),
    history of (the|) present illness, hpi, chief complaint, clinical (details|information|note),
    ind(s), patient profile, (last|previous|prior) colonoscopy, background
  then: Procedure
  one_line: true
  stays: >-
    previous(ly), prior, ago, last, earlier, history, in (19|20), at (that|the) time, underwent, had (a|an),
    has had, (a|has|with) known, outside, (ct|enema|colonography), was referred, in NUMBER (.|COMMA|and|with|showed|found)
Procedure:
  headers: >-
    (name of|title of|operative|) (procedure(s)|operation) (performed|in detail|details|note|description|report|),
    (description|details) of (the|) (procedure|operation), description, (operative|procedure) course, technique, (pre|)medication(s), medicines,
    (premedication and|) sedation, an(a|)esthesia, instrument(s) (used|), (colono|endo|)scope, consent, monitoring,
    colon(oscopy|), narrative, lower (gi|) endoscopy, polyp(s), times, ext, insertion to,
    (quality of|) (the|) (bowel|colon|) prep(aration|) (quality|), extent (of (the|) exam(ination|)|reached|),
    depth of insertion, cecum reached, cecal intubation (time|), (scope|) withdrawal (time|), bbps,
    boston (bowel|) (prep|preparation|) (score|scale), asa (class|), complication(s), (estimated|) blood loss, ebl,
    specimen(s) (removed|taken|collected|), biops(y|ies), endoscopist, surgeon, limitations, tolerance
  signs: >-
    (colono|endo|video|)scope ... (was|advanced|passed|inserted|introduced), informed consent, advanced (to|into),
    (cecum|ileum) .. (reached|intubated|identified|visuali(s|z)ed|entered), (reached|to|into) the (cecum|terminal ileum),
    prep(aration|) .. (excellent|good|adequate|fair|poor|inadequate), (excellent|good|adequate|fair|poor|inadequate) .. prep(aration|),
    (was|were) (found|seen|noted|removed|resected|identified|taken), withdrawal time, bbps, boston, no polyp(s),
    NUMBER mm .. polyp(s), normal (colon|colonoscopy|mucosa|exam|examination), procedure was,
    cecal (intubation|landmarks), appendiceal orifice, ileocecal valve
Upper_Endoscopy:
  headers: >-
    (egd|ogd|gastroscopy|upper (gi|) endoscopy|esophagogastroduodenoscopy) (findings|),
    esophagus, stomach, duodenum
  then: Procedure
Findings:
  headers: (operative|endoscopic|gross|colonoscopy|procedure and|) finding(s), result(s), intervention(s)
Impression:
  headers: >-
    (final|endoscopic|overall|) (impression(s)|diagnos(is|es)), conclusion(s), summary, assessment,
    (post|post )(operative|op|procedure|procedural|endoscopy) diagnos(is|es),
    (impression(s)|assessment) (and|/|&) (plan|recommendation(s))
Recommendation:
  headers: recommendation(s), rec(s), recall, plan(s), follow up, disposition, advice, (discharge|patient) instructions
