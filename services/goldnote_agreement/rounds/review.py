"""The review of a consensus set. Its sample is computed from the verdicts, so none is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from goldnote.api.agreement_rounds import Review
from goldnote_agreement.rounds.repository import Placement


@dataclass
class Sample:
    documents: set[str]
    review: Review


def sample(placements: Sequence[Placement], share: float) -> Sample:
    """`placements` are one round's, in order of rank."""
    consensus = [each for each in placements if each.route == "consensus"]
    verdicts = [each.verdict.passed for each in consensus if each.verdict]
    # Rounded first, since 0.1 × 30 is a little over 3 in floating point.
    size = ceil(round(share * len(consensus), 9)) * (1 + verdicts.count(False))
    drawn = [each for n, each in enumerate(consensus) if n < size or each.verdict]
    review = Review(
        consensus=len(consensus),
        sample=len(drawn),
        passed=verdicts.count(True),
        failed=verdicts.count(False),
        complete=len(verdicts) == len(drawn),
    )
    return Sample({each.document for each in drawn}, review)
