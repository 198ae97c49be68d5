# A term's name is its entity type.

finding:
  terms:
    Wall_Thickening: (wall|mural|mucosal|fold) thickening, thickening, thickened, thick-walled
    Mass: mass(es), lesion(s), nodule(s), tumo(u|)r(s), hypodensit(y|ies), hemangioma(s)
    Polyp: {code: mesh D011127, says: "polyp(s), polypoid lesion(s)"}
    Cancer: {code: mesh D009369, says: "cancer, (adeno|cholangio|)carcinoma, malignancy, neoplasm(s), lymphoma"}
    Metastasis: {code: mesh D009362, says: "metastas(is|es), metastatic (disease|lesion(s)|deposit(s)), carcinomatosis"}
    Lymphadenopathy: {code: mesh D000072281, says: "(lymph|)adenopathy, enlarged (lymph|) node(s)"}
    Diverticulosis: {code: mesh D004240, says: "diverticulosis, diverticul(a|um|i|ae), diverticular disease"}
    Diverticulitis: {code: mesh D004238, says: diverticulitis}
    Colitis: {code: mesh D003092, says: "(pan|entero|procto|ulcerative |)colitis, proctitis, crohn('s|) disease, inflammatory bowel disease"}
    Inflammation:
      code: mesh D007249
      says: >-
        inflammation, inflammatory (change(s)|process|stranding), (fat|) stranding, enteritis, ileitis, gastritis,
        duodenitis, esophagitis, pancreatitis, cholecystitis, cholangitis, phlegmon
    Appendicitis: {code: mesh D001064, says: appendicitis}
    Obstruction: obstruction, ileus, transition point
    Dilation: dilat(at|)ion, dilated, disten(s|t)ion, distended, megacolon
    Stricture: stricture(s), stenosis, narrowing
    Volvulus: volvulus, intussusception, malrotation
    Perforation: perforat(ion|ed), free (intraperitoneal|) (air|gas), pneumoperitoneum, extraluminal (air|gas)
    Abscess: {code: mesh D000038, says: "abscess(es), (fluid|) collection(s)"}
    Fistula: {code: mesh D005402, says: "fistula(s|e|), sinus tract"}
    Bleeding: {code: mesh D006470, says: "bleed(ing|), hemorrhage, hematoma, extravasation"}
    Ischemia: {code: mesh D007511, says: "ischemia, pneumatosis, infarct(ion|s|)"}
    Hernia: {code: mesh D006547, says: (hiatal|hiatus|inguinal|umbilical|ventral|incisional|) hernia(s)}
    Stone: {code: mesh D002137, says: "(gall|)stone(s), calcul(us|i), cholelithiasis, choledocholithiasis, appendicolith, nephrolithiasis"}
    Cyst: {code: mesh D003560, says: "(pseudo|)cyst(s), cystic lesion(s)"}
    Ascites: {code: mesh D001201, says: "ascites, free (pelvic|intraperitoneal|) fluid"}
    Liver_Disease: cirrho(sis|tic), steatosis, fatty (liver|infiltration|change), hepatomegaly, portal hypertension, varices

site:
  terms:
    Esophagus: {code: mesh D004947, says: "esophag(us|eal), gastroesophageal junction"}
    Stomach: {code: mesh D013270, says: "stomach, gastric, antrum, pylorus"}
    Duodenum: {code: mesh D004386, says: duoden(um|al)}
    Small_Bowel: {code: mesh D007421, says: "small (bowel|intestine), jejun(um|al), (terminal|) ileum, ileal"}
    Appendix: {code: mesh D001065, says: "appendix, (peri|)appendiceal"}
    Cecum: {code: mesh D002432, says: "cecum, cecal, ileocecal valve"}
    Ascending_Colon: {code: mesh D044682, says: "(ascending|right) colon, hepatic flexure"}
    Transverse_Colon: {code: mesh D044684, says: transverse colon}
    Descending_Colon: {code: mesh D044683, says: "(descending|left) colon, splenic flexure, [descending] and sigmoid"}
    Sigmoid_Colon: {code: mesh D012809, says: (recto|)sigmoid (colon|)}
    Rectum: {code: mesh D012007, says: "rectum, (peri|ano|)rectal, anus, perianal"}
    Colon: {code: mesh D003106, says: "colon, (peri|)colonic, large (bowel|intestine)"}
    Liver: {code: mesh D008099, says: "liver, hepatic"}
    Biliary_Tract: {code: mesh D001659, says: "gallbladder, gall bladder, (common|) bile duct(s), common duct, biliary (tree|), cbd, pericholecystic"}
    Pancreas: {code: mesh D010179, says: "pancreas, (peri|)pancreatic"}
    Spleen: {code: mesh D013154, says: "spleen, splenic"}
    Peritoneum: {code: mesh D010537, says: "(retro|)peritone(um|al), mesenter(y|ic), oment(um|al)"}
    Other_Organ: >-
      kidney(s), renal, ureter(s|al|), adrenal(s) (gland(s)|), (urinary|) bladder, uter(us|ine), ovar(y|ies|ian), adnexa(l),
      prostate, aort(a|ic), lung(s), pulmonary, bowel, pelvi(s|c), bone(s), bony, osseous

other:
  terms:
    Prior_Surgery: >-
      (right |left |)(hemi|)colectomy, cholecystectomy, appendectomy, (sleeve|) gastrectomy, gastric bypass, hysterectomy,
      (anterior|) resection, splenectomy, nephrectomy, (nissen|) fundoplication, whipple (procedure|),
      anastomosis, (col|ile)ostomy, (postsurgical|postoperative) change(s), surgically absent
    Device: >-
      stent(s), drain(s), (nasogastric|gastrostomy|feeding|enteric|rectal) tube, (foley|pigtail|) catheter,
      (surgical|) clip(s), ivc filter, iud, tips shunt, mesh
    Stool_Burden: (retained|) stool (burden|), (residual|retained|) feces, constipation, fecal (loading|impaction|material)
    Endoscopy: colonoscopy, endoscopy, (flexible|) sigmoidoscopy, gastroscopy, egd, ercp, direct visuali(s|z)ation

plain:
  type: null
  terms:
    Abdomen: {code: mesh D000005, says: "abdomen, abdominal"}
    Idiom: mass effect, (rectal|oral) contrast
    Filler: the, a, an, of, and, or, in, with, no, not, is, are, normal, unremarkable, evidence, NUMBER
