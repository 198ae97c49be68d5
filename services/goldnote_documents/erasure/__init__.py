"""Erasing documents, patients and projects."""
