"""Unchangeable versions of the gold corpus."""
