"""Fuse the evidence for each candidate into one score."""

import numpy as np

from goldnote_ontology.index.columns import Floats

WEIGHTS = {
    "cosine": 4.5,
    "best_cosine": 5.0,
    "meant": 3.0,
    "both": 2.5,
    "anywhere": 2.0,
    "stray": -1.5,
    "preferred": 0.8,
    "synonyms": 0.25,
    "forms": 0.4,
    "initials": 8.0,
    "short": 2.0,
    "part": 1.0,
    "used": 0.5,
    "near": 3.0,
}
_MIDDLE, _WIDTH = 12.0, 3.0


def score(signs: dict[str, Floats]) -> Floats:
    """From 0 to 1, in bands: confirmed above 0.98, exact above 0.9, and 0 for no match."""
    total = sum(weight * signs[name].astype(np.float64) for name, weight in WEIGHTS.items())
    likely = 1 / (1 + np.exp((_MIDDLE - total) / _WIDTH))
    plausible = (signs["cosine"] + signs["both"] >= 0.6) | (
        signs["initials"] + signs["short"] + signs["part"] + signs["near"] > 0
    )
    scores: Floats = np.select(
        [signs["confirmed"] > 0, signs["exact"] > 0, plausible],
        [
            0.98 + 0.019 * signs["confirmed"] + 0.001 * likely,
            0.9 + 0.01 * (signs["exact"] - 1) + 0.07 * likely,
            0.9 * likely,
        ],
    )
    return scores
