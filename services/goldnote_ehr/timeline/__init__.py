"""One patient's findings and devices over time."""
