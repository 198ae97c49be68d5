"""Goldnote as a Label Studio ML backend, and as an INCEpTION external recommender."""
