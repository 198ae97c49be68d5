import pytest

from goldnote.local.up import prepare_encoder
from tests.security.namespace import run_without_network


@pytest.fixture(autouse=True)
def installed(stack):
    prepare_encoder(stack.supervisor)


def test_the_main_job_needs_no_network_leaks_no_text_and_can_be_erased(tmp_path):
    result = run_without_network("tests.security.marked_job", tmp_path)
    assert result.returncode == 0, result.stdout


def test_schemathesis_finds_no_server_error(tmp_path):
    result = run_without_network("tests.security.fuzz", tmp_path)
    assert result.returncode == 0, result.stdout
