import subprocess
import sys

import pytest

from goldnote.api.documents import Selection
from goldnote.errors import Forbidden, NotFound
from goldnote.graph import Entity, Graph
from tests.ehr.messages import REPORT, mdm, oru, results
from tests.support.stack import ROOT, eventually, unique


@pytest.fixture
def ris(feed):
    return feed("hl7")


def test_a_result_becomes_a_document_and_a_resend_is_harmless(ris, stack):
    first = oru(control="C1")
    answer = stack.http.post(f"/v1/connectors/{ris.name}/hl7", content=first)
    assert "\rMSA|AA|C1\r" in answer.text
    assert ris.send(oru(control="C1", time="20260301120500").replace("\r", "\n")) == ["created"]
    assert ris.send(oru(control="C2")) == ["duplicate"]

    [document] = ris.documents().values()
    assert (document.name, document.text) == ("A1", REPORT)
    assert document.metadata == {
        "patient": "P1",
        "patient_authority": "GENERAL",
        "encounter": "V9",
        "date": "2026-03-01T10:30:00",
        "kind": "Chest X-ray",
        "accession": "A1",
        "author": "Ada Grey",
        "age": 65,
        "sex": "female",
    }
    assert [message.resent for message in ris.messages()] == [0, 1]


def test_messages_that_share_a_control_id_or_an_accession_stay_apart(ris):
    batch = oru(control="1") + oru("Normal.", "A2", control="1") + oru("Other.", mrn="P2")
    assert ris.send(batch) == ["created"] * 3
    assert sorted(ris.texts().values()) == [REPORT, "Normal.", "Other."]


def test_a_correction_supersedes_and_carries_annotations_over(ris, client):
    ris.send(oru())
    old = ris.documents()["A1"]
    entities = [
        Entity(
            id=word, type="Finding", spans=[(REPORT.index(word), REPORT.index(word) + len(word))]
        )
        for word in ("left", "pneumothorax")
    ]
    client.layers.put(ris.name, old.id, Graph(entities=entities), finish=True)

    corrected = REPORT.replace("left", "right")
    assert ris.send(oru(corrected, status="C", time="20260302")) == ["superseded"]
    new = ris.documents()["A1"]
    assert (new.text, new.supersedes) == (corrected, old.id)
    layer = client.layers.get(ris.name, new.id)
    assert ([entity.text for entity in layer.entities], layer.status) == (["pneumothorax"], "open")

    assert ris.send(oru()) == ["duplicate"]
    assert ris.send(oru("Wet read.", status="P", time="20260303")) == ["duplicate"]
    assert ris.texts() == {"A1": corrected}


def test_versions_in_one_batch_are_filed_in_order(ris):
    batch = oru("Wet read.", status="A") + oru() + oru("Clear.", status="C")
    assert ris.send(batch) == ["created", "superseded", "superseded"]
    assert ris.texts() == {"A1": "Clear."}


@pytest.mark.parametrize("status", ["W", "D"])
def test_a_wrong_or_deleted_result_is_withdrawn_for_good(ris, status):
    ris.send(oru() + oru(accession="A2", mrn="P2"))
    assert ris.send(oru(obx=results(REPORT, status=status), time="20260302")) == ["withdrawn"]
    assert ris.send(oru()) == ["passed_over"]
    assert list(ris.texts()) == ["A2"]


def test_a_result_moves_to_the_right_patient(ris):
    ris.send(oru() + oru(obx=results(REPORT, status="W")) + oru(mrn="P2"))
    assert [each.metadata["patient"] for each in ris.documents().values()] == ["P2"]


def test_an_addendum_is_new_and_a_replacement_is_not(ris):
    assert ris.send(mdm("T02", "D1", "First.")) == ["created"]
    assert ris.send(mdm("T06", "D1", "Addendum.", parent="D1")) == ["created"]
    assert ris.send(mdm("T02", "D9", "Same.") + mdm("T06", "D9", "Same.")) == ["created"] * 2
    ris.client.documents.withdraw(ris.name, Selection(names=[n for n in ris.texts() if "D9" in n]))
    assert ris.send(mdm("T10", "D2", "Second.", parent="D1")) == ["superseded"]
    assert sorted(ris.texts().values()) == ["Addendum.", "Second."]
    assert ris.send(mdm("T11", "D2")) == ["withdrawn"]
    assert list(ris.texts().values()) == ["Addendum."]


