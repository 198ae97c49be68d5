"""Topics and phrases from which to build a taxonomy."""
