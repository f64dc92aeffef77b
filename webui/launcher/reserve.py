"""Postgres cannot even restart on a disk with no room at all, so some is kept back for it."""

import os
import shutil

from webui.launcher.home import Home

RESERVE = 64 * 2**20  # four segments of the write-ahead log


def has_room(home: Home) -> bool:
    """Give up the reserve when the disk is nearly full, and take it back when there is plenty."""
    reserve, free = home.file("reserve"), shutil.disk_usage(home.path).free
    if free < RESERVE // 2:
        reserve.unlink(missing_ok=True)
    elif free > 3 * RESERVE and not reserve.exists():
        reserve.write_bytes(os.urandom(2**20) * (RESERVE // 2**20))  # zeros might take no room
    return reserve.exists()
