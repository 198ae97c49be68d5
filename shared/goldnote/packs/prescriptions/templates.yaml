templates:
  - "{who} {takes} {prescription}."
  - "{who} {takes} {prescription}{(,|| and| but)} {remark}."
  - "{who} {takes} {prescription} {(and|as well as|together with|along with|plus|and also)} {prescription}."
  - "{who} {takes} {prescription}, {prescription}{(,|)} and {prescription}."
  - "{heading} {prescription} {aside?}"
  - "{heading} {prescription} {aside?}"
  - "{heading} {prescription}{(,|;| and)} {prescription}{(.|)}"
  - "{(||||-|1.|2.|•)} {prescription} {aside?}"
  - "{prescription} {aside?}"
  - "{prescription}{(,|;)} {prescription}{(.|)}"
  - "{(His|Her|The)} {(current|only|regular|present)} {(medication is|treatment is|medications are|drugs include)} {prescription} {(and {prescription}|)}."
  - "{(He has been well|Her symptoms are controlled|He remains seizure free|Things have been stable|She has had no further episodes|He continues to have attacks)} {(on|since starting|despite|despite taking|while taking)} {prescription}."
  - "{(Please continue|Continue|I suggest that he continues|She should stay on|He should continue with|I have not changed his|I would keep her on)} {prescription} {(for now|long term|)}."
  - "{(The dose was raised last year, so|This was increased and|Following that,|At present|At the moment)} {(he|she)} {(is now on|now takes|is taking)} {prescription}."
  - "{who} {takes} {prescription} {(and I have suggested increasing this to|which can be increased to|and should reduce it to|, to be raised to)} {amount} {often}."
  - "{who} {takes} {prescription}{(,| and)} {(having previously tried|has previously had|has stopped)} {drug}."
  - "{(The epilepsy|Her pain|His blood pressure|This|It)} {(seems to be|is|remains|has been)} {(under control|well controlled|stable|much better)} {(on|with)} {prescription}{(.|, {prescription}.)}"
  - "{(He has no|She is not having any|There have been no|She reports some)} {(side effects|problems)} {(on|with|from)} {(the|)} {prescription}."
  - "{(I checked|I can confirm|He tells me|She says|I note)} that {(he|she|Mr Evans)} {(takes|is taking|usually receives|is still on)} {prescription}."
  # Drugs that are not taken now.
  - "{heading} {(•|-|)} {(start|Please start|To start|to begin|Plan to add)} {drug} {amount} {often}{(, increasing by {amount} every {period}|)}"
  - "{who} has no {(other|)} {(significant|relevant|)} {(medical problems|past history|regular medication|known allergies)}."
  - "{who} {(previously tried|has previously taken|did not tolerate|stopped|was once on|used to take|is allergic to|had a rash with|has come off)} {drug} {({amount} {often}||)} {(and {drug}|in the past|last year|)}."
  - "{(Previous medication|Previous drugs|Drugs tried|Allergies|Past treatment)}: {drug}{(, {drug}|)}{(, {drug}| and {drug}|)}"
  - "{(If this fails|If they continue|In future|Should things worsen)}{(,|)} {(we could try|I would add|we might consider|options include)} {drug} {({amount} {often}|or {drug}|)}."
  - "{(Please start|I suggest starting|I would be grateful if you could prescribe|We will introduce|I would recommend adding|Please could you start)} {drug} {(at|at a dose of|initially|)} {amount} {often}{(, increasing| and increase)} {(by|in steps of)} {amount} every {period} {(to|until he is on|up to a target of)} {amount} {often}."
  - "{(Please increase|I suggest increasing|She can reduce|We agreed to raise|He should decrease|I would increase)} {(the|his|her|the dose of|)} {drug} {(to {amount} {often}|by {amount} every {period}|by {amount} {often})}."
  - "{(Week|Weeks)} {(1|2|3 and 4|5-6)}{(:|)} {drug?} {amount} {often}"
  - "{(We discussed|I explained|I warned her about|He knows)} the {(side effects|risks|benefits)} of {drug}{(, including mood change| in pregnancy|)}."
  - "{(The|His|Her)} {drug} {(level was {dose} mg/L|has helped|made him drowsy|was withdrawn|will need a review)}."
  - "{(The dose|This|It)} {(can|could|should)} be {(increased|reduced)} {(to|by)} {amount} {often} {(if needed|after {period}|)}."
  - "{(The dose|{drug}|His {drug}|Her {drug})} should be {(increased|reduced)} {(by {amount}|slowly|)} {(so that|until)} {(he|she)} {(takes|is on|is taking|reaches)} {drug?} {amount} {often}."
  - "{(I suggest|I recommend|I would advise|I have proposed)} that {(he|she)} {(starts|starts taking|begins|tries|should take)} {drug}{(,|)} {(initially at|at|a dose of|)} {amount} {often?}."
  - "{(His|Her)} {(mother|father|sister|brother|son)} {(takes|is on|has epilepsy that is controlled with)} {drug} {({amount} {often}|)}."
  # Sentences with no drug.
  - "{(This|It|Each episode)} {(carries on|goes on|lasts)} for {small} {(-|–|to)} {small}0 {(seconds|minutes)}{(, {often}|)}."
  - "{(There is|There was|She describes|He noticed|The {test} shows|The {test} showed|A recent {test} revealed|This is consistent with)} {trouble}{(,| and| of| with)} {trouble} {(but no {trouble}|and {trouble}|{often}|on the left|)}."
  - "{(His|Her|The)} {trouble} {(began|happens|is worse|occurred|was noticed)} {often} {(when she was {age}|after {trouble}|for {period}|)}."
  - "{who} {(needs help with|manages|is independent in|struggles with)} {(washing|most tasks|the daily routine|daily life|a night shift|one a day)}."
  - "{who} {(has|reports|describes|gets)} {(headaches|attacks|episodes|jerks|seizures|pain)} {often} {(lasting {small} minutes|for {period}|)}."
  - "{(I saw|I reviewed|Thank you for referring|It was a pleasure to see)} this {age} year old {(man|lady|woman|gentleman)} {(in clinic today|by telephone|with her mother)}."
  - "{(Diagnosis|Investigations|Follow up|Clinic date|Plan|Re)}: {(focal epilepsy|type 2 diabetes|MRI 2016 normal|in {small} months|12/03/2019|hypertension and asthma)}"
  - "{(His weight is {age} kg|Blood pressure was 130/80|She drinks {small} units of alcohol a week|He smokes {small} a day|Examination was normal|I will see her again in {period}|He does not drive|Yours sincerely|Dear Doctor|There is no family history of note)}."

