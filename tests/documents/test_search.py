import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from goldnote.api.documents import NewDocument, Selection
from goldnote.api.documents_search import Search
from goldnote.graph import Graph
from goldnote.kit.runtime import Runtime
from goldnote.kit.settings import Settings
from goldnote_documents.documents import periods
from goldnote_documents.search.backlog import DOCUMENTS
from goldnote_documents.search.segments import Segments
from tests.support.stack import eventually

TEXTS = {
    "a": "Mild effusion at the left base. Takes lamotrigine.",
    "b": "The base is clear; LEFT effusion. Takes valproate, not lamotrigine.",
    "c": "😷 Me\u0301nie\u0300re’s disease. Chest X-ray.",
    "d": "Ménière’s again, no effusions.",
}
CASES = [
    ({"words": "effusion LEFT"}, "ab"),
    ({"words": '"left base"'}, "a"),
    ({"words": "meniere"}, "cd"),
    ({"words": "x-ray"}, "c"),
    ({"words": "fusion"}, ""),
    ({"words": "effusion", "metadata": {"kind": "B"}}, "b"),
    ({"pattern": {"type": "Finding"}}, "ab"),
    ({"pattern": {"type": "Symptom"}}, "b"),
    ({"pattern": {"type": "drug", "attributes": {"drugname": "Lamotrigine"}}}, "a"),
    ({"pattern": {"concept": "d010996"}}, "a"),
    ({"pattern": {"relations": [{"type": "located_at", "target": {"text": "base"}}]}}, "a"),
    ({"pattern": {"type": "Symptom", "relations": [{"target": {"text": "left"}}]}}, "b"),
    ({"pattern": {"type": "Anatomy", "relations": [{"type": "located_at"}]}}, ""),
    ({"pattern": {"type": "Finding"}, "words": "valproate", "owner": "gold"}, "b"),
    ({"labels": {"urgent": True}}, "a"),
    ({"flagged": True}, "b"),
]


def fill(study):
    ids = {name: study.add(text, name, kind=name) for name, text in TEXTS.items()}
    for name, type, site, drug in (
        ("a", "Finding", "left base", "lamotrigine"),
        ("b", "Symptom", "LEFT", "valproate"),
    ):
        text, first = TEXTS[name], name == "a"
        study.put(
            ids[name],
            study.entity("e1", type, "effusion", text, concepts=[{"code": "D010996"}] * first),
            study.entity("e2", "Anatomy", site, text, flagged=not first),
            study.entity("e3", "Drug", drug, text, attributes={"DrugName": drug}),
            study.entity("e4", "Anatomy", "base", text, attributes={"DrugName": "lamotrigine"}),
            put={
                "relations": [{"id": "r", "type": "located_at", "source": "e1", "target": "e2"}],
                "labels": {"urgent": first},
            },
            owner="gold",
        )
    return ids


def index(stack, study, start=0):
    """Add enough documents and layers for the index to take them all in."""
    new = [NewDocument(name=f"z{n}", text=f"Filler {n}") for n in range(start, start + DOCUMENTS)]
    added = study.client.documents.add_many(study.name, new)
    study.client.layers.write(study.name, {each.id: Graph() for each in added})
    backlog = stack.database("documents")["backlog"]
    eventually(lambda: not backlog.find_one({"project": study.id}))


def test_words_and_patterns_find_the_same_before_and_after_indexing(stack, study):
    ids = fill(study)
    for _ in range(2):
        for search, names in CASES:
            assert study.search(**search) == [ids[name] for name in names], search
        index(stack, study)
    [hit] = study.call("POST", "/search", {"words": "Ménière disease"})["items"]
    assert [match["span"] for match in hit["matches"]] == [[2, 11], [14, 21]]
    study.put(ids["a"], delete=["e3"], owner="gold")
    study.put(ids["d"], study.entity("e", "Drug", "again", TEXTS["d"]))
    assert study.search(pattern={"type": "Drug"}) == [ids["b"], ids["d"]]
    study.client.documents.erase(study.name, Selection(names=["b"]))
    assert study.search(words="effusion") == [ids["a"]]
    assert not stack.database("documents")["segments"].find_one({"project": study.id, "seqs": 2})
    pages = study.client.documents.search(study.name, Search(words="filler", limit=30))
    assert [hit.name for hit in pages] == [f"z{n}" for n in range(DOCUMENTS)]


