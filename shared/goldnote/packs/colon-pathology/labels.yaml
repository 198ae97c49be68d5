# A lesion counts if it lies in the colon or rectum, or if no other organ can be meant.

adenoma:
  default: false
  cases:
    - &placed {type: Conventional_Adenoma, at: Colorectal, not_section: &asides "Clinical, Gross, Comment", value: true}
    - &unplaced {type: Conventional_Adenoma, not_at: Outside_Colon, not_section: *asides, value: true}
    - &favoured
      <<: *unplaced
      polarity: uncertain
      within: (favo(u|)r(s|ed|ing|)|most likely|probable) .. (adenoma|sessile), (adenoma|lesion|polyp) .. favo(u|)red
sessile_serrated:
  default: false
  cases:
    - {<<: *placed, type: Sessile_Serrated_Lesion}
    - {<<: *unplaced, type: Sessile_Serrated_Lesion}
    - {<<: *favoured, type: Sessile_Serrated_Lesion}
carcinoma:
  default: false
  cases:
    - {<<: *placed, type: Carcinoma}
    - {<<: *unplaced, type: Carcinoma}
colorectal_specimen:
  default: true
  cases:
    - &site {type: Colorectal, polarity: any, temporality: any, not_section: "Clinical, Comment", value: true}
    - {<<: *site, type: Outside_Colon, value: false}
