# A list named for a term or group of the lexicon is made from it.
templates:
  - "{(There is|There are|Again seen is|)} {degree?} {finding located_at>s} {(in|of|involving|within|adjacent to)} the {site #s}."
  - "{degree?} {site #s} {finding located_at>s}{(.| without {finding}.|, unchanged.)}"
  - "{(No|There is no|No evidence of|Negative for)} {finding}{(, {finding}|)} {(or {finding}|)} {(is seen|)}."
  - "The {site}{(, {site}|)} and {site} {(are|appear)} {(normal|unremarkable|within normal limits)}."
  - "The {site #s} {(shows|contains|demonstrates)} {(a|)} {degree?} {finding located_at>s}."
  - "{(Findings are|This is|Appearances are)} {(consistent with|concerning for|suggestive of)} {finding}."
  - "{(Underlying|)} {finding} cannot be excluded{(, and {Endoscopy} is advised|)}."
  - "{(Status post|Prior|Changes of)} {Prior_Surgery}."
  - "{({Device located_at>s}|{Stool_Burden located_at>s})} {(is seen|is present|lies)} in the {site #s}."
  - "{(Axial images were obtained with intravenous contrast|No acute abnormality|The study is limited by motion|Clinical correlation is suggested|Degenerative changes are present)}."
lists:
  degree: [mild, moderate, severe, small, large, diffuse, focal, acute, scattered, 2 cm, circumferential]
