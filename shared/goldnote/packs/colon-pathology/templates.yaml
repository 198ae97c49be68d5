# A list named for a term or group of the lexicon is made from it.
templates:
  - "{part?} {site #s}, {Polyp?}{(,|)} {taken}: {lesion located_at>s}."
  - "{part?} {site #s}, {taken}: {(Fragments of|Portions of|)} {lesion located_at>s}{(,|;)} {no} {worry located_at>s}."
  - "{part?} {Polyp}, {site #s}: {lesion located_at>s} with {({Low_Grade_Dysplasia located_at>s}|{High_Grade_Dysplasia located_at>s})}."
  - "{(-|)} {lesion}{(| x2|, two fragments|, completely excised)}{(.|)}"
  - "{(-|)} {no} {worry} {(or {worry}|)}."
  - "{(Sections show|There is|The appearances are those of|Consistent with)} {(a|)} {lesion}."
  - "{colorectal #s} mucosa with {({benign located_at>s}|{harmless located_at>s})}."
  - "{(Invasive|Moderately differentiated|Poorly differentiated|)} {malignant}{(, arising in a {adenoma}|)}."
  - "{part?} {site}, {taken}:"
  - "{(Received in formalin are two tan fragments measuring 0.3 cm|Entirely submitted in one cassette|Deeper levels were examined|The margin cannot be assessed|Electronically signed by the pathologist|Clinical correlation is advised)}."
lists:
  part: [A., B., C., "1.", "2.", "Part A:"]
  site: ["{colorectal}", "{colorectal}", "{colorectal}", "{outside}"]
  taken: ["{Biopsy}", "{Polypectomy}", "{specimen}"]
  lesion: ["{adenoma}", "{adenoma}", "{serrated}", "{harmless}", "{harmless}", "{benign}"]
  worry: ["{High_Grade_Dysplasia}", "{Dysplasia}", "{malignant}", "{Adenoma}"]
  no: [negative for, no evidence of, no, Negative for, No]
