"""Annotations piled on one place can pair in quadratically many ways, so the pile is limited."""

from goldnote import limits
from goldnote.errors import TooLarge


class Crowded(TooLarge):
    """Whoever scores a corpus names the document, leaves it out, and goes on."""


def check_candidates(count: int) -> None:
    if count > limits.CANDIDATE_PAIRS:
        raise Crowded(
            "Too many annotations lie on the same text: two layers could pair in over "
            f"{limits.CANDIDATE_PAIRS:,} ways. Delete the duplicates, or withdraw the document."
        )
