"""Versions of the schema and guidelines."""
