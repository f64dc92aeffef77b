"""Install Postgres, pgvector and Redis from conda-forge, once for all of a user's homes."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from webui.launcher.launch_error import LaunchError

# A data folder opens only under the major version of Postgres that made it.
PACKAGES = ["postgresql 18.*", "pgvector >=0.8.1,<1", "redis-server >=8,<9"]
INSTALLED = "installed"


def program(name: str) -> str:
    """The path of one of the servers' programs, which are installed on first use."""
    # Root runs Postgres as another user, who cannot see into root's own cache.
    cache = Path("/var/cache/soundalike") if os.geteuid() == 0 else user_cache_path("soundalike")
    prefix = cache / "servers-18"
    if not (prefix / INSTALLED).exists():
        cache.mkdir(parents=True, exist_ok=True)
        cache.chmod(0o755)
        with FileLock(cache / "install.lock"):
            if not (prefix / INSTALLED).exists():
                _install_in_subprocess(prefix)
    return str(prefix / "bin" / name)


def _install_in_subprocess(prefix: Path) -> None:
    # The installer can crash as Python exits, so its marker file is trusted and not its status.
    print("Installing Postgres, pgvector and Redis from conda-forge…", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    command = [sys.executable, "-m", __name__, str(prefix)]
    errors = subprocess.run(command, capture_output=True, text=True, umask=0o022).stderr
    if not (prefix / INSTALLED).exists():
        raise LaunchError(
            f"Could not install the servers:\n{errors[-600:]}\n"
            "Check the network, or set DATABASE_URL and REDIS_URL to servers of your own."
        )


async def _install(prefix: Path) -> None:
    from rattler import VirtualPackage, install, solve

    records = await solve(["conda-forge"], PACKAGES, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, cache_dir=prefix / "downloads", show_progress=False)
    (prefix / INSTALLED).touch()


if __name__ == "__main__":
    asyncio.run(_install(Path(sys.argv[1])))
