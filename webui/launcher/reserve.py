"""Postgres cannot even restart on a disk with no room at all, so some is kept back for it."""

import os
import shutil

from webui.launcher.home import Home

MEGABYTE = 2**20
RESERVE = 64 * MEGABYTE  # four segments of the write-ahead log


def has_room(home: Home, is_starting: bool) -> bool:
    """On a full disk, give up half of the reserve, and the rest when Postgres has to start again.
    Take it back when there is plenty."""
    reserve, free = home.file("reserve"), shutil.disk_usage(home.path).free
    kept = reserve.stat().st_size if reserve.exists() else 0
    if kept and free < RESERVE // 4:
        os.truncate(reserve, kept := 0 if is_starting else min(kept, RESERVE // 2))
    elif kept < RESERVE and free > 3 * RESERVE:
        # Zeros might take no room.
        kept = reserve.write_bytes(os.urandom(MEGABYTE) * (RESERVE // MEGABYTE))
    return kept == RESERVE
