"""Assignments, splits and snapshots."""
