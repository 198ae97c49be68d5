"""From the counts of many documents to an agreement report."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean

from goldnote.api.agreement import (
    Agreed,
    Agreement,
    AgreementQuery,
    Confusion,
    FacetAgreement,
    PairAgreement,
    Reliability,
    Work,
)
from goldnote.matching import FACETS, reliability
from goldnote.matching.report import Measures, measures, pooled
from goldnote.matching.scores import f1
from goldnote.matching.sheet import Key, Sheet


def report(sheet: Sheet, query: AgreementQuery, kinds: dict[str, Sheet]) -> Agreement:
    found = measures(sheet)
    facets = _facets(sheet, found)
    keys: dict[str, list[Key]] = defaultdict(list)
    for key in sorted(sheet.totals):
        keys[key[0]].append(key)
    marked: dict[str, dict[str, int]] = defaultdict(dict)
    for key in keys["marked"]:
        marked[key[1]][key[2]] = sheet.totals[key][0]
    depth = sum(facet.startswith("level") for facet in facets)
    levels = [facets[f"level {level + 1}"] for level in range(depth)]
    return Agreement(
        **query.model_dump(include=set(AgreementQuery.model_fields)),
        **{facet: facets.get(facet, FacetAgreement()) for facet in FACETS},
        documents=sheet.size,
        levels=[*levels, facets["entities"]] if levels else [],
        kinds={kind: _entity_f1(part) for kind, part in sorted(kinds.items())},
        marked=marked,
        pairs=[_pair(sheet, found, key) for key in keys["pair"]],
        reliability=_reliability(sheet, keys["rating"]),
        confusion=[
            Confusion(ours=key[1] or None, theirs=key[2] or None, count=sheet.totals[key][0])
            for key in keys["confusion"]
        ],
        annotators=[_work(sheet, key[1]) for key in keys["work"]],
    )


def _mean(values: Iterable[float | None]) -> float | None:
    defined = [value for value in values if value is not None]
    return fmean(defined) if defined else None


def _agreed(sheet: Sheet, pairs: Iterable[Sequence[Key]]) -> Agreed:
    counts = [pooled(sheet, keys) for keys in pairs]
    tp, fp, fn = (sum(each[n] for each in counts) for n in range(3))
    mean = _mean(f1(*each) for each in counts)
    return Agreed(f1=mean, iaa=f1(tp, fp, fn), matches=2 * tp, non_matches=fp + fn)


def _entity_f1(sheet: Sheet) -> float | None:
    return _agreed(sheet, measures(sheet).get(("entities", None), {}).values()).f1


def _facets(sheet: Sheet, found: Measures) -> dict[str, FacetAgreement]:
    intervals = sheet.intervals({name: list(pairs.values()) for name, pairs in found.items()})
    agreed = {name: _agreed(sheet, pairs.values()) for name, pairs in found.items()}
    for name, interval in intervals.items():
        agreed[name].interval = interval
    facets = {f: FacetAgreement(**dict(each)) for (f, name), each in agreed.items() if name is None}
    for facet, kind in sorted((facet, name) for facet, name in agreed if name is not None):
        facets[facet].types[kind] = agreed[facet, kind]
    return facets


def _pair(sheet: Sheet, found: Measures, key: Key) -> PairAgreement:
    sides = key[1], key[2]
    keys = {facet: found.get((facet, None), {}).get(sides, []) for facet in FACETS}
    scores = {str(facet): f1(*pooled(sheet, keys[facet])) for facet in FACETS}
    return PairAgreement(sides=sides, documents=sheet.totals[key][0], f1=scores)


def _reliability(sheet: Sheet, keys: list[Key]) -> list[Reliability]:
    variables: dict[Key, list[Key]] = defaultdict(list)
    for key in keys:
        variables[key[1:3]].append(key)
    rows = []
    for (subject, name), ratings in variables.items():
        patterns: Counter[tuple[str, ...]] = Counter()
        by_pair: dict[tuple[str, str], Counter[tuple[str, ...]]] = defaultdict(Counter)
        for key in ratings:
            count = sheet.totals[key][0]
            patterns[key[4::2]] += count
            for (a, ours), (b, theirs) in combinations(zip(key[3::2], key[4::2], strict=True), 2):
                by_pair[a, b][ours, theirs] += count
        if not any(any(pattern) for pattern in patterns):
            continue
        unanimous = sum(count for pattern, count in patterns.items() if len(set(pattern)) == 1)
        row = {
            "subject": subject,
            "name": name,
            "items": patterns.total(),
            "observed": unanimous / patterns.total(),
            "cohen": _mean(map(reliability.cohen_kappa, by_pair.values())),
            "fleiss": reliability.fleiss_kappa(patterns),
            "alpha": reliability.krippendorff_alpha(patterns),
        }
        rows.append(Reliability.model_validate(row))
    return sorted(rows, key=lambda row: row.subject != "type")


def _work(sheet: Sheet, user: str) -> Work:
    documents, annotations, suggested = sheet.totals["work", user]
    timed, seconds, _ = sheet.totals.get(("time", user), (0, 0, 0))
    return Work(
        user=user,
        documents=documents,
        seconds_per_document=seconds / timed if timed else None,
        annotations=annotations,
        suggested=suggested / annotations if annotations else None,
    )
