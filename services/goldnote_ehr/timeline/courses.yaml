# How findings are followed from one report to the next. Capitalised names are a pack's terms.

# What each type of change says.
changes:
  CHAN-CON-AP: appeared
  CHAN-DEV-AP: appeared
  CHAN-CON-WOR: worsened
  CHAN-NC: unchanged
  CHAN-CON-IMP: improved
  CHAN-DEV-PLACE: moved
  CHAN-CON-RES: resolved
  CHAN-DEV-DISA: resolved

# Groups and terms that are not followed.
unfollowed: normal, Tip, Degree, Adverb, Age, Measure

# Terms that say little alone, and those that complete them: "degenerative changes", "low volumes".
vague: Process, State
telling: Cause, Emphysematous, Fibrotic, Atelectatic, Aspect, Airspace, Interstitium

# Sections that do not say what was seen this time.
other_sections: History, Comparison, Technique, Recommendation

# Sites that need not be named: "effusion" and "pleural effusion" are one finding.
implied_sites: Thorax, Lung, Lobe, Base, Apex, Airspace, Interstitium, Pleura, Costophrenic_Angle

sides:
  left: left, left-sided
  right: right, right-sided
  both: bilateral, bilaterally, bibasilar, bibasal, biapical, both

# One finding under several names.
same:
  Cardiomegaly: Heart enlarged, Heart enlargement, Mediastinum enlarged
  Atelectasis: Atelectatic
  Emphysema: Emphysematous, Emphysematous changes
  Fibrosis: Fibrotic
  Hyperinflation: Hyperinflated, Hyperexpanded, Hyperaerated
  Hypoinflation: Hypoinflated, Underinflated, Low volumes, Low volume
  Aorta tortuosity: Aorta tortuous, Aorta ectatic, Aorta unfolded
  Diaphragm elevation: Diaphragm elevated
  Diaphragm flattening: Diaphragm flattened
  Hiatal hernia: Esophagus hernia
  Osteophyte: Spine osteophyte
  Scoliosis: Spine scoliosis
  Spondylosis: Spine spondylosis

# A device is told from others of its term by one of these words.
devices:
  Endotracheal tube: endotracheal, et, ett
  Enteric tube: nasogastric, ng, ngt, orogastric, enteric, feeding, dobbhoff
  Tracheostomy tube: tracheostomy
  Chest tube: thoracostomy, pigtail, chest tube, chest tubes, pleural drain, chest drain
  PICC: picc
  Port: port, portacath, port-a-cath, mediport
  Swan-Ganz catheter: swan-ganz
  Dialysis catheter: dialysis, hemodialysis

# What a normal statement says is gone, unless the same report names it.
clears:
  Heart Normal: Cardiomegaly
  Lung Clear: Opacity, Consolidation, Edema, Atelectasis, Infiltrate, Pneumonia
