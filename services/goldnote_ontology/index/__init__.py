"""What is built from a terminology so that it can be searched. No network, no database."""
