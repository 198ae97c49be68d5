import os

from goldnote import Client
from goldnote.topology import SERVICES
from tests.support.crowd import Crowd
from tests.support.stack import Stack, command, running


def goldnote(*arguments):
    return command("", "", *arguments, check=False)


def contents(stack):
    databases = {service: stack.database(service) for service in SERVICES}
    return {
        (service, name): rows
        for service, db in databases.items()
        for name in set(db.list_collection_names()) - {"leases"}
        if (rows := list(db[name].find().sort("_id")))
    }


def test_a_backup_restores_identical(tmp_path):
    file, home = tmp_path / "backup.zip", tmp_path / "restored"
    with running("gateway", "documents") as source:
        with Crowd(source, 3, pause=0) as crowd:
            crowd.await_saves()
        source.database("suggest")["blobs.chunks"].insert_one({"data": os.urandom(2**20)})
        for name in ("gateway", "documents", "documents-worker"):
            source.kill(name)
        assert goldnote("backup", file, "--home", source.home.path).returncode == 0
        before = contents(source)
        assert "not empty" in _refusal(source, file)
    assert file.stat().st_mode & 0o077 == 0

    assert goldnote("restore", file, "--home", home).returncode == 0
    restored = Stack(home)
    try:
        restored.supervisor.start_stores()
        restored.supervisor.await_stores()
        assert contents(restored) == before
    finally:
        restored.supervisor.stop()


def _refusal(stack, file):
    stack.database("gateway")["leases"].delete_many({})
    return goldnote("restore", file, "--home", stack.home.path).stderr


def test_a_backup_made_while_people_work_holds_whole_edits_and_their_keys(tmp_path):
    file, home = tmp_path / "backup.zip", tmp_path / "restored"
    with running("gateway", "documents") as source, Crowd(source, 4, pause=0) as crowd:
        crowd.await_saves()
        saved_before = [len(each.acknowledged) for each in crowd.annotators]
        assert goldnote("backup", file, "--home", source.home.path).returncode == 0
        assert "Stop it" in goldnote("restore", file, "--home", source.home.path).stderr

    assert goldnote("restore", file, "--home", home).returncode == 0
    restored = Stack(home)
    try:
        restored.start("gateway", "documents")
        for annotator, least in zip(crowd.annotators, saved_before, strict=True):
            layers = Client(restored.url, annotator.user.key).layers
            layer = layers.get(crowd.project, annotator.document)
            history = list(layers.history(crowd.project, annotator.document))
            assert len(layer.entities) == len(history) == layer.revision >= least
        assert restored.http.get("/v1/audit/check").json()["intact"]
    finally:
        restored.supervisor.stop()


def test_a_damaged_backup_is_named_and_changes_nothing(tmp_path):
    (tmp_path / "backup.zip").write_bytes(b"PK\x03\x04 cut short")
    result = goldnote("restore", tmp_path / "backup.zip", "--home", tmp_path / "home")
    assert result.returncode
    assert "not a whole Goldnote backup" in result.stderr
    assert not (tmp_path / "home").exists()
