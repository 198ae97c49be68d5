entities:
  - name: Prescription
    description: >-
      A drug that the patient takes now, from its name to the end of its directions. A morning and
      a different evening dose are two prescriptions on one span.
    attributes:
      - {name: DrugName, kind: text, description: The name as written.}
      - {name: DrugDose, kind: number, description: The amount taken each time.}
      - {name: DoseUnit, values: [mg, g, mcg, ml, units]}
      - name: Frequency
        values: ["1", "2", "3", "4", As_Required]
        description: Times a day.
      - {name: Directions, kind: text, description: "How to take it, as written."}
