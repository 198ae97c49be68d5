"""Model versions: what is stored, what serves, and moving them between installations."""
