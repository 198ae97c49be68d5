"""Search by words and by graph pattern."""
