"""Reading notes from a FHIR server."""
