"""Run npm for the web app: `python -m tools.web run build`. Installs Node if it is missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from goldnote.local import programs
from goldnote.local.home import Home

WEB = Path(__file__).parent.parent / "services" / "web"
OLDEST_NODE = (20, 19)


def _has_node() -> bool:
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    version = subprocess.check_output(["node", "--version"], text=True).lstrip("v").split(".")
    return (int(version[0]), int(version[1])) >= OLDEST_NODE


def npm(*arguments: str) -> None:
    path = os.environ["PATH"]
    if not _has_node():
        path = f"{programs.install(Home.find().cache, 'node')}{os.pathsep}{path}"
    subprocess.run(["npm", *arguments], cwd=WEB, env=os.environ | {"PATH": path}, check=True)


if __name__ == "__main__":
    npm(*sys.argv[1:])