lists:
  who: [He, She, He, She, The patient, Mr Evans, Mrs Khan, Sam, Currently she, At present he, I understand that she]
  takes: [takes, is taking, is currently taking, is on, is currently on, remains on, continues on,
          continues to take, is now on, is prescribed, is maintained on, is treated with, has been taking,
          also takes, is still on, uses, is established on]
  heading: ["Medication:", "Medications:", "Current medication:", "Current medications:", "Current medication",
            "Current antiepileptic medication:", "Anti-epileptic medication:", "Treatment:", "Drugs:",
            "Other medication:", "Rx:", "Meds:", "Discharge medication:", "Medication -"]
  remark: [which suits her, which he tolerates well, with no side effects, has been well since,
           is happy with this, still has symptoms, for blood pressure, for her epilepsy]
  aside: ["(to increase as below)", "(to be reduced and stopped)", "(unchanged)", "(started last month)",
          "(increasing to {amount} {often})", "to increase by {amount} every {period}", "({small}0mg/kg/day)", "."]
  test: [scan, MRI, CT, ECG, EEG, blood test, examination, ultrasound]
  trouble:
    - "{(mild|marked|brief|generalised|irregular|bilateral|intermittent|abnormal|)} {(breathing|shaking|swelling|activity|weakness|changes|injury|episodes|stiffness|confusion|pattern)}"
    - "{(hyper|dys|para|peri|sub|a|neuro|cardio|ence)}{(ton|phas|kines|troph|path|rhythm|lex|sten)}{(ia|osis|y|ism|isms|itis)}"
    - "{(hyper|dys|para|peri|sub|a|neuro|cardio|ence)}{(ton|phas|kines|troph|path|rhythm|lex|sten)}{(ic|ous|al)} {(breathing|activity|changes|injury|movements)}"
  period: [week, two weeks, fortnight, 2 weeks, month, "{small} days", "{small} months"]
  small: {range: {low: 1, high: 9}}
  age: {range: {low: 17, high: 95}}
  amount: ["{dose}{( |)}{unit}"]
  often: ["{frequency}", "{morning}", "{evening}"]

  prescription:
    - {text: "[{name} {form?} {strength}{(,|||||)} {route?} {frequency:Frequency}](Prescription)", weight: 14}
    - {text: "[{name} {strength} {route?} {frequency:Frequency} {directions:Directions}](Prescription)", weight: 2}
    - {text: "[{name} {(at|at a dose of|-|in a dose of)} {strength} {frequency:Frequency}](Prescription)", weight: 1.5}
    - "[{strength} {(of|)} {name} {frequency:Frequency}](Prescription)"
    - {text: "[{strength} {frequency:Frequency} of {name}](Prescription)", weight: 0.4}
    - {text: "[{name} {(\\(currently|\\(current dose|\\(now)} {strength} {frequency:Frequency}\\)](Prescription)", weight: 0.4}
    - "[{name} {strength}](Prescription)"
    - {text: "[{name}: {strength} {frequency:Frequency}](Prescription)", weight: 0.4}
    - text: "[{(buccal|rectal|)} {name} {needed:Frequency}](Prescription)"
      weight: 0.5
    - text: "[{name} {strength} {(in the morning and at night|morning and evening|mane and nocte|am and pm)}](Prescription Frequency=2)"
      weight: 0.5
    - text: >-
        [[{drug:a.DrugName:b.DrugName} {dose:a.DrugDose}{( |)}{unit:a.DoseUnit} {morning}{(,| and|, and|)}
        {dose:b.DrugDose}{( |)}{unit:b.DoseUnit} {evening}](Prescription #a Frequency=1)](Prescription #b Frequency=1)
      weight: 4
  name:
    - {text: "{drug:DrugName}", weight: 15}
    - "{drug:DrugName} ({(brand|generic|Keppra|Epilim Chrono|Tegretol Retard|Lamictal|slow release)})"
  strength:
    - {text: "{dose:DrugDose}{( |)}{unit:DoseUnit}", weight: 10}
    - "{grams:DrugDose}{( |)}{gram:DoseUnit}"
  dose:
    items: ["5", "10", "20", "25", "40", "50", "75", "100", "150", "200", "250", "300", "400", "500", "600",
            "750", "800", "1000", "1250", "1500", "2", "4", "8", "2.5", "0.5", "12.5", "81"]
    range: {low: 5, high: 2000, step: 5}
  grams: ["1", "1", "2", "1.5", "1.25", "3"]
  gram: [{text: g, value: g, weight: 3}, {text: gram, value: g}, {text: grams, value: g}, {text: gm, value: g}]
  unit:
    - {text: mg, value: mg, weight: 30}
    - {text: mgs, value: mg, weight: 2}
    - {text: mgms, value: mg}
    - {text: milligrams, value: mg, weight: 2}
    - {text: milligrammes, value: mg}
    - {text: mcg, value: mcg}
    - {text: micrograms, value: mcg}
    - {text: ml, value: ml}
    - {text: units, value: units}
  form: ["", "", "", "", MR, modified release, prolonged release, slow release, tablets, liquid]
  route: ["", "", "", "", orally, by mouth, PO, p.o.]
  directions: [with food, with meals, after food, before breakfast, on an empty stomach, with water,
               for 7 days, for two weeks, under the tongue, before meals]
  morning: [in the morning, mane, am, every morning, each morning, om, in the mornings]
  evening: [at night, nocte, pm, in the evening, at bedtime, every night, "on", in the evenings]
  needed:
    - {text: as required, value: "As_Required"}
    - {text: prn, value: "As_Required"}
    - {text: as needed, value: "As_Required"}
    - {text: when required, value: "As_Required"}
    - {text: when needed, value: "As_Required"}
    - {text: PRN, value: "As_Required"}
    - {text: if needed, value: "As_Required"}
    - {text: as rescue medication, value: "As_Required"}
  frequency:
    - {text: once a day, value: "1", weight: 3}
    - {text: once daily, value: "1", weight: 3}
    - {text: daily, value: "1", weight: 3}
    - {text: od, value: "1", weight: 3}
    - {text: OD, value: "1"}
    - {text: o.d., value: "1"}
    - {text: at night, value: "1", weight: 3}
    - {text: nocte, value: "1", weight: 3}
    - {text: in the morning, value: "1"}
    - {text: mane, value: "1"}
    - {text: on, value: "1"}
    - {text: at bedtime, value: "1"}
    - {text: qd, value: "1"}
    - {text: qhs, value: "1"}
    - {text: every morning, value: "1"}
    - {text: a day, value: "1"}
    - {text: per day, value: "1"}
    - {text: in the evening, value: "1"}
    - {text: nightly, value: "1"}
    - {text: twice a day, value: "2", weight: 12}
    - {text: twice daily, value: "2", weight: 6}
    - {text: bd, value: "2", weight: 12}
    - {text: BD, value: "2", weight: 3}
    - {text: b.d., value: "2"}
    - {text: bid, value: "2"}
    - {text: BID, value: "2"}
    - {text: b.i.d., value: "2"}
    - {text: two times a day, value: "2"}
    - {text: twice per day, value: "2"}
    - {text: every 12 hours, value: "2"}
    - {text: q12h, value: "2"}
    - {text: three times a day, value: "3", weight: 3}
    - {text: three times daily, value: "3"}
    - {text: tds, value: "3", weight: 3}
    - {text: TDS, value: "3"}
    - {text: t.d.s., value: "3"}
    - {text: tid, value: "3"}
    - {text: t.i.d., value: "3"}
    - {text: every 8 hours, value: "3"}
    - {text: 3 times a day, value: "3"}
    - {text: four times a day, value: "4", weight: 3}
    - {text: four times daily, value: "4"}
    - {text: qds, value: "4", weight: 3}
    - {text: qid, value: "4"}
    - {text: q.i.d., value: "4"}
    - {text: every 6 hours, value: "4"}
    - {text: 4 times a day, value: "4"}
    - {text: as required, value: "As_Required"}
    - {text: prn, value: "As_Required"}
    - {text: as needed, value: "As_Required"}
    - {text: when required, value: "As_Required"}
    - {text: when needed, value: "As_Required"}
    - {text: PRN, value: "As_Required"}
    - {text: if needed, value: "As_Required"}
    - {text: as rescue medication, value: "As_Required"}
  drug: ["{common}", "{other}", "{other}"]
  common:
    [carbamazepine, clobazam, lacosamide, lamotrigine, levetiracetam, phenytoin, sodium valproate,
     topiramate, zonisamide, Carbamazepine, Lamotrigine, Levetiracetam, Sodium Valproate,
     Topiramate, Zonisamide, Clobazam, Lacosamide, Phenytoin]
  other:
    [acetazolamide, brivaracetam, cannabidiol, cenobamate, clonazepam, diazepam, eslicarbazepine,
     eslicarbazepine acetate, ethosuximide, everolimus, felbamate, fenfluramine, gabapentin,
     ganaxolone, lorazepam, midazolam, nitrazepam, oxcarbazepine, perampanel, phenobarbital,
     piracetam, pregabalin, primidone, retigabine, rufinamide, stiripentol, sulthiame, tiagabine,
     vigabatrin, Keppra, Desitrend, Lamictal, Epilim, Epilim Chrono, Episenta, Depakote, valproate,
     valproic acid, Tegretol, Tegretol Retard, Topamax, Zonegran, Vimpat, Fycompa, Briviact,
     Zebinix, Trileptal, Frisium, Rivotril, Epanutin, Dilantin, Lyrica, Neurontin, Zarontin, Sabril,
     Mysoline, phenobarbitone, Ontozry, Buccolam, Lipitor, Lasix, Plavix, Eliquis, Xarelto,
     Coumadin, Synthroid, Zoloft, Prozac, Ventolin, Tylenol, Nexium, Glucophage, Norvasc, Lantus,
     acetaminophen, aciclovir, albuterol, alendronate, allopurinol, amiodarone, amitriptyline,
     amlodipine, amoxicillin, anastrozole, apixaban, aripiprazole, aspirin, atenolol, atorvastatin,
     azathioprine, azithromycin, baclofen, bendroflumethiazide, bisoprolol, budesonide, bumetanide,
     buprenorphine, candesartan, carvedilol, cefalexin, cetirizine, ciprofloxacin, citalopram,
     clarithromycin, clopidogrel, clozapine, co-amoxiclav, co-codamol, codeine, colchicine,
     dabigatran, dapagliflozin, dexamethasone, diclofenac, digoxin, diltiazem, donepezil, doxazosin,
     doxycycline, duloxetine, edoxaban, empagliflozin, enalapril, enoxaparin, escitalopram,
     esomeprazole, ezetimibe, famotidine, ferrous sulfate, finasteride, flucloxacillin, fluoxetine,
     folic acid, furosemide, gliclazide, glipizide, haloperidol, hydrochlorothiazide,
     hydrocortisone, hydroxychloroquine, ibuprofen, indapamide, insulin glargine,
     isosorbide mononitrate, lactulose, lansoprazole, levodopa, levothyroxine, lisinopril, lithium,
     loperamide, loratadine, losartan, melatonin, memantine, mesalazine, metformin, methadone,
     methotrexate, metoclopramide, metoprolol, metronidazole, mirtazapine, montelukast, morphine,
     naproxen, nifedipine, nitrofurantoin, olanzapine, omeprazole, ondansetron, oxycodone,
     pantoprazole, paracetamol, paroxetine, perindopril, pravastatin, prednisolone, prednisone,
     propranolol, quetiapine, ramipril, risperidone, rivaroxaban, rosuvastatin, salbutamol, senna,
     sertraline, simvastatin, sitagliptin, spironolactone, sumatriptan, tamoxifen, tamsulosin,
     thiamine, tramadol, trazodone, trimethoprim, valsartan, venlafaxine, verapamil, warfarin,
     zolpidem, zopiclone]
