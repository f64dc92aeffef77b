"""Child processes that are restarted when they die, and that a later launch can clear away."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import psutil

from webui.launcher.errors import LaunchError
from webui.launcher.home import Home

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
START_SECONDS = 120
RESTART_SECONDS = 2


@dataclass(frozen=True)
class Service:
    name: str
    command: list[str]
    is_ready: Callable[[], bool] = lambda: True
    stop_signal: signal.Signals = signal.SIGTERM
    stop_seconds: float = 2
    process_options: dict[str, Any] = field(default_factory=dict)


class Supervisor:
    """Use it only while holding the home's lock: it takes all recorded processes for its own."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.record = home.file("processes.json")
        self.children: dict[str, tuple[Service, psutil.Popen]] = {}

    def __enter__(self) -> "Supervisor":
        self._stop_recorded()
        return self

    def __exit__(self, *_: object) -> None:
        # A second Ctrl-C must not leave half of the processes running.
        handlers = {number: signal.signal(number, signal.SIG_IGN) for number in STOP_SIGNALS}
        self._stop_recorded()
        for number, handler in handlers.items():
            signal.signal(number, handler)

    def start(self, *services: Service) -> None:
        for service in services:
            self._spawn(service)
        deadline = time.monotonic() + START_SECONDS
        for service in services:
            while not service.is_ready():
                if self.children[service.name][1].poll() is not None or time.monotonic() > deadline:
                    log = self.home.file(f"{service.name}.log")
                    tail = "\n".join(log.read_text(errors="replace").splitlines()[-10:])
                    raise LaunchError(f"The {service.name} did not start. From {log}:\n{tail}")
                time.sleep(0.05)

    def has_died(self, name: str) -> bool:
        return name in self.children and self.children[name][1].poll() is not None

    def restart_the_dead(self) -> None:
        for service, process in list(self.children.values()):
            if process.poll() is not None and time.time() > process.create_time() + RESTART_SECONDS:
                print(f"The {service.name} stopped; starting it again.", file=sys.stderr)
                _kill_group(process.pid)
                self._spawn(service)

    def _spawn(self, service: Service) -> None:
        with self.home.file(f"{service.name}.log").open("ab") as log:
            process = psutil.Popen(
                service.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # Ctrl-C reaches us alone, and we stop them in order
                **service.process_options,
            )
        self.children[service.name] = service, process
        record = {
            name: [child.pid, child.create_time(), service.stop_signal, service.stop_seconds]
            for name, (service, child) in self.children.items()
        }
        with suppress(OSError):  # a full disk must not keep the servers down
            draft = self.record.with_suffix(".new")
            draft.write_text(json.dumps(record))
            draft.replace(self.record)

    def _stop_recorded(self) -> None:
        recorded = json.loads(self.record.read_text()) if self.record.exists() else {}
        for name, (service, child) in self.children.items():
            recorded[name] = (
                child.pid,
                child.create_time(),
                service.stop_signal,
                service.stop_seconds,
            )
        for entry in reversed(recorded.values()):
            _stop(*entry)
        self.record.unlink(missing_ok=True)


def _stop(pid: int, created: float, stop_signal: int, seconds: float) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        if abs(process.create_time() - created) > 1:
            return  # the id has passed to a stranger
        process.send_signal(stop_signal)
        deadline = time.monotonic() + seconds
        while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
            time.sleep(0.02)
        _kill_group(pid)


def _kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)
