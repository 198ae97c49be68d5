"""Annotations piled on one place can pair in quadratically many ways, so the pile is limited."""

from collections.abc import Iterator
from contextlib import contextmanager

from goldnote import limits
from goldnote.errors import TooLarge


def check_candidates(count: int) -> None:
    if count > limits.CANDIDATE_PAIRS:
        raise TooLarge(
            "Too many annotations lie on the same text: two layers could pair in over "
            f"{limits.CANDIDATE_PAIRS:,} ways. Delete the duplicates, or leave the document out."
        )


@contextmanager
def naming(document: str) -> Iterator[None]:
    """Say which document of a corpus was refused."""
    try:
        yield
    except TooLarge as error:
        raise TooLarge(f"{document}: {error.message}") from error
