"""Colonoscopy quality indicators."""
