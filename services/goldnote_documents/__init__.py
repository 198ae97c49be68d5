"""Goldnote's documents service."""
