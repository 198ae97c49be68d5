"""Polarity, temporality and experiencer for any span."""
