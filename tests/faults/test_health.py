import subprocess
import sys

import pytest

from tests.sites import eventually

pytestmark = pytest.mark.slow

PING = [sys.executable, "-m", "celery", "--app", "webui.celery", "inspect", "ping"]


def test_health_is_right_at_once_after_redis_restarts(victim):
    def statuses():
        """Enough requests to reach every web process."""
        return {victim.get("/health").status_code for _ in range(20)}

    def worker_answers():
        environment = {**victim.environment, "DJANGO_SETTINGS_MODULE": "webui.settings"}
        return subprocess.run(PING, env=environment, capture_output=True).returncode == 0

    eventually(lambda: statuses() == {200})
    queue = victim.service("queue")
    queue.kill()
    eventually(lambda: not queue.is_running())
    eventually(worker_answers)
    assert statuses() == {200}
