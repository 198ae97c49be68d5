"""Projects that start from a pack."""
