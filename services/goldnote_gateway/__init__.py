"""Goldnote's gateway service."""
