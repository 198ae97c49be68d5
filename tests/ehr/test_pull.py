import json

import pytest

from goldnote.errors import Forbidden, GoldnoteError
from tests.ehr.fhir_server import fhir_server, file_host
from tests.ehr.messages import diagnostic_report, document_reference
from tests.support.stack import eventually


@pytest.fixture
def server():
    with fhir_server() as started:
        yield started


@pytest.fixture
def elsewhere():
    with file_host() as started:
        yield started


@pytest.fixture
def connect(feed, ehr, server):
    def make(**settings):
        settings = {"url": f"{server.url}/r4", "client_id": "goldnote", **settings}
        made = feed("fhir", server={"algorithm": "ES384", **settings})
        server.jwks = ehr.connector(made.name).jwks
        return made

    return make


def at_url(id, url):
    return document_reference(id, content=[{"attachment": {"url": url}}])


def fill(server):
    """Thirty reports: some inline, some in a Binary, and ten that come in both forms."""
    texts = [f"Report {number} 😷." for number in range(30)]
    for number, text in enumerate(texts):
        if number % 10 == 5:
            server.files[f"/r4/Binary/{number}"] = text.encode(), "text/plain"
            server.put(at_url(f"d{number}", f"Binary/{number}"))
        elif number < 25:
            server.put(document_reference(f"d{number}", text))
        if number >= 15:
            server.put(diagnostic_report(f"r{number}", text))
    return sorted(texts)


@pytest.mark.parametrize(("method", "algorithm"), [("search", "RS384"), ("bulk", "ES384")])
def test_each_note_arrives_once_from_an_unruly_server(server, connect, ehr, method, algorithm):
    texts, pulled = fill(server), connect(method=method, algorithm=algorithm)
    assert ehr.pull(pulled.name).messages == {"stored": 41}
    assert sorted(pulled.texts().values()) == texts
    assert all(server.events[each] for each in ("throttled", "dropped", "cut", "expired"))
    assert server.events["export deleted"] == (method == "bulk")

    later = "2026-07-01T00:00:00Z"
    server.put(document_reference("d0", "Amended.", docStatus="amended"), later)
    server.put(document_reference("d1", status="entered-in-error"), later)
    server.calls.clear()
    assert ehr.pull(pulled.name).messages == {"stored": 2}
    assert any("_lastUpdated=ge2026" in path or "_since=2026" in path for path, _ in server.calls)
    now = pulled.texts()
    assert (len(now), now["DocumentReference/d0"]) == (29, "Amended.")


def test_a_next_page_at_another_origin_is_not_called(server, elsewhere, connect, ehr):
    fill(server)
    server.next_at, pulled = elsewhere.url, connect()
    ehr.webhooks.allow_host(elsewhere.url.removeprefix("http://"))
    with pytest.raises(GoldnoteError, match="not the connector's server"):
        ehr.pull(pulled.name)
    assert elsewhere.calls == []
    assert "not called" in ehr.connector(pulled.name).pulled.error

    server.next_at = server.url
    ehr.pull(pulled.name)
    assert len(pulled.texts()) == 30


def test_export_files_elsewhere_need_an_allowed_host_and_get_no_token(
    server, elsewhere, connect, ehr
):
    server.put(document_reference("d1"))
    server.file_host, pulled = elsewhere, connect(method="bulk")
    with pytest.raises(Forbidden, match="goldnote host allow"):
        ehr.pull(pulled.name)
    assert elsewhere.calls == []

    ehr.webhooks.allow_host(elsewhere.url.removeprefix("http://"))
    assert ehr.pull(pulled.name).messages == {"stored": 1}
    assert [credential for _, credential in elsewhere.calls] == [None]


def test_the_token_follows_no_redirect_and_no_attachment(server, elsewhere, connect, ehr):
    elsewhere.files["/note"] = b"Kept elsewhere.", "text/plain"
    server.files["/r4/Binary/moved"] = b"Kept here.", "text/plain"
    server.redirects = {"Binary/away": f"{elsewhere.url}/note", "Binary/near": "moved"}
    server.put(at_url("away", "Binary/away"))
    server.put(at_url("near", "Binary/near"))
    server.put(at_url("direct", f"{elsewhere.url}/note"))
    pulled = connect(types=["DocumentReference"])
    assert ehr.pull(pulled.name).messages == {"refused": 3}
    assert elsewhere.calls == []

    ehr.webhooks.allow_host(elsewhere.url.removeprefix("http://"))
    assert ehr.replay_all(pulled.name).messages == {"stored": 1, "refused": 2}
    assert elsewhere.calls == [("/note", None)]
    assert {credential for path, credential in server.calls if "moved" in path} == {None}
    assert pulled.texts() == {"DocumentReference/away": "Kept elsewhere."}


def test_the_command_line_sets_up_tests_and_pulls(server, stack, ehr, feed):
    server.put(document_reference("d1"))
    project = feed("hl7").name
    name, address = f"{project}-fhir", f"{server.url}/r4"
    settings = ["--route", f"{project}=imaging", "--server", address, "--client-id", "goldnote"]
    stack.cli("connector", "create", name, "fhir", *settings, "--algorithm", "ES384")
    failed = stack.cli("connector", "test", name, check=False)
    assert failed.returncode == 1 and "No token was given" in failed.stdout

    server.jwks = json.loads(stack.cli("connector", "key", name).stdout)
    assert "d" not in server.jwks["keys"][0]
    stack.cli("connector", "set", name, "--type", "DocumentReference")
    assert stack.cli("connector", "pull", name).stdout == "New messages: 1 stored.\n"
    listed = stack.cli("message", "list", "--connector", name).stdout
    assert "DocumentReference/d1: created" in listed


def test_a_schedule_pulls_by_itself(server, connect, ehr):
    server.put(document_reference("d1"))
    pulled = connect(types=["DocumentReference"])
    ehr.update_connector(pulled.name, server={"every_minutes": 60})
    assert eventually(lambda: ehr.connector(pulled.name).pulled).messages == {"stored": 1}
    ehr.delete_connector(pulled.name)
    assert list(pulled.texts()) == ["DocumentReference/d1"]
