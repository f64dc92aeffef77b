"""Keep each log within bounds while its process goes on writing."""

import os
from contextlib import suppress

from webui.launcher.home import LOGS, Home

LARGEST_LOG = 5 * 2**20  # bytes


def rotate_logs(home: Home) -> None:
    """Move the end of a full log to NAME.1. The file stays, as its writer holds it to append."""
    for name in LOGS:
        log = home.path / name
        if log.exists() and log.stat().st_size > LARGEST_LOG:
            with log.open("r+b") as file:
                file.seek(-LARGEST_LOG, os.SEEK_END)
                end = file.read(LARGEST_LOG)
                file.truncate(0)
            with suppress(OSError):  # a full disk
                home.private_file(f"{name}.1").write_bytes(end)
