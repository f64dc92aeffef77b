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
from pathlib import Path
from typing import Any

import psutil

from webui.launcher.home import Home
from webui.launcher.launch_error import LaunchError
from webui.launcher.logs import rotate_logs

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
START_SECONDS = 120
RESTART_SECONDS = 2
RECORD = "processes.json"
START_TIME_FIELD = 19  # of /proc/PID/stat, counting from the one after the program's name
CLOCK_TOLERANCE = 5  # seconds


@dataclass(frozen=True)
class Service:
    name: str
    command: list[str]
    is_ready: Callable[[], bool] = lambda: True
    stop_signal: signal.Signals = signal.SIGTERM
    stop_seconds: float = 2
    process_options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Child:
    service: Service
    process: subprocess.Popen[bytes]
    birth: str
    started: float = field(default_factory=time.monotonic)


class Supervisor:
    """Use it only while holding the home's lock: it takes all recorded processes for its own."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.record = home.file(RECORD)
        self.children: dict[str, Child] = {}

    def __enter__(self) -> "Supervisor":
        with suppress(json.JSONDecodeError):  # there is none, or a power cut has emptied it
            self._stop_all(json.loads(self.home.read(RECORD)))
        rotate_logs(self.home)
        return self

    def __exit__(self, *_: object) -> None:
        # A second Ctrl-C must not leave half of the processes running.
        handlers = {number: signal.signal(number, signal.SIG_IGN) for number in STOP_SIGNALS}
        self._stop_all(self._entries())
        for number, handler in handlers.items():
            signal.signal(number, handler)

    def start(self, *services: Service) -> None:
        for service in services:
            self._spawn(service)
        deadline = time.monotonic() + START_SECONDS
        for service in services:
            while not service.is_ready():
                if self.has_died(service.name) or time.monotonic() > deadline:
                    log = self.home.file(f"{service.name}.log")
                    tail = "\n".join(log.read_text(errors="replace").splitlines()[-10:])
                    raise LaunchError(f"The {service.name} did not start. From {log}:\n{tail}")
                time.sleep(0.05)

    def has_died(self, name: str) -> bool:
        return name in self.children and self.children[name].process.poll() is not None

    def restart_the_dead(self) -> None:
        for name, child in list(self.children.items()):
            if self.has_died(name) and time.monotonic() > child.started + RESTART_SECONDS:
                print(f"The {name} stopped; starting it again.", file=sys.stderr)
                _kill_group(child.process.pid)
                self._spawn(child.service)

    def _spawn(self, service: Service) -> None:
        with self.home.private_file(f"{service.name}.log").open("ab") as log:
            process = subprocess.Popen(
                service.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # Ctrl-C reaches us alone, and we stop them in order
                **service.process_options,
            )
        self.children[service.name] = Child(service, process, _birth(process.pid))
        with suppress(OSError):  # a full disk must not keep the servers down
            draft = self.home.private_file("processes.new")
            draft.write_text(json.dumps(self._entries()))
            draft.replace(self.record)

    def _entries(self) -> dict[str, list[Any]]:
        """The arguments of `_stop` for each child."""
        entries = {}
        for name, child in self.children.items():
            service = child.service
            entries[name] = [
                child.process.pid,
                child.birth,
                service.stop_signal,
                service.stop_seconds,
            ]
        return entries

    def _stop_all(self, entries: dict[str, list[Any]]) -> None:
        for entry in reversed(entries.values()):
            _stop(*entry)
        self.record.unlink(missing_ok=True)


def _birth(pid: int) -> str:
    """Which boot a process began in, and at which tick. psutil's times move with the clock."""
    boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    return f"{boot} {int(fields[START_TIME_FIELD])}"


def _is_same(process: psutil.Process, birth: str | float) -> bool:
    if isinstance(birth, str):
        return _birth(process.pid) == birth
    return bool(abs(process.create_time() - birth) < CLOCK_TOLERANCE)  # as 0.1.0 recorded it


def _stop(pid: int, birth: str | float, stop_signal: int, seconds: float) -> None:
    with suppress(psutil.NoSuchProcess, FileNotFoundError, ProcessLookupError):
        process = psutil.Process(pid)
        if not _is_same(process, birth):
            return  # the id has passed to a stranger
        process.send_signal(stop_signal)
        deadline = time.monotonic() + seconds
        while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
            time.sleep(0.02)
        _kill_group(pid)


def _kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)
