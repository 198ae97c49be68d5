"""Goldnote's ehr service."""
