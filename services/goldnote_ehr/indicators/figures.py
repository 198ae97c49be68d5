"""Where each procedure stands on each indicator, and the figures that follow."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from goldnote.api.ehr_indicators import Definition, Figure, IndicatorQuery, Standing
from goldnote.base import Data
from goldnote_ehr.indicators.facts import number
from goldnote_ehr.indicators.linking import Case
from goldnote_ehr.reading import knowledge

_Z = 1.959964


class Exclusion(Data):
    label: str
    value: str | bool
    reason: str


class Indicator(Definition):
    label: str
    in_pathology: bool = False
    from_age: int | None = None
    exclusions: tuple[Exclusion, ...] = ()


@cache
def indicators() -> dict[str, Indicator]:
    written = knowledge(__package__, "definitions.yaml")
    return {each["name"]: Indicator.model_validate(each) for each in written}


class Verdict(NamedTuple):
    standing: Standing
    reason: str | None = None
    minutes: float | None = None


def judge(case: Case, indicator: Indicator) -> Verdict:
    labels, age = case.procedure.labels, case.procedure.age
    if case.repeat:
        return Verdict("excluded", case.repeat)
    if indicator.from_age and (age is None or age < indicator.from_age):
        return Verdict(
            "excluded", "age not given" if age is None else f"under {indicator.from_age}"
        )
    for exclusion in indicator.exclusions:
        if labels.get(exclusion.label) == exclusion.value:
            return Verdict("excluded", exclusion.reason)
    if indicator.in_pathology:
        return Verdict(_detected(case, indicator.label))
    value = labels.get(indicator.label)
    if indicator.unit == "minutes" and (minutes := number(value)) is not None:
        return Verdict("yes" if minutes >= indicator.target else "no", minutes=minutes)
    return Verdict("yes" if value is True else "no" if value is False else "not_stated")


def _detected(case: Case, label: str) -> Standing:
    found = [report.labels.get(label) for report in case.pathology]
    if True in found:
        return "yes"
    if case.doubtful:
        return "doubtful"
    if found:
        return "not_stated" if None in found else "no"
    return "no" if case.procedure.labels.get("specimen_taken") is False else "pending"


def period_of(day: str, length: str) -> str:
    if not day or length == "year":
        return day[:4]
    return day[:7] if length == "month" else f"{day[:4]}-Q{(int(day[5:7]) + 2) // 3}"


def between(cases: Iterable[Case], query: IndicatorQuery) -> list[Case]:
    if not (query.date_from or query.date_to):
        return list(cases)
    first, last = query.date_from or "0", query.date_to or "a"
    return [case for case in cases if first <= case.procedure.date <= last]


def _figure(
    verdicts: Counter[Verdict], indicator: Indicator, endoscopist: str | None, period: str | None
) -> Figure:
    standings: Counter[str] = Counter()
    excluded: Counter[str] = Counter()
    for verdict, count in verdicts.items():
        standings[verdict.standing] += count
        if verdict.reason:
            excluded[verdict.reason] += count
    total = standings["yes"] + standings["no"]
    if indicator.unit == "minutes":
        times = [(v.minutes, n) for v, n in verdicts.items() if v.minutes is not None]
        numerator = round(sum(minutes * count for minutes, count in times), 6)
        low, high = _student(times, total)
    else:
        numerator = standings["yes"]
        low, high = _wilson(standings["yes"], total)
    value = numerator / total if total else None
    return Figure(
        indicator=indicator.name,
        endoscopist=endoscopist,
        period=period,
        numerator=numerator,
        denominator=total,
        value=value,
        low=low,
        high=high,
        met=None if value is None else value >= indicator.target,
        not_stated=standings["not_stated"],
        pending=standings["pending"],
        doubtful=standings["doubtful"],
        excluded=dict(excluded.most_common()),
    )


def figures(cases: Sequence[Case], period: str) -> list[Figure]:
    cells: dict[tuple[str, str], list[Case]] = defaultdict(list)
    for case in cases:
        cells[case.procedure.endoscopist, period_of(case.procedure.date, period)].append(case)
    found = []
    for indicator in indicators().values():
        tallies: dict[tuple[str | None, str | None], Counter[Verdict]] = defaultdict(Counter)
        tallies[None, None] = Counter()
        for (who, when), members in sorted(cells.items()):
            verdicts = Counter(judge(case, indicator) for case in members)
            for key in ((None, None), (who, None), (None, when), (who, when)):
                tallies[key].update(verdicts)
        order = sorted(tallies, key=lambda key: [(each is not None, each or "") for each in key])
        found += [_figure(tallies[key], indicator, *key) for key in order]
    return found


def _wilson(hits: int, total: int) -> tuple[float | None, float | None]:
    if not total:
        return None, None
    middle = (hits + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(hits * (total - hits) / total + _Z**2 / 4) / (total + _Z**2)
    return max(middle - half, 0), min(middle + half, 1)


def _student(times: list[tuple[float, int]], total: int) -> tuple[float | None, float | None]:
    if total < 2:
        return None, None
    from scipy.special import stdtrit

    mean = sum(minutes * count for minutes, count in times) / total
    variance = sum((minutes - mean) ** 2 * count for minutes, count in times) / (total - 1)
    half = float(stdtrit(total - 1, 0.975)) * math.sqrt(variance / total)
    return max(mean - half, 0), mean + half
