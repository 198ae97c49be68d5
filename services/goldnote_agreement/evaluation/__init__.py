"""Any system or person, scored against gold."""
