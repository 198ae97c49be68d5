"""Blind rounds, their gate, and the review of the consensus set."""
