# A term's name is its entity type.

colorectal:
  terms:
    Colon: {code: mesh D003106, says: "colon, colonic, colorect(al|um), large (bowel|intestine|intestinal)"}
    Cecum: {code: mesh D002432, says: "cecum, cecal, appendiceal orifice"}
    Ileocecal_Valve: {code: mesh D007080, says: "(ileocecal|ileo cecal|ic) valve"}
    Ascending_Colon: {code: mesh D044682, says: ascending (colon|)}
    Hepatic_Flexure: hepatic flexure
    Transverse_Colon: {code: mesh D044684, says: transverse (colon|)}
    Splenic_Flexure: splenic flexure
    Descending_Colon: {code: mesh D044683, says: descending (colon|)}
    Sigmoid_Colon: {code: mesh D012809, says: sigmoid (colon|)}
    Rectosigmoid: (rectosigmoid|recto sigmoid) (colon|junction|)
    Rectum: {code: mesh D012007, says: "rectum, rectal"}
    Right_Colon: right colon
    Left_Colon: left colon

outside:
  terms:
    Esophagus: {code: mesh D004947, says: "esophag(us|eal), (gastroesophageal|gastro esophageal|ge) junction, gej"}
    Stomach: {code: mesh D013270, says: "stomach, gastric, antr(um|al), fundus, cardia, pylor(us|ic), incisura, oxyntic"}
    Duodenum: {code: mesh D004386, says: "duoden(um|al), ampulla(ry) (of vater|), periampullary, major papilla, d2"}
    Ileum: {code: mesh D007082, says: "(terminal|) ileum, ileal, jejun(um|al), small (bowel|intestine|intestinal)"}
    Appendix: {code: mesh D001065, says: appendix}
    Anus: {code: mesh D001003, says: "anus, anal (canal|), perianal"}
    Other_Organ: >-
      liver, hepatocellular, gallbladder, bile duct, pancrea(s|tic), lung, breast, (para|)thyroid, adrenal, pituitary,
      parotid, salivary, prostat(e|ic), kidney, renal, bladder, uterus, endometri(um|al), cervix, ovary, omentum, skin, bone

specimen:
  terms:
    Biopsy: biops(y|ies), bx
    Polypectomy: polypectom(y|ies), (cold|hot|) snare
    Mucosal_Resection: (endoscopic|) mucosal resection, emr, (endoscopic|) submucosal dissection
    Resection: resection, excision, (hemi|)colectomy, appendectomy, sigmoidectomy, proctectomy
    Polyp: polyp(s)

adenoma:
  terms:
    Tubular_Adenoma: {code: mesh D000236, says: "tubular adenoma(s|ta|), tubular adenomatous polyp(s), ta, adenoma(s) COMMA tubular"}
    Tubulovillous_Adenoma:
      code: mesh D000236
      says: (tubulovillous|tubulo villous|villotubular|villoglandular|tubular villous) (adenoma(s|ta|)|polyp(s)), tva
    Villous_Adenoma: {code: mesh D018253, says: villous adenoma(s|ta|)}
    Adenoma:
      code: mesh D000236
      says: adenoma(s|ta|), adenomatous (polyp(s)|change(s)|epithelium|mucosa|tissue|glands|features|), microadenoma(s)

serrated:
  terms:
    Sessile_Serrated_Lesion: >-
      (sessile serrated|serrated sessile) (lesion(s)|adenoma(s)|polyp(s)|),
      sessile serrated (lesion|adenoma|polyp)(s) (/|or) (sessile serrated|) (lesion|adenoma|polyp)(s),
      sessile serrated (lesion|polyp)(s) .. adenoma(s), ssl(s), ssa(s), ssp(s), ssa / p, ssld
    Traditional_Serrated_Adenoma: (traditional|) serrated adenoma(s), tsa
    Serrated_Polyp: serrated (polyp(s)|lesion(s))

harmless:
  terms:
    Hyperplastic_Polyp: hyperplastic (polyp(s)|change(s)|), metaplastic polyp(s)
    Inflammatory_Polyp: inflammatory (type|) (pseudo|)polyp(s), pseudopolyp(s)
    Juvenile_Polyp: (juvenile|retention) polyp(s)
    Hamartomatous_Polyp: (hamartomatous|peutz jeghers) polyp(s), hamartoma
    Prolapse_Polyp: (mucosal|) prolapse (type|) (polyp|change(s)|)
    Fundic_Gland_Polyp: fundic gland polyp(s)
    Lymphoid_Aggregate: lymphoid (aggregate(s)|follicle(s)|nodule(s)|hyperplasia|polyp)
    Lipoma: {code: mesh D008067, says: lipoma(s)}
    Leiomyoma: {code: mesh D007889, says: leiomyoma(s)}
    Granulation_Tissue: granulation tissue
    Mucosal_Fold: mucosal (fold(s)|tag(s)|excrescence), polypoid (fold|mucosa)
    Neural_Lesion: ganglioneuroma, perineurioma, schwann cell hamartoma, granular cell tumo(u|)r, neurofibroma

benign:
  terms:
    Normal_Mucosa: >-
      (normal|unremarkable) (mucosa|), no (significant|specific|) (diagnostic|pathologic(al|)|histologic(al|)|histopathologic|)
      (abnormalit(y|ies)|alteration(s)|change(s))
    Low_Grade_Dysplasia: (low grade|mild|moderate) (glandular|epithelial|) dysplasia, lgd
    High_Grade_Dysplasia: (high grade|severe) (glandular|epithelial|) dysplasia, hgd, carcinoma in situ
    Dysplasia: (cytologic(al|)|) dysplasia, dysplastic, atypia
    Colitis: {code: mesh D003092, says: "(ulcerative|ischemic|) colitis, proctitis, cryptitis, crypt abscess(es), crohn('s|) disease"}
    Microscopic_Colitis: {code: mesh D046728, says: (microscopic|lymphocytic|collagenous) colitis}
    Inflammation: inflammation, gastritis, duodenitis, ileitis, esophagitis, granuloma(s|ta|)
    Ulcer: ulcer(s), ulceration, erosion(s)
    Melanosis: (pseudo|)melanosis (coli|)
    Metaplasia: (intestinal|) metaplasia, barrett('s|)

malignant:
  terms:
    Adenocarcinoma: {code: mesh D000230, says: "(mucinous|intramucosal|) adenocarcinoma(s), adenoca"}
    Squamous_Carcinoma: {code: mesh D002294, says: squamous (cell|) carcinoma}
    Other_Carcinoma: (signet ring cell|medullary|small cell|) carcinoma(s)
    Neuroendocrine_Tumor: {code: mesh D018358, says: "neuroendocrine (tumo(u|)r|neoplasm), carcinoid (tumo(u|)r|)"}
    Lymphoma: {code: mesh D008223, says: (mantle cell|malt|follicular|b cell|) lymphoma}
    Stromal_Tumor: {code: mesh D046152, says: "(gastrointestinal|) stromal tumo(u|)r, gist"}
    Malignancy: malignancy, cancer, melanoma, sarcoma

# Phrases that hold a term's word but are no entity.
plain:
  type: null
  terms:
    Idiom: >-
      (colonic|gastric|intestinal) type, (non|not) adenomatous, adenomatous appearing, nonadenomatous, (familial|) adenomatous polyposis,
      (pleomorphic|follicular) adenoma, rectal bleeding, (colon|colorectal) cancer screening, rectal ampulla
    Filler: the, a, an, of, and, or, in, with, for, no, not, negative, fragment(s), mucosa, tissue, benign, NUMBER
