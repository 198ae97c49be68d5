"""What people did with suggestions, and what is learned from it at once."""
