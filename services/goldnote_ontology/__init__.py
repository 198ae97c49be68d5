"""Goldnote's ontology service."""
