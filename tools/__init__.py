"""Building and packaging. Nothing here is installed."""
