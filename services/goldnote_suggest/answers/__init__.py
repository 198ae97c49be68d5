"""Suggestions for texts and for documents."""
