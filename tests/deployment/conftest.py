import os
import subprocess
from pathlib import Path

import pytest
import yaml

from goldnote.local import programs
from tests.support.stack import ROOT

TOOLS = ("kubernetes-helm 4.*", "kubernetes-server", "etcd", "docker-compose", "prometheus")


@pytest.fixture(scope="session")
def tool():
    folder = programs.install(Path(os.environ["GOLDNOTE_CACHE"]), "deployment", TOOLS)

    def run(name, *arguments, check=True):
        command = [folder / name, *map(str, arguments)]
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        assert not (check and result.returncode), result.stdout + result.stderr
        return result

    run.folder = folder
    return run


@pytest.fixture(scope="session")
def render(tool):
    def objects(*options):
        text = tool("helm", "template", "goldnote", "charts/goldnote", *options).stdout
        return [each for each in yaml.safe_load_all(text) if each]

    return objects
