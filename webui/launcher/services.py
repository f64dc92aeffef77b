"""How each of the four processes is run."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any

import psutil
import psycopg

from webui.launcher.home import Home
from webui.launcher.launch_error import LaunchError
from webui.launcher.programs import program
from webui.launcher.supervisor import Service

POSTGRES_ACCOUNT = "soundalike"
POSTGRES_SETTINGS = {
    "listen_addresses": "",
    "unix_socket_permissions": "0700",
    "max_wal_size": "4GB",
    "wal_level": "minimal",
    "max_wal_senders": "0",
    "random_page_cost": "1.1",
    "io_method": "sync",  # handing a cached page's read to another process only delays it
    # A failed statement, its details and even its message may quote what someone wrote.
    "log_min_messages": "log",  # which ranks above "error"
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
}
MOST_SHARED_BUFFERS = 2 * 2**30  # bytes
SHARE_FOR_BUFFERS = 0.25  # of the memory, as Postgres's manual advises
CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def make_socket_folder(home: Home) -> None:
    owner = _postgres_account().pw_uid
    home.sockets.mkdir(mode=0o700, exist_ok=True)
    if home.sockets.lstat().st_uid not in (owner, os.geteuid()):
        raise LaunchError(f"{home.sockets} belongs to another user. Remove it, and try again.")
    os.chown(home.sockets, owner, -1)


def postgres(home: Home) -> Service:
    data = home.file("postgres")
    if not data.exists():
        _make_cluster(data)
    elif not home.has_cluster:
        raise LaunchError(f"{data} is no database. Set SOUNDALIKE_HOME to another folder.")
    folder, options = _as_postgres(data)
    buffers = min(int(_memory() * SHARE_FOR_BUFFERS), MOST_SHARED_BUFFERS)
    settings = {
        **POSTGRES_SETTINGS,
        "shared_buffers": f"{buffers // 2**20}MB",
        "unix_socket_directories": home.sockets,
    }
    return Service(
        "database",
        [program("postgres"), "-D", folder, *(f"--{k}={v}" for k, v in settings.items())],
        is_ready=lambda: has_database(home.database_url),
        stop_signal=signal.SIGINT,  # Postgres's fast shutdown
        stop_seconds=60,
        process_options=options,
    )


def redis(home: Home) -> Service:
    path = home.sockets / "redis.sock"
    # Nothing is saved: jobs are rows in Postgres, and Redis only wakes the workers.
    options = ["--port", "0", "--unixsocket", str(path), "--unixsocketperm", "700", "--save", ""]
    options += ["--locale-collate", "C"]  # or it exits if LANG names a locale that is missing
    return Service(
        "queue",
        [program("redis-server"), *options],
        is_ready=lambda: accepts(socket.AF_UNIX, str(path)),
        process_options={"cwd": home.sockets},
    )


def worker() -> Service:
    return Service("worker", [sys.executable, "-m", "webui", "worker"])


def web(port: int) -> Service:
    return Service(
        "site",
        [sys.executable, "-m", "webui", "web"],
        is_ready=lambda: accepts(socket.AF_INET, ("127.0.0.1", port)),
        stop_signal=signal.SIGINT,  # gunicorn's quick shutdown
    )


def _memory() -> int:
    memory = int(psutil.virtual_memory().total)
    limit = CONTAINER_LIMIT.read_text().strip() if CONTAINER_LIMIT.exists() else ""
    return min(memory, int(limit)) if limit.isdecimal() else memory


def _postgres_account() -> pwd.struct_passwd:
    """Postgres refuses to run as root, so root gives it an account that nothing else uses."""
    if os.geteuid() != 0:
        return pwd.getpwuid(os.geteuid())
    if POSTGRES_ACCOUNT not in {account.pw_name for account in pwd.getpwall()}:
        options = ["--system", "--home-dir", "/nonexistent", "--shell", "/bin/false"]
        subprocess.run(["/usr/sbin/useradd", *options, POSTGRES_ACCOUNT], check=True)
    return pwd.getpwnam(POSTGRES_ACCOUNT)


def _as_postgres(data: Path) -> tuple[str, dict[str, Any]]:
    """The name under which Postgres sees its data folder, and the options of its process."""
    if os.geteuid() != 0:
        return str(data), {"cwd": data}
    account = _postgres_account()
    if data.stat().st_uid != account.pw_uid:
        for path in (*data.rglob("*"), data):
            os.lchown(path, account.pw_uid, account.pw_gid)
    # The account starts inside the folder, so the folders above it can stay closed to it.
    identity = {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
    return "/proc/self/cwd", {"cwd": data, **identity}


def _make_cluster(data: Path) -> None:
    draft = data.with_suffix(".new")  # so that an interrupted start leaves no half of a cluster
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    folder, options = _as_postgres(draft)
    command = [program("initdb"), "-D", folder, "-U", "soundalike", "--auth=trust"]
    command += ["--encoding=UTF8", "--locale=C", "--locale-provider=builtin"]
    command += ["--builtin-locale=C.UTF-8"]
    result = subprocess.run(command, capture_output=True, text=True, **options)
    if result.returncode:
        raise LaunchError(f"Could not create the database in {data}:\n{result.stderr}")
    draft.rename(data)


def has_database(url: str) -> bool:
    try:
        with psycopg.connect(url, dbname="postgres", autocommit=True) as connection:
            if not connection.execute(
                "SELECT FROM pg_database WHERE datname = 'soundalike'"
            ).rowcount:
                connection.execute("CREATE DATABASE soundalike")
    except psycopg.OperationalError:
        return False
    return True


def accepts(family: socket.AddressFamily, address: str | tuple[str, int]) -> bool:
    with socket.socket(family) as client:
        return client.connect_ex(address) == 0
