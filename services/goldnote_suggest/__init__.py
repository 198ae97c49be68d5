"""Goldnote's suggest service."""
