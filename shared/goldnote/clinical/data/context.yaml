# The cues that decide a mention's polarity, temporality and experiencer.
#
#   before, after             the cue stands before (after) the mention, anywhere in its clause
#   just_before, just_after   the same, at most three words away
#   links                     leads from a finding to its reading; an earlier "no" covers both
#   headers                   followed by a colon, it covers the lines below
#
# Where cues overlap, the longest counts. docs/writing-a-pack.md explains the notation.

cues:
  absent:
    before: >-
      no, not, without, w/o, never, neither, nor, non evidence of,
      den(y|ies|ied|ying), denial of, negative for, neg for, unremarkable for, ve for,
      free (of|from), clear of, devoid of, absence of, lack(s|ed|ing|) of, lack(s|ed|ing), nil,
      (do|does|did|is|was|were|are|has|have|had|could|would|wo|ca)n't, cannot, can not,
      unable to, inability to, impossible to, fail(s|ed|ure|) to, rather than, instead of,
      (complete|interval|) (resolution|clearing|clearance|disappearance) of, removal of,
      (rules|ruled) out, (rules|ruled) (him|her|them|the patient|) out for, exclud(es|ed) (a|an),
      argu(e|es|ing) against, no longer, none of, uninvolved by, nothing, short of,
      no change(s) of,
      no (definite|definitive|convincing|obvious|clear|suspicious|concerning|worrisome),
      no (recent|) change(s) in (vision|hearing|appetite|weight|bowel|bladder|voice|speech|mental status),
      no (suspicion|concern|suggestion) (of|for), not (suspicious|concerning) for,
      not (suggestive|typical|diagnostic) of, not (consistent|compatible) with,
      (not|n't) appear to (be|have)
    just_before: absent, resolved, negative, none
    after: >-
      (not|no longer|never) (clearly|definitely|well|currently|been|be|again|) (seen|identified|
      visuali(s|z)ed|visible|present|evident|appreciated|demonstrated|detected|noted|found|
      observed|apparent|shown|felt|palpable|palpated|heard|elicited|reported|encountered|
      suspected|confirmed|recurred|appreciable|reproduced|taken|obtained|performed|done|sent),
      (and|but) none (was|were|is|are) (found|seen), (deliberately|was|were) avoided,
      (is|are|was|were|remain(s|ed|)) (all|both|also|completely|notably|) (absent|negative|denied),
      (is|are|was|were|been|be) (effectively|essentially|subsequently|) (ruled out|excluded),
      (has|have|had|is|are|was|were) (since|now|completely|fully|entirely|also|all|both|)
      (resolved|cleared|disappeared|gone|subsided|abated),
      (has|have|had) (since|now|) been (removed|discontinued), (now|since|completely) resolved,
      (was|were|is|proved) (an|to be|to be an|) art(e|i)fact(ual|),
      came back negative, [resolved] (.|END)
    just_after: >-
      none, absent, negative, neg, nil, resolved, denied, ruled out, excluded, [(:|?)] (no|n|0|n / a) (.|COMMA|;|END),
      COMMA resolved
  uncertain:
    before: >-
      possibl(e|y), probabl(e|y), (most|) likely, perhaps, maybe, presum(ed|ably|ptive),
      questionabl(e|y), question(ed|) (of|), query, equivocal, suspect(ed|), suspicion (of|for),
      possibility of, potential(ly|), may, might, could, (can|would) (also|) (represent|reflect),
      (cannot|can not|can't|could not|couldn't|not|unable to|difficult to|hard to|impossible to)
      (completely|entirely|definitely|definitively|confidently|totally|fully|reliably|) (exclude|rule out),
      (may|might|could|possibly|probably|likely|presumably|perhaps) (also|in part|) (be|) (due to|secondary to|
      (consistent|compatible|in keeping) with),
      rule out, r/o, to exclude, (evaluat(e|ed|ion)|assess(ed|ment|)|eval|work up|workup) for,
      correlat(e|ion) (clinically|) (for|with (symptoms|signs|history) of),
      differential(s|) (diagnos(is|es)|considerations|) (also|) (include(s)|), ddx, considerations, consider,
      (uncertain|unclear|not clear|not sure|unsure|not certain) (if|whether), whether,
      (thought|felt|believed) to, favo(u|)r(s|ed|ing|), doubt(ful|), unlikely to, less likely,
      low (suspicion|probability|likelihood) (of|for), either
    just_before: "?"
    links: >-
      suggest(s|ed|ing|ion of|ive of|), (suspicious|concerning|worrisome|concern) (for|of),
      versus, vs, to indicate, and/or
    after: >-
      (cannot|can not|can't|could not|not|difficult to|hard to) (be|been|)
      (completely|entirely|definitely|definitively|confidently|totally|fully|reliably|) (be|)
      (exclude(d|)|rule(d|) out),
      (is|are|was|were|remains|seems) (also|still|highly|strongly|very|most|less|) (suspected|
      possible|questioned|suggested|unlikely|doubtful|favo(u|)red|a (possibility|consideration|concern)),
      (should|must|could|may|might|to) (also|) be (considered|excluded|ruled out),
      (may|might|could) (also|) be present, (could|may|might) (also|) have (this|a similar) appearance,
      in the differential, (must|should) be kept in mind, (possibly|probably|likely) present
    just_after: versus, vs, suspected, unlikely, is likely, is probable, "?"
  present:
    before: >-
      positive for, + ve for, (notable|significant|remarkable) for, complain(s|ed|ing) of, c/o, admits to,
      endors(es|ed), present(s|ed|ing) with, confirm(s|ed)
  historical:
    before: >-
      history, hx, h/o, pmh, pmhx, past medical, status post, s/p, previously, formerly,
      in the past, (years|months|year|month) ago, as a child, in childhood, last year,
      at (his|her|the|their) (last|previous) (visit|exam|examination|procedure|colonoscopy)
    just_before: quit, prior, previous, past, former, remote, old, childhood
    after: >-
      in the (remote|distant|) past, (years|months|year|month|yrs|decades) (ago|earlier|prior|before),
      as a (child|teenager|baby), (in|during) (childhood|infancy), last year, by history,
      in (198|199|200|201|202|203)(0|1|2|3|4|5|6|7|8|9)
    just_after: history, hx
    headers: >-
      (past|previous|prior) (medical|surgical|medical and surgical|) history, (medical|surgical) history,
      pmh, psh, pmhx, past (illnesses|surgeries)
  hypothetical:
    before: >-
      if, in case of, in the event (of|that), unless, should (he|she|they|you|there|the patient|any),
      (return|come back|call|watch|monitor|look out|seek (care|attention|help)) (for|with any),
      (return|call) .. for (any|worsening|increasing|new), as needed for, prn (for|),
      risk(s|) (of|for), risks, to (prevent|avoid), prevention of, prophylaxis (for|against),
      warned (about|of), in the future, look(ing|) for, simulat(e|es|ing), mimic(s|king|)
    after: will be (removed|taken|biopsied|resected)
    just_after: prophylaxis, precautions, prevention
    headers: return precautions, warning signs
  current:
    before: >-
      now, today, currently, present(s|ed|ing) (with|to|for), complain(s|ed|ing) of, c/o, admitted (with|for),
      (comes|came) in, [(presents|presented|comes|came)], (was|is) (admitted|transferred),
      (is|was) found to have, recent, (day|days|week|weeks|hour|hours) history
    headers: >-
      history of (the|) present(ing|) (illness|complaint), hpi, chief complaint, assessment, plan,
      impression, findings, (physical|) exam(ination|), review of systems, medications, allergies,
      social history, assessment and plan, diagnosis, indication(s), procedure
  other:
    before: &relatives >-
      family history, family hx, fh, fhx, family member(s), relative(s) with, degree relative(s),
      (grand|step|)(mother|father|parent|parents)('s|), (mom|mum|dad|grandma|grandpa)('s|),
      (brother|sister|sibling|aunt|uncle|cousin|niece|nephew|son|daughter)(s|'s|),
      (wife|husband|spouse|partner|roommate|friend|coworker|girlfriend|boyfriend)('s|)
    after: >-
      in (his|her|their|the|a|an|the patient's|both|one|two|) (maternal|paternal|older|younger|first degree|)
      (mother|father|parent(s)|brother(s)|sister(s)|sibling(s)|aunt(s)|uncle(s)|cousin(s)|son|
      daughter|grand(mother|father|parent(s))|family|relative(s))
    headers: family (medical|) history, family hx, fh, fhx
  patient:
    before: >-
      (the|) patient, pt, personal history,
      (mother|father|mom|mum|dad|wife|husband|son|daughter|sister|brother|parents|partner|friend)
      (also|) (report(s|ed)|state(s|d)|says|said|note(s|d)|notice(s|d)|brought|found (him|her))

# Phrases that hold a cue's words without its meaning.
ignore: >-
  (no|not|without) (any|) (significant(ly|)|appreciabl(e|y)|substantial(ly|)|definite|relevant|
  gross|major|obvious|evidence of|) (interval|) (change(s|d|)|increase(d|)|decrease(d|)|
  improve(ment|d)|worsen(ing|ed)|progression),
  nothing (but|more than|other than|except), not only, not necessarily, not limited to, whether or not, no doubt, without doubt,
  without (any|much|significant|) (difficulty|incident|delay), (with and|) without (iv|intravenous|oral|) contrast,
  not (submitted|available|received|provided), not (otherwise|) (specified|stated), gram negative, (not|n't) (yet|completely|fully|entirely|) (resolved|cleared),
  (partial|incomplete|near|near complete|nearly complete|almost complete|some) (interval|)
  (resolution|clearing) of, (partially|nearly|almost|largely|mostly|incompletely) (completely|) resolved,
  (ensure|document|confirm|until) (complete|) resolution of,
  not (well|adequately|) controlled, not (responding|responsive) to, not (relieved|improved) (by|with),
  (no|without) (prior|previous|old) (stud(y|ies)|exam(s|)|examination(s)|film(s)|imaging|comparison(s)),
  (prior|previous|old) (stud(y|ies)|exam(s|)|examination(s)|film(s)|radiograph(s)|ct|chest), prior to,
  (year|years|yr|month|months|week|day) old, history (and|&) physical, history of present illness,
  (clinical|social|brief|natural) history, history :, history taking, poor history,
  (month|months) history, in may, of may, may NUMBER,
  as (soon|much|far) as possible, if (possible|any), either side,
  (with|by|per) (his|her|the) (mother|father|wife|husband|son|daughter|parents|family|sister|brother)

# No cue reaches past these.
stops: >-
  ;, but, however, although, though, yet, whereas, nevertheless, nonetheless, except,
  (apart|aside) from, other than, with the exception of, besides, despite, otherwise

# Polarity does not reach past these.
polarity_stops: >-
  which, because, since, so, therefore, thus, until, when, while, where, after, still,
  secondary to, due to, (cause|causes|source|etiology|reason|explanation|origin) (of|for),
  to (explain|account for), (in the setting|in the context|in view|in light) of, given,
  (consistent|compatible|in keeping) with, with (only|persistent|residual|stable|unchanged|continued),
  (and|with) (subsequent|interval|) (insertion|placement|development) of,
  COMMA with, COMMA only, COMMA just, (and|COMMA) more, who

# After a comma or "and", these begin a new statement, unless an "or" shows that a list goes on.
openers: >-
  there, the, he, she, it, they, we, i, this, his, her, patient, a, an, has, had, is, was, small,
  mild, mildly, moderate, moderately, minimal, slight, trace, tiny, severe, stable, unchanged,
  persistent, normal, positive, some, chronic, low, clear

verbs: >-
  is, are, was, were, has, have, had, remains, remain, persists, appears, appear, shows, showed,
  reveals, revealed, demonstrates, demonstrated

# "No effusion, mass or nodule is seen" has one verb for its whole list.
sightings: >-
  seen, identified, noted, present, visualized, visualised, evident, appreciated, demonstrated,
  detected, found, observed, apparent, visible, encountered, heard, felt, reported, elicited

# A cue that starts with one of these covers its whole list, whatever the items begin with.
listers: differential, differentials, ddx, considerations, denies, denied
