"""The site's own settings, in a throw-away home that no URL in the environment can redirect."""

import os
import socket
import tempfile

from webui.launcher.home import Home

for name in list(os.environ):
    is_ours = name.startswith("SOUNDALIKE_") or name in ("DATABASE_URL", "REDIS_URL")
    if is_ours and name not in ("SOUNDALIKE_DATASETS", "SOUNDALIKE_TEST_HOME"):
        del os.environ[name]

with socket.create_server(("127.0.0.1", 0)) as server:
    os.environ["SOUNDALIKE_PORT"] = str(server.getsockname()[1])
os.environ["SOUNDALIKE_HOME"] = os.environ.get("SOUNDALIKE_TEST_HOME") or tempfile.mkdtemp()
os.environ["SOUNDALIKE_PROCESSES"] = "2"
Home.from_environment().make()

from webui.settings import *  # noqa: E402, F403
