"""A model's work on a whole project: annotating it, and choosing the next document."""
