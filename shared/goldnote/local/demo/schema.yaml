entities:
  - name: Problem
    abstract: true
    binding: {ontology: demo-terms}
  - name: Diagnosis
    parent: Problem
    description: >-
      A named condition. Mark the name alone: words such as *probable* set its certainty.
    attributes:
      - {name: Certainty, values: [Confirmed, Probable, Excluded]}
  - name: Seizure
    parent: Problem
    description: A kind of epileptic seizure. One that is denied is marked too, as **Absent**.
    attributes:
      - &status {name: Status, values: [Present, Absent]}
  - name: Symptom
    parent: Problem
    description: Anything else that the patient feels or others see, side effects included.
    attributes: [*status]
  - name: Frequency
    description: How often a seizure or symptom happens. Leave out *about* and *roughly*.
    attributes:
      - {name: Count, kind: number}
      - {name: Per, values: [Day, Week, Month, Year]}
  - name: Prescription
    description: One drug with its dose, from its name to how often it is taken.
    binding: {ontology: demo-terms}
    attributes:
      - {name: DrugName, kind: text}
      - {name: Dose, kind: number}
      - {name: Unit, values: [mg, g]}
      - {name: TimesADay, values: ["1", "2", "3", "4"]}
  - name: Investigation
    description: A test that was done or asked for. Join it to what it found with *shows*.
    binding: {ontology: demo-terms}
    attributes:
      - {name: Result, values: [Normal, Abnormal, Awaited]}
  - name: Finding
    description: An abnormality that a test found, with its side and site.
relations:
  - name: occurs
    description: From a seizure or symptom to how often it happens.
    ends: [{sources: [Seizure, Symptom], targets: [Frequency]}]
  - name: shows
    description: From a test to what it found.
    ends: [{sources: [Investigation], targets: [Finding]}]
  - name: side_effect_of
    description: From a symptom to the drug that the letter blames for it.
    ends: [{sources: [Symptom], targets: [Prescription]}]
sections:
  - {name: Summary, description: The lists of diagnoses and drugs at the top.}
  - {name: History, description: What has happened since the last visit.}
  - {name: Plan, description: What will be done next.}
labels:
  - {name: Follow-up, values: [Review, Discharged], description: Whether the clinic keeps the patient.}
