import pytest

from tests.support.stack import unique


@pytest.fixture(scope="session")
def started(stack):
    """The name of a trained project for a built-in pack, made once. Tests leave it unchanged."""
    stack.start("suggest")
    names = {}

    def project(pack):
        if pack not in names:
            names[pack] = unique()
            stack.cli("project", "create", names[pack], "--pack", pack)
            stack.client.models.suggest(names[pack], ["Ready?"])
        return names[pack]

    return project
