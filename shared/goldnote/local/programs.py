"""Real programs from conda-forge, installed on first use."""

import asyncio
import sys
from pathlib import Path

from goldnote.errors import GoldnoteError

PACKAGES = {
    "stores": ("mongodb 8.*", "redis-server >=7"),
    "node": ("nodejs 22.*",),
}


def install(cache: Path, name: str, specs: tuple[str, ...] = ()) -> Path:
    """The `bin` folder of an environment in the cache. Needs no network once it is there."""
    prefix = cache / "programs" / name
    done = prefix / ".complete"
    if not done.exists():
        from filelock import FileLock

        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(prefix.with_suffix(".lock")):
            if not done.exists():
                specs = specs or PACKAGES[name]
                print(f"Installing {', '.join(s.split()[0] for s in specs)}…", file=sys.stderr)
                asyncio.run(_install(prefix, specs))
                done.touch()
    return prefix / "bin"


async def _install(prefix: Path, specs: tuple[str, ...]) -> None:
    import rattler

    try:
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], specs, virtual_packages=machine)
        await rattler.install(records, prefix, show_progress=sys.stderr.isatty())
    except Exception as error:
        raise GoldnoteError(
            f"Could not install {', '.join(specs)} from conda-forge: {error}\n"
            "On a machine with no internet, install from a bundle (`make bundle`)."
        ) from error
