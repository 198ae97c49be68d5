"""Report sections, and learning them from a corpus."""
