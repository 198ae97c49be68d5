"""The check of a user's UMLS licence."""
