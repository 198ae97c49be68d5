"""These kill the service and need a certificate, so they have an installation of their own."""

import ssl
import threading
from contextlib import suppress

import pytest

from goldnote.local.processes import free_port
from tests.ehr.messages import framed, mllp, oru
from tests.support.outside import certificate
from tests.support.stack import eventually, running


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    port, (public, private) = free_port(), certificate(tmp_path_factory.mktemp("tls"))
    settings = {"PORT": str(port), "CERTIFICATE": public, "KEY": private, "CLIENT_CA": public}
    settings = {f"GOLDNOTE_MLLP_{name}": value for name, value in settings.items()}
    with running("gateway", "documents", "ehr", **settings) as stack:
        tls = ssl.create_default_context(cafile=public)
        tls.load_cert_chain(public, private)
        stack.connect = lambda tls=tls: mllp(port, tls)
        stack.certificate = public
        yield stack


def listen(site, sender):
    site.client.projects.create(sender)
    routes = [{"project": sender}]
    site.client.ehr.create_connector(sender, "hl7", routes=routes, mllp=True, senders=[sender])
    checked = site.client.ehr.test_connector(sender)
    assert checked.ok and "with TLS and client certificates" in checked.checks[1].detail


def names(site, project):
    return sorted(each.name for each in site.client.documents.search(project))


def test_a_stream_survives_odd_framing_and_bad_messages(site):
    listen(site, "odd")
    first, second = (framed(oru(accession=n, control=n, sender="odd")) for n in "AB")
    with site.connect() as sender:
        for piece in (b"noise", first[:40], first[40:-1], first[-1:] + framed("junk") + second):
            sender.connection.sendall(piece)
        assert [sender.answer()[1:3] for _ in range(3)] == [["AA", "A"], ["AE", ""], ["AA", "B"]]
        assert "No connector takes" in sender.send(oru(sender="late"))[3]
    eventually(lambda: names(site, "odd") == ["A", "B"])

    listen(site, "late")
    assert site.client.ehr.replay_all().messages == {"stored": 1, "refused": 1}
    assert names(site, "late") == ["A1"]


def test_a_sender_with_no_certificate_is_turned_away(site):
    listen(site, "stranger")
    anonymous = ssl.create_default_context(cafile=site.certificate)
    with pytest.raises(OSError), site.connect(anonymous) as sender:
        sender.send(oru(sender="stranger"))
    assert list(site.client.ehr.messages("stranger")) == []


def test_killing_the_listener_loses_no_acknowledged_message(site):
    listen(site, "killed")
    acknowledged, tried = [], []

    def message(name):
        return oru(f"Report {name}.", name, control=name, sender="killed")

    def stream(prefix):
        with suppress(OSError), site.connect() as sender:
            for number in range(10**6):
                tried.append(name := f"{prefix}{number}")
                if sender.send(message(name))[1] == "AA":
                    acknowledged.append(name)

    senders = [threading.Thread(target=stream, args=[prefix]) for prefix in "abc"]
    for each in senders:
        each.start()
    eventually(lambda: len(acknowledged) > 150)
    site.kill("ehr")
    for each in senders:
        each.join()
    # The dead process's lease would run out in a few seconds.
    site.database("ehr")["leases"].delete_many({})
    site.start("ehr")
    eventually(lambda: set(acknowledged) <= set(names(site, "killed")))

    with site.connect() as sender:
        assert {sender.send(message(name))[1] for name in tried[-20:]} == {"AA"}
    eventually(lambda: names(site, "killed") == sorted(tried))
