"""Goldnote's agreement service."""
