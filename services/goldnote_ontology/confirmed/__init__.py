"""The concepts that annotations carry: confirmed mappings, and codes that have gone."""
