import re
import subprocess

import pytest
import yaml

from tests.sites import ROOT

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


@pytest.mark.parametrize("service", ["migrate", "web", "worker"])
def test_every_setting_in_the_manual_is_passed_on(service):
    manual = (ROOT / "docs/server.md").read_text()
    settings = set(re.findall(r"^\| `(SOUNDALIKE_\w+)`", manual, re.MULTILINE))
    environment = SERVICES[service]["environment"]
    assert settings - set(environment) == {"SOUNDALIKE_HOME", "SOUNDALIKE_PORT"}
    assert environment["SOUNDALIKE_DATASETS"] == "${SOUNDALIKE_DATASETS:+/datasets}"
    assert SERVICES[service]["volumes"] == ["${SOUNDALIKE_DATASETS:-no-datasets}:/datasets:ro"]


@pytest.mark.parametrize(("gigabytes", "buffers"), [(2, "512MB"), (64, "2048MB")])
def test_the_databases_buffers_follow_the_memory(tmp_path, gigabytes, buffers):
    (memory := tmp_path / "meminfo").write_text(f"MemTotal: {gigabytes * 2**20} kB\n")
    *shell, script = SERVICES["db"]["command"]
    script = script.replace("$$", "$").replace("/proc/meminfo", str(memory))
    printed = subprocess.check_output([*shell, script.replace("docker-entrypoint.sh", "echo")])
    assert printed.decode().startswith(f"postgres -c shared_buffers={buffers} -c ")
