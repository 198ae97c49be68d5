import pytest

from goldnote.errors import Conflict, Forbidden, Invalid, NotFound
from tests.support.stack import eventually, unique


@pytest.fixture
def name(ontologies, file):
    name = unique("ontology")
    ontologies.load(name, file("one.tsv", "Fever\tOLD1\nCough\tC2\n"))
    return name


@pytest.fixture
def large(file):
    """Its embeddings take far longer to build than any test waits."""
    words = "slowly worsening disorder of an organ "
    return file(
        "large.tsv", "Fever\tNEW1\n" + "".join(f"{words}{n}\tC{n}\n" for n in range(60_000))
    )


def ask(stack, name):
    return stack.http.post(f"/v1/ontologies/{name}/map", json={"mentions": [{"text": "feverr"}]})


def cancel(stack, job):
    address = f"/v1/jobs/ontology/{job.id}"
    stack.http.delete(address)
    eventually(lambda: stack.http.get(address).json()["status"] == "cancelled")


def stored(stack):
    return stack.database("ontology")["blobs.files"].count_documents({})


def test_a_new_release_loads_beside_the_old(ontologies, name, file):
    ontologies.load(name, file("two.tsv", "Fever\tNEW1\nCough\tC2\n"), version="2027AA")
    assert [each.version for each in ontologies.versions(name)] == ["2027AA", "1"]
    assert ontologies.map(name, ["fever"])[0][0].code == "NEW1"
    assert ontologies.map(name, ["fever"], version="1")[0][0].code == "OLD1"
    with pytest.raises(Conflict, match="already has a version"):
        ontologies.load(name, file("two.tsv", "Fever\tX1\n"), version="2027AA")
    with pytest.raises(Conflict, match="is serving"):
        ontologies.delete(name, "2027AA")
    ontologies.change(name, version="1")
    ontologies.delete(name, "2027AA")
    assert ontologies.map(name, ["fever"])[0][0].code == "OLD1"


def test_a_failed_or_cancelled_load_leaves_the_old_version(stack, ontologies, name, file, large):
    before = stored(stack)
    with pytest.raises(Invalid, match="line 3"):
        ontologies.load(name, file("bad.tsv", "Fever\tNEW1\nCough\tC2\nRash\n"))
    job = ontologies.start_load(name, large)
    with pytest.raises(Conflict, match="still loading"):
        ontologies.start_load(name, file("other.tsv", "Fever\tX1\n"))
    eventually(lambda: ontologies.get(name).loading.status == "spelling")
    assert ask(stack, name).json()["results"][0][0]["code"] == "OLD1"
    cancel(stack, job)
    assert [each.version for each in ontologies.versions(name)] == ["1"]
    assert ask(stack, name).json()["results"][0][0]["code"] == "OLD1"
    assert stored(stack) == before


def test_an_index_that_is_building_says_so(stack, ontologies, file, large):
    first, second = unique("first"), unique("second")
    building = ontologies.start_load(first, large)
    waiting = ontologies.start_load(second, file("one.tsv", "Fever\tC1\n"))
    early = ask(stack, second)
    assert (early.status_code, early.headers["retry-after"]) == (503, "1")
    answer = eventually(
        lambda: ask(stack, first).json().get("results") and ask(stack, first).json()
    )
    assert (answer["results"][0][0]["code"], answer["meaning"]) == ("NEW1", False)
    cancel(stack, waiting)
    cancel(stack, building)
    eventually(lambda: not {first, second} & {each.name for each in ontologies.all()})


def test_deleting_leaves_nothing(stack, ontologies, file):
    before, name = stored(stack), unique("ontology")
    ontologies.load(name, file("folder/one.tsv", "Fever\tC1\n").parent)
    assert ask(stack, name).json()["meaning"]
    ontologies.delete(name)
    with pytest.raises(NotFound):
        ontologies.map(name, ["fever"])
    assert stored(stack) == before


def test_who_may_load_and_change(stack, name, file):
    user, path, own = stack.user(), file("one.tsv", "Fever\tC1\n"), unique("own")
    assert user.ontologies.map(name, ["fever"])[0]
    with pytest.raises(Forbidden):
        user.ontologies.load(own, path)
    project = stack.client.projects.create(unique()).name
    stack.client.projects.set_member(project, user.username, "manager")
    user.ontologies.load(own, path)
    assert user.ontologies.change(own, description="Ours").editable
    for act in (lambda: user.ontologies.load(name, path), lambda: user.ontologies.delete(name)):
        with pytest.raises(Forbidden):
            act()
    with pytest.raises(Invalid, match="letters, digits"):
        user.ontologies.load("two words", path)