@pytest.mark.parametrize("reverse", [False, True])
def test_a_filter_skips_ahead_through_a_common_word(study, reverse):
    chosen = [*range(60, 290), 420, 499]
    new = [NewDocument(name=str(n), text="Seen", metadata={"in": n in chosen}) for n in range(500)]
    study.client.documents.add_many(study.name, new)
    search = Search(words="seen", metadata={"in": True}, limit=20, reverse=reverse)
    found = [int(hit.name) for hit in study.client.documents.search(study.name, search)]
    assert found == sorted(chosen, reverse=reverse)


def test_small_segments_are_merged_with_nothing_lost(stack, study):
    async def index_one_by_one():
        settings = stack.supervisor.environment
        names = ("secret", "mongo_url", "redis_url")
        runtime = Runtime(
            "documents", Settings(**{n: settings[f"GOLDNOTE_{n.upper()}"] for n in names})
        )
        segments, documents = runtime.part(Segments), []
        for number in range(8):
            documents.append(study.add(f"Seen on day{number}"))
            await segments.extend(study.id, "texts")
        await segments.merge(study.id, "texts")
        await runtime.close()
        return documents

    with ThreadPoolExecutor(1) as thread:
        documents = thread.submit(asyncio.run, index_one_by_one()).result()
    assert stack.database("documents")["segments"].count_documents({"project": study.id}) == 1
    assert (study.search(words="seen"), study.search(words="day3")) == (documents, documents[3:4])


def test_the_list_filters_and_pages_both_ways(study):
    dates = {"c": "2023-12-31", "a2": "1 March 2024", "a1": "2024-03-31T23:30:00", "b": "2024"}
    c, a2, a1, b = (study.add(name=name, date=day, patient="P1") for name, day in dates.items())
    study.put(a2, finish=True, owner="gold")
    study.put(a1)
    assert study.search(date_from="2024") == [a2, a1, b]
    assert study.search(date_from="2023-12-31", date_to="2024-03-30") == [c, a2]
    assert study.search(date_from="2024-03", date_to="2024-03") == [a2, a1]
    assert study.search(date_from="2025", date_to="2020") == []
    assert study.search(metadata={"Patient": ["p1", "p2"]}, status="open") == [a1]
    assert study.search(unfinished_by="gold") == [c, a1, b]
    assert study.search(after=a2, limit=1) == [a1]
    assert study.search(before=a1) == [a2, c]
    named = study.client.documents.search(study.name, Search(name="a", limit=1))
    assert [hit.id for hit in named] == [a1, a2]
    counts = {"untouched": 2, "open": 1, "finished": 0, "gold": 1}
    assert study.call("GET", "/progress") == {"documents": 4, "statuses": counts}


def test_counts_hold_when_their_changes_are_folded(stack, study):
    documents = [study.add() for _ in range(25)]
    study.client.documents.withdraw(study.name, Selection(ids=documents[:2]))
    tallies = stack.database("documents")["tallies"]
    eventually(lambda: tallies.count_documents({"project": study.id}) < 10)
    assert study.call("GET", "/progress")["documents"] == len(study.search()) == 23


@pytest.mark.parametrize("search", [{"words": "?!"}, {"cursor": "x"}, {"date_to": "soon"}])
def test_a_search_that_makes_no_sense_is_refused(study, search):
    assert study.send("POST", "/search", search).status_code == 422


@given(st.dates(date(1950, 1, 1), date(2200, 1, 1)), st.integers(0, 9000), st.integers(-50, 9050))
def test_periods_cover_exactly_the_days_of_a_range(first, days, offset):
    tags = set(periods.tags_between(str(first), str(first + timedelta(days))))
    assert len(tags) < 200, "MongoDB merges at most 200 ranges of an index in order"
    for day in (offset, -1, 0, days, days + 1):
        assert tags.isdisjoint(periods.tags_of(str(first + timedelta(day)))) != (0 <= day <= days)
