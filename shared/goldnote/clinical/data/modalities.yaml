# Imaging modalities, with their DICOM codes.
terms:
  Radiography:
    code: dicom DX
    says: >-
      radiograph(s|y|ic|), x ray(s), xray(s), xr, cxr, kub, plain film(s), pa and lateral,
      ap and lateral, frontal and lateral, portable (ap|chest), (ap|pa|frontal) view
  Computed_Tomography: {code: dicom CT, says: "ct, cta, ctpa, hrct, cat scan, computed tomograph(y|ic)"}
  Magnetic_Resonance: {code: dicom MR, says: "mr, mri, mra, mrcp, magnetic resonance"}
  Ultrasound: {code: dicom US, says: "ultraso(und|nography), sonogra(m|phy|phic), us abdomen, usg, doppler"}
  Mammography: {code: dicom MG, says: "mammogra(m|ms|phy)"}
  Fluoroscopy: {code: dicom RF, says: "fluoroscop(y|ic), barium (enema|swallow)"}
  Positron_Emission_Tomography: {code: dicom PT, says: "pet, positron emission"}
  Nuclear_Medicine: {code: dicom NM, says: "scintigra(m|phy), spect, hida, bone scan"}
