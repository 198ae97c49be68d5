import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.stack import ROOT, running

pytest_plugins = ["tests.web.fixtures"]

# Two installations share the machine. Threads would only contend, and niced workers would starve.
os.environ |= {"GOLDNOTE_THREADS": "1", "OMP_NUM_THREADS": "1", "GOLDNOTE_WORKER_NICE": "0"}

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
    with running("gateway", "documents") as started:
        yield started


@pytest.fixture
def client(stack):
    """The administrator's client."""
    return stack.client


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A folder's tests share trained models, so one process runs them all."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.relative_to(ROOT / "tests").parts[0]))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed and (stack := getattr(item, "funcargs", {}).get("stack")):
        report.sections.append(("Services' errors", stack.logs(errors_only=True)[-6000:]))
    return report
