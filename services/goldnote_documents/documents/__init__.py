"""Documents and their metadata."""
