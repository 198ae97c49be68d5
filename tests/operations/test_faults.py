"""Processes are killed with SIGKILL while people work."""

import pytest

from goldnote.api.common import Job
from goldnote.topology import SERVICES
from tests.support.crowd import Crowd
from tests.support.letters import CONFIGURATION, write_letters
from tests.support.stack import eventually, running, unique

CORPUS = 1500


@pytest.fixture(scope="module")
def own():
    with running() as started:
        yield started
        print(started.logs(errors_only=True))


def test_fifty_annotators_and_a_corpus_job_outlive_every_kind_of_failure(own, tmp_path):
    project, api = unique(), own.client.connection
    (tmp_path / "annotation.conf").write_text(CONFIGURATION)
    own.cli("project", "create", project, "--schema", tmp_path / "annotation.conf")
    own.cli("import", project, write_letters(tmp_path / "gold", range(20)))
    own.cli("train", project)
    own.cli("import", project, write_letters(tmp_path / "new", range(20, CORPUS), annotated=False))

    def status():
        return api.call(Job, "GET", f"/v1/jobs/suggest/{job.id}")

    with Crowd(own, 50, pause=1.5) as crowd:
        job = api.call(Job, "POST", f"/v1/projects/{project}/model/annotate", json={})
        eventually(lambda: status().done)
        own.kill("suggest-worker")
        assert status().status != "done"

        own.kill("suggest")
        own.kill("ontology")
        crowd.await_saves()
        own.start()
        for name in ("redis", "mongo", *set(SERVICES) - {"suggest", "ontology"}):
            own.kill(name)
            own.start()
        crowd.await_saves()

    crowd.assert_nothing_lost_or_doubled()
    assert api.wait(job).status == "done"
    annotated = own.database("documents")["layers"].count_documents({"owner": "model"})
    assert annotated == CORPUS


def test_killing_every_process_at_once_loses_no_acknowledged_edit(own):
    with Crowd(own, 4, pause=0) as crowd:
        crowd.await_saves()
        for name in own.supervisor.processes:
            own.kill(name)
        own.start("gateway", "documents")
        crowd.await_saves()
    crowd.assert_nothing_lost_or_doubled()
