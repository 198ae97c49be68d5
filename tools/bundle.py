"""`make bundle`: one archive that installs Goldnote on a like machine with no internet."""

import importlib.metadata
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from goldnote import encoder
from goldnote.kit.settings import Settings
from goldnote.local import programs
from goldnote.local.home import Home

INSTALL = """#!/bin/sh
# Installs into this folder, with no network. Needs Python {python}.
set -eu
cd "$(dirname "$0")"
"${{PYTHON:-python{python}}}" -m venv venv
venv/bin/pip install --quiet --no-index --no-deps wheels/*.whl
cat > goldnote <<END
#!/bin/sh
GOLDNOTE_CACHE="$PWD/cache" exec "$PWD/venv/bin/goldnote" "\\$@"
END
chmod +x goldnote
echo "Installed. Start it with: $PWD/goldnote up"
"""


def repack_torch(wheels: Path) -> None:
    """The index's build for Linux needs several GB of CUDA, so take the installed CPU build."""
    torch = importlib.metadata.distribution("torch")
    facts = (torch.read_text("WHEEL") or "").splitlines()
    tag = next(line.removeprefix("Tag: ") for line in facts if line.startswith("Tag: "))
    with zipfile.ZipFile(wheels / f"torch-{torch.version}-{tag}.whl", "w") as wheel:
        for file in torch.files or ():
            if ".." not in file.parts and file.suffix != ".pyc":
                wheel.write(str(file.locate()), str(file))


def bundle(target: Path) -> None:
    cache = Home.find().cache
    programs.install(cache, "stores")
    prepared = encoder.prepare(Settings.model_fields["encoder"].default, cache).parent
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps"]
        subprocess.run(
            [*pip, "-w", folder / "wheels", "-r", "requirements/all.txt", "."], check=True
        )
        repack_torch(folder / "wheels")
        for part in (cache / "programs" / "stores", prepared):
            shutil.copytree(part, folder / "cache" / part.relative_to(cache), symlinks=True)
        python = ".".join(platform.python_version_tuple()[:2])
        (folder / "install.sh").write_text(INSTALL.format(python=python))
        (folder / "install.sh").chmod(0o755)
        folder.chmod(0o755)
        target.parent.mkdir(exist_ok=True)
        with tarfile.open(target, "w:gz", compresslevel=1) as archive:
            archive.add(folder, "goldnote")
    print(target)


if __name__ == "__main__":
    bundle(Path(f"dist/goldnote-{sys.platform}-{platform.machine()}.tar.gz"))
