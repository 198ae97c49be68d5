"""Where notes come from, and which projects they go to."""
