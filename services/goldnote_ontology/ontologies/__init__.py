"""Ontologies, their versions, and the job that loads one."""
