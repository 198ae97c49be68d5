import pytest

from tests.agreement.studies import Study, hire


@pytest.fixture(scope="session")
def people(stack):
    return hire(stack.start("agreement"))


@pytest.fixture
def study(stack, people):
    return Study(stack, people)