def test_kinds_route_and_what_no_route_took_is_replayed(feed, ehr, client):
    ris, other = feed("hl7", kinds=["chest*"]), client.projects.create(unique()).name
    batch = oru() + oru("Two polyps.", "A2", service="45378^Colonoscopy")
    assert ris.send(batch) == ["created", "passed_over"]
    assert "No route takes its kind (Colonoscopy" in ris.messages()[0].outcomes[0].reason

    routes = [{"project": other, "kinds": ["45378"]}, {"project": ris.name}]
    ehr.update_connector(ris.name, routes=routes)
    assert ehr.replay_all(ris.name, "passed_over").messages == {"stored": 1}
    assert client.documents.named(other, "A2").text == "Two polyps."


def test_a_refused_message_is_kept_and_stops_nothing(ris, ehr, stack):
    latin = oru("Ménière.", control="BAD").encode("cp1252")
    body = latin + oru(accession="A2", control="OK").encode()
    answer = stack.http.post(f"/v1/connectors/{ris.name}/hl7", content=body).text
    assert "MSA|AE|BAD|Byte" in answer and "MSA|AA|OK" in answer

    [refused] = ris.messages("refused")
    assert ehr.message_content(refused.id) == latin.strip()
    ehr.update_connector(ris.name, charset="windows-1252")
    assert ehr.replay(refused.id).status == "stored"
    assert ris.texts() == {"A1": "Ménière.", "A2": REPORT}
    read = [e for e in stack.client.projects.audit() if refused.id in e.documents]
    assert {"message.read", "message.replay"} <= {entry.action for entry in read}


def test_only_named_accounts_send_and_only_administrators_read(ris, ehr, stack):
    engine = stack.user()
    with pytest.raises(Forbidden):
        engine.ehr.send(ris.name, oru())
    ehr.update_connector(ris.name, accounts=[engine.username])
    [message] = engine.ehr.send(ris.name, oru())
    assert message.status == "stored"
    with pytest.raises(Forbidden):
        engine.ehr.message_content(message.id)


def test_erasure_reaches_kept_messages_and_a_resend_brings_nothing_back(ris, ehr, client, stack):
    mrn, marker = unique("mrn"), unique("marker")
    stored = oru(f"{marker} seen.", mrn=mrn)
    ris.send(stored + oru("Stays.", "A3"))
    ris.send(oru(f"{marker} é", "A2", mrn=mrn).encode("cp1252"))
    client.documents.erase_patient(mrn)

    eventually(lambda: len(ris.messages("erased")) == 2)
    with pytest.raises(NotFound):
        ehr.message_content(ris.messages("erased")[0].id)
    ris.send(stored + oru(f"{marker} seen.", mrn=mrn))
    assert list(ris.texts()) == ["A3"]
    database = stack.database("ehr")
    held = str([list(database[name].find()) for name in database.list_collection_names()])
    assert marker not in held + stack.logs()

    client.documents.erase(ris.name, Selection(names=["A3"]))
    eventually(lambda: not ris.messages("stored"))


def test_erasing_a_project_takes_its_messages_and_routes(ris, ehr, client):
    ris.send(oru())
    client.projects.erase(ris.name)
    eventually(lambda: not ris.messages())
    assert ehr.connector(ris.name).routes == []
    assert not ehr.test_connector(ris.name).ok


def test_the_example_sender(feed, stack):
    port = stack.supervisor.environment["GOLDNOTE_MLLP_PORT"]
    ris = feed("hl7", mllp=True, senders=["RIS"])
    assert stack.client.ehr.test_connector(ris.name).ok
    command = [sys.executable, ROOT / "examples" / "send_hl7.py", "127.0.0.1", port]
    assert subprocess.check_output(command, text=True) == "MSA|AA|42\n"
    assert eventually(ris.texts) == {"A100": "Small left effusion.\nNo pneumothorax."}


def test_saved_files_are_imported_and_then_corrected_through_a_connector(ris, stack, tmp_path):
    (tmp_path / "first.hl7").write_text(oru())
    stack.cli("import", ris.name, tmp_path)
    (tmp_path / "second.hl7").write_text(oru("Clear.", status="C") + oru(charset="EBCDIC"))
    sent = stack.cli("connector", "send", ris.name, tmp_path / "second.hl7", check=False)
    assert sent.returncode == 1 and sent.stdout.endswith("Messages: 1 stored, 1 refused.\n")
    assert ris.texts() == {"A1": "Clear."}
    assert "EBCDIC" in stack.cli("message", "save", ris.messages("refused")[0].id, "-").stdout
    replayed = stack.cli("message", "replay", "--connector", ris.name, check=False)
    assert replayed.stdout == "Replayed: 1 refused.\n"
