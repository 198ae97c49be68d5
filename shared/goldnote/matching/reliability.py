"""Chance-corrected agreement on categories. Each is None where its definition divides by zero.

They take how often each pattern of ratings occurred, so documents add up.
"""

from collections import Counter
from collections.abc import Mapping
from typing import TypeAlias

Patterns: TypeAlias = Mapping[tuple[str, ...], int]


def cohen_kappa(patterns: Patterns) -> float | None:
    """Each pattern is (the first rater's category, the second's)."""
    items = sum(patterns.values())
    first: Counter[str] = Counter()
    second: Counter[str] = Counter()
    for (a, b), count in patterns.items():
        first[a] += count
        second[b] += count
    agreed = sum(count for (a, b), count in patterns.items() if a == b)
    chance = sum(count * second[category] for category, count in first.items())
    return (agreed * items - chance) / (items**2 - chance) if chance != items**2 else None


def fleiss_kappa(patterns: Patterns) -> float | None:
    """Defined only if every item has the same number of ratings."""
    if len({len(pattern) for pattern in patterns}) != 1:
        return None
    agreed, totals = _coincidences(patterns)
    ratings, chance = totals.total(), sum(count**2 for count in totals.values())
    return (agreed * ratings - chance) / (ratings**2 - chance) if len(totals) > 1 else None


def krippendorff_alpha(patterns: Patterns) -> float | None:
    """For nominal categories. Items may have any number of ratings."""
    agreed, totals = _coincidences(patterns)
    if len(totals) < 2:
        return None
    ratings, chance = totals.total(), sum(count**2 for count in totals.values())
    return 1 - (ratings - 1) * (ratings - agreed) / (ratings**2 - chance)


def _coincidences(patterns: Patterns) -> tuple[float, Counter[str]]:
    agreed = 0.0
    totals: Counter[str] = Counter()
    for pattern, count in patterns.items():
        if len(pattern) > 1 and count:
            for category, votes in Counter(pattern).items():
                agreed += count * votes * (votes - 1) / (len(pattern) - 1)
                totals[category] += count * votes
    return agreed, totals
