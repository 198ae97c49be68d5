"""`send_hl7.py` is run in `test_hl7_in.py`."""

import json
import os
import subprocess
import sys

import pytest

from goldnote.local.processes import free_port
from tests.support.stack import ROOT, unique


@pytest.fixture
def start(stack):
    def example(name, *arguments, **variables):
        command = ["sh" if name.endswith(".sh") else sys.executable, ROOT / "examples" / name]
        variables |= {"GOLDNOTE_URL": stack.url, "GOLDNOTE_TOKEN": stack.key}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        return subprocess.Popen([*command, *arguments], env=os.environ | variables, **pipes)

    return example


def test_suggestions_in_python_and_over_http(start, clinic):
    printed, _ = start("suggest.py", clinic, "She has asthma.").communicate()
    assert printed.startswith("Disease\t[(8, 14)]\tasthma")
    request = json.dumps({"model": clinic, "texts": ["She has asthma."]})
    printed, _ = start("suggest.sh").communicate(request)
    assert json.loads(printed)["results"][0]["entities"][0]["text"] == "asthma"


def test_fhir_findings(start, clinic):
    printed, _ = start("fhir_findings.py", clinic, "She has asthma. No pneumonia.").communicate()
    assert printed == "Patient/17 asthma\n"


def test_annotating_calls_the_webhook_receiver(start, client, ehr):
    project, port = client.projects.create(unique()).name, free_port()
    ehr.webhooks.allow_host(f"127.0.0.1:{port}")
    hook = ehr.webhooks.create(project, f"http://127.0.0.1:{port}/", ["gold"])
    with start("receive_webhooks.py", str(port), WEBHOOK_SECRET=hook.secret) as receiver:
        try:
            printed, _ = start("annotate.py", project).communicate()
            assert printed == "letter-1 [('Disease', 'asthma')]\n"
            assert receiver.stdout.readline() == "DocumentReference Condition Provenance\n"
        finally:
            receiver.kill()
    ehr.webhooks.delete(hook.id)
