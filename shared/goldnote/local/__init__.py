"""Running a whole installation on one machine."""
