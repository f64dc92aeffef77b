"""Run `soundalike` as a user does, and watch it from outside."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import psutil
import psycopg

from webui.launcher.home import Home

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.1)
    return result


class Site:
    """A home and a port. Its first start loads the sample verses and asks no other host."""

    def __init__(self, home, port=None, **environment):
        self.home = Home(Path(home).resolve())
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {
            **os.environ,
            "SOUNDALIKE_HOME": str(self.home.path),
            "SOUNDALIKE_PORT": str(self.port),
            "SOUNDALIKE_FIRST_POEMS": "samples",
            **environment,
        }
        self.process = None

    def spawn(self, *arguments, **options):
        command = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
        return subprocess.Popen(command, env=self.environment, cwd=ROOT, **options)

    def run(self, *arguments, check=True):
        """A command's CompletedProcess, with its output as text."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with self.spawn(*arguments, **pipes) as process:
            try:
                out, errors = process.communicate(timeout=3600)
            finally:
                process.terminate()
        assert not (check and process.returncode), errors
        return subprocess.CompletedProcess(arguments, process.returncode, out, errors)

    def start(self):
        with self.home.file("up.log").open("w") as log:
            self.process = self.spawn("up", stdout=log, stderr=log)
        return self

    def wait_until_ready(self):
        def is_ready():
            assert self.process.poll() is None, self.output
            assert "could not be built" not in self.output, self.output
            return "Ready:" in self.output

        eventually(is_ready, 600)
        return self

    def stop(self, how=signal.SIGINT):
        if self.process:
            self.process.send_signal(how)
            return self.process.wait(90)
        return None

    def processes(self):
        """All that live and were started for this home, by whomever."""
        ours = str(self.home.path)
        return [
            process
            for process in psutil.process_iter(["environ", "cwd", "status"])
            if process.info["status"] != psutil.STATUS_ZOMBIE and process.pid != os.getpid()
            if (process.info["environ"] or {}).get("SOUNDALIKE_HOME") == ours
            or process.info["cwd"] in (f"{ours}/postgres", str(self.home.sockets))
        ]

    def service(self, name):
        return psutil.Process(json.loads(self.home.file("processes.json").read_text())[name][0])

    @property
    def database_url(self):
        return self.environment.get("DATABASE_URL") or self.home.database_url

    @property
    def output(self):
        return self.home.file("up.log").read_text()

    def get(self, path, **parameters):
        return httpx.get(self.url + path, params=parameters or None, timeout=60, verify=False)

    def sql(self, statement, database="soundalike"):
        with psycopg.connect(self.database_url, dbname=database, autocommit=True) as server:
            cursor = server.execute(statement)
            return cursor.fetchall() if cursor.description is not None else None

    def copy_database(self, source, target):
        self.sql(f"DROP DATABASE IF EXISTS {target} WITH (FORCE)", "postgres")
        self.sql(f"ALTER DATABASE {source} ALLOW_CONNECTIONS false", "postgres")
        self.sql(
            f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{source}'",
            "postgres",
        )
        self.sql(f"CREATE DATABASE {target} TEMPLATE {source} STRATEGY file_copy", "postgres")
        self.sql(f"ALTER DATABASE {source} ALLOW_CONNECTIONS true", "postgres")
