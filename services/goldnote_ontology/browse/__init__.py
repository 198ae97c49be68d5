"""Search, look-up, subsets and tagging."""
