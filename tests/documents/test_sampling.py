"""Samples and filters in a project too large to read through."""

from collections import Counter

import pytest

from goldnote.api.documents import NewDocument
from tests.support.stack import unique

SIZE = 6000


@pytest.fixture(scope="module")
def large(stack):
    project = stack.client.projects.create(unique())
    new = (
        NewDocument(name=f"d{n}", text="a", metadata={"Ward": "AAAB"[n % 4], "shelf": n // 10})
        for n in range(SIZE)
    )
    stack.client.documents.add_many(project.name, new)
    yield project
    stack.client.projects.erase(project.name)


@pytest.fixture
def post(stack, large):
    def post(path, **body):
        response = stack.http.post(f"/v1/projects/{large.name}/{path}", json=body)
        return response.raise_for_status().json()

    return post


@pytest.fixture
def examined(stack, large):
    """The most documents that one query of the work has to look at."""
    db = stack.database("documents")

    def examined(work):
        db.command("profile", 2)
        try:
            work()
        finally:
            db.command("profile", 0)
        queries = {"command.find": "documents", "command.filter.project": large.id}
        most = max(row["docsExamined"] for row in db["system.profile"].find(queries))
        db["system.profile"].drop()
        return most

    return examined


def numbers(drawn):
    return [int(each["name"][1:]) for each in drawn]


def test_a_sample_is_seeded_and_spread_over_the_project(post):
    first, again, other = (numbers(post("sample", size=300, seed=seed)) for seed in (1, 1, 2))
    assert first == again
    assert len(set(first)) == 300 > 4 * len(set(first) & set(other))
    assert min(Counter(3 * n // SIZE for n in first).values()) > 70


def test_strata_are_in_proportion_whatever_the_case_of_their_field(post):
    drawn = numbers(post("sample", size=40, stratify=["ward"]))
    assert Counter(n % 4 == 3 for n in drawn) == {False: 30, True: 10}


def test_a_narrow_pool_is_drawn_whole_less_what_is_excluded(post, examined):
    shelf = post("sample", size=50, metadata={"shelf": 7})
    assert sorted(numbers(shelf)) == list(range(70, 80))
    rest = post("sample", size=50, metadata={"shelf": 7}, excluded=[shelf[0]["id"]])
    assert set(numbers(rest)) == set(numbers(shelf[1:]))
    assert examined(lambda: post("sample", size=5, metadata={"shelf": 7})) == 10


def test_a_sample_does_not_read_the_project(post, examined):
    assert examined(lambda: post("sample", size=20)) <= 1000


@pytest.mark.parametrize("where", [{"Ward": "A", "shelf": 599}, {"shelf": 599, "Ward": "A"}])
def test_two_filters_read_only_the_rarer_ones_documents(post, examined, where):
    assert len(post("search", metadata=where)["items"]) == 7
    assert examined(lambda: post("search", metadata=where)) == 10
    assert examined(lambda: post("search", metadata={"Ward": "A"}, status="gold")) == 0
