"""Fuse the evidence for each candidate into one score."""

import numpy as np

from goldnote_ontology.index.columns import Floats

# Rounded from a softmax fit on the training part of the NCBI Disease corpus. That corpus has next
# to no acronym that its document leaves undefined, so `initials` and `short` are set by judgement.
WEIGHTS = {
    "cosine": 2.0,
    "best_cosine": 5.0,
    "best_fitted": 6.0,
    "meant": 1.5,
    "best_meant": 1.5,
    "covered": 6.0,
    "both": 0.5,
    "stray": -0.9,
    "preferred": 1.5,
    "forms": 1.1,
    "initials": 10.0,
    "short": 1.0,
    "part": 1.3,
    "used": 1.8,
    "near": 4.7,
}
EXACT = 0.9
_MIDDLE, _WIDTH = 15.5, 4.0


def score(signs: dict[str, Floats]) -> Floats:
    """From 0 to 1, in bands: confirmed above 0.98, exact above 0.9, and 0 for no match."""
    total = sum(weight * signs[name].astype(np.float64) for name, weight in WEIGHTS.items())
    likely = 1 / (1 + np.exp((_MIDDLE - total) / _WIDTH))
    # To an encoder, one unknown string looks much like another.
    bar = np.where(signs["real"], 0.55, 0.72)
    plausible = (signs["cosine"] + signs["both"] >= bar) | (
        signs["initials"] + signs["short"] + signs["part"] + signs["near"] > 0
    )
    scores: Floats = np.select(
        [signs["confirmed"] > 0, signs["exact"] > 0, plausible],
        [
            0.98 + 0.019 * signs["confirmed"] + 0.001 * likely,
            EXACT + 0.01 * (signs["exact"] - 1) + 0.07 * likely,
            EXACT * likely,
        ],
    )
    return scores
