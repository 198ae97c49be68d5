"""Schemathesis on every route, aimed at a project that has documents, gold and a model.

It runs in a network namespace, because it makes up addresses for connectors and webhooks.
`python -m tests.security.fuzz FOLDER [EXAMPLES [SEED]]`, under `unshare --map-root-user --net`.
"""

import os
import subprocess
import sys
from pathlib import Path

from tests.security.namespace import raise_loopback
from tests.support.main_job import main_job
from tests.support.stack import running

CONFIGURATION = """
[parameters]
"path.project" = "{project}"
"path.document" = "{document}"
"path.owner" = "gold"
"path.name" = "{ontology}"

[checks.not_a_server_error]
expected-statuses = ["2xx", "3xx", "4xx", "503"]
"""


def fuzz(stack, folder, examples="4", seed="1"):
    project = main_job(stack.url, stack.key, folder)
    document = stack.client.documents.named(project, "new").id
    ontology = stack.http.get("/v1/ontologies").json()["items"][0]["name"]
    (folder / "schemathesis.toml").write_text(
        CONFIGURATION.format(project=project, document=document, ontology=ontology)
    )
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{stack.url}/openapi.json"),
        *("-H", f"Authorization: Bearer {stack.key}", "--checks", "not_a_server_error"),
        *("--phases", "fuzzing", "--max-examples", examples, "--seed", seed, "--no-shrink"),
        *("--suppress-health-check", "all", "--warnings", "off", "--max-redirects", "0"),
        *("--generation-with-security-parameters", "false", "--request-timeout", "60"),
    ]
    # Deletions would end what the other routes are tried on, so they come last.
    environment = os.environ | {"SCHEMATHESIS_HOOKS": "tests.security.fuzz_hooks"}
    codes = [
        subprocess.run([*command, option, "DELETE"], cwd=folder, env=environment).returncode
        for option in ("--exclude-method", "--include-method")
    ]
    crashes = [line for line in stack.logs().splitlines() if '"level":"error"' in line]
    assert (codes, crashes) == ([0, 0], []), "\n".join(crashes)


if __name__ == "__main__":
    raise_loopback()
    with running() as started:
        fuzz(started, Path(sys.argv[1]), *sys.argv[2:])
