import pytest
from hypothesis import HealthCheck, settings

from tests.support.stack import running

pytest_plugins = ["tests.web.fixtures"]

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def stack():
    """One installation for all tests. Call `stack.start("suggest", …)` for further services."""
    with running("gateway", "documents", GOLDNOTE_WORKER_NICE="0") as started:
        yield started


@pytest.fixture
def client(stack):
    """The administrator's client."""
    return stack.client


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed and (stack := getattr(item, "funcargs", {}).get("stack")):
        report.sections.append(("Services' errors", stack.logs(errors_only=True)[-6000:]))
    return report
