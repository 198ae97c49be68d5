"""Layers, edits and history."""
