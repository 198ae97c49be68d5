"""A note in, its findings out as FHIR."""
