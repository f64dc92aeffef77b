"""Where the site is, for commands that were not given its SOUNDALIKE_PORT or SOUNDALIKE_URL."""

import json
import os
import socket
from contextlib import suppress

from django.conf import settings

from webui.launcher.services import accepts

RECORD = "address.json"


def record_address() -> None:
    with suppress(OSError):  # a full disk must not keep the site down
        record = json.dumps([settings.PORT, settings.PUBLIC_URL])
        settings.HOME.private_file(RECORD).write_text(record)


def site_address() -> str:
    """SOUNDALIKE_URL, or else where the site runs, SOUNDALIKE_PORT, or where it last ran."""
    if not os.environ.get("SOUNDALIKE_URL"):
        with suppress(ValueError, OverflowError):  # no record, or a port at which nothing can run
            port, url = json.loads(settings.HOME.read(RECORD))
            is_running = accepts(socket.AF_INET, ("127.0.0.1", int(port)))
            if is_running or not os.environ.get("SOUNDALIKE_PORT"):
                return str(url)
    return str(settings.PUBLIC_URL)
