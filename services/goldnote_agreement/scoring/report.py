"""From the counts of many documents to an agreement report."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from goldnote.api.agreement import (
    Agreed,
    Agreement,
    AgreementQuery,
    Confusion,
    FacetAgreement,
    PairAgreement,
    Work,
)
from goldnote.matching import FACETS
from goldnote.matching.report import Measures, measures, pooled
from goldnote.matching.scores import f1, mean
from goldnote.matching.sheet import Key, Sheet
from goldnote.schema import Schema
from goldnote_agreement.scoring.ratings import Ratings


def report(
    sheet: Sheet, schema: Schema, query: AgreementQuery, kinds: dict[str, Sheet]
) -> Agreement:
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
        reliability=Ratings(schema).reliability(sheet, keys["rating"]),
        confusion=[
            Confusion(ours=key[1] or None, theirs=key[2] or None, count=sheet.totals[key][0])
            for key in keys["confusion"]
        ],
        annotators=[_work(sheet, key[1]) for key in keys["work"]],
    )


def _agreed(sheet: Sheet, pairs: Iterable[Sequence[Key]]) -> Agreed:
    counts = [pooled(sheet, keys) for keys in pairs]
    tp, fp, fn = (sum(each[n] for each in counts) for n in range(3))
    each = (f1(*three) for three in counts)
    return Agreed(f1=mean(each), iaa=f1(tp, fp, fn), matches=2 * tp, non_matches=fp + fn)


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
