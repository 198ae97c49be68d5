"""The error finder."""
