from pathlib import Path

import pytest

from tests.support.stack import unique

TERMS = Path(__file__).with_name("terms.tsv")
RELEASE = Path(__file__).with_name("release.obo")


@pytest.fixture(scope="session")
def ontologies(stack):
    return stack.start("ontology").client.ontologies


@pytest.fixture(scope="session")
def terms(ontologies):
    """The name under which `terms.tsv` is loaded."""
    name = unique("terms")
    ontologies.load(name, TERMS)
    return name


@pytest.fixture(scope="session")
def tree(ontologies):
    """The name under which `release.obo` is loaded."""
    name = unique("tree")
    ontologies.load(name, RELEASE)
    return name


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
