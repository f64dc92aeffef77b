"""The folder that holds one site's database, secret key and logs."""

import hashlib
import os
import secrets
import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock
from platformdirs import user_data_path

from webui.launcher.launch_error import LaunchError

PRIVATE_FOLDER = 0o700
PRIVATE_FILE = 0o600
LOGS = ("database.log", "queue.log", "worker.log", "site.log")
# What a folder may hold and still be the site's alone.
OUR_NAMES = (
    *("postgres", "postgres.new", "secret-key", "processes.*", "address.json", "reserve"),
    *("*.lock", "*.log", "*.log.1", "*.backup", "replaced", "downloads", "lstm", "lost+found"),
)


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def from_environment(cls) -> "Home":
        path = Path(os.environ.get("SOUNDALIKE_HOME") or user_data_path("soundalike")).expanduser()
        return cls(path.resolve())

    def make(self) -> None:
        """Give it a secret key if it has none, and close it to other users."""
        try:
            with FileLock(self.private_file("secret-key.lock"), mode=PRIVATE_FILE):
                file = self.private_file("secret-key")
                if not file.read_text():
                    file.write_text(secrets.token_urlsafe(50))
            for name in LOGS:
                if (self.path / name).exists():
                    self.private_file(name)
        except OSError as error:
            raise self._unusable(error) from error
        if not self._is_shared():
            with suppress(PermissionError):  # lent to us by its owner
                self.path.chmod(PRIVATE_FOLDER)

    def file(self, name: str) -> Path:
        try:
            self.path.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from error
        return self.path / name

    def private_file(self, name: str) -> Path:
        """It is made if it is missing, and only its owner can open it."""
        file = self.file(name)
        file.touch(mode=PRIVATE_FILE)
        file.chmod(PRIVATE_FILE)
        return file

    def read(self, name: str) -> str:
        """A file's text, or nothing if it is missing. Reading makes no folder."""
        try:
            return (self.path / name).read_text()
        except (FileNotFoundError, NotADirectoryError):
            return ""
        except OSError as error:
            raise self._unusable(error) from error

    @property
    def has_cluster(self) -> bool:
        return bool(self.read("postgres/PG_VERSION"))

    @property
    def secret_key(self) -> str:
        return self.read("secret-key")

    @property
    def sockets(self) -> Path:
        # A socket's path must fit in 107 bytes, which a path under the home may not.
        name = hashlib.sha256(f"{self.secret_key}{self.path}".encode()).hexdigest()[:16]
        return Path(f"/tmp/soundalike-{name}")

    @property
    def database_url(self) -> str:
        embedded = "postgresql://soundalike@{}/soundalike"
        return os.environ.get("DATABASE_URL") or embedded.format(quote(str(self.sockets), safe=""))

    @property
    def redis_url(self) -> str:
        return os.environ.get("REDIS_URL") or f"redis+socket://{self.sockets}/redis.sock"

    def _is_shared(self) -> bool:
        """Closing such a folder would take other people's things from them."""
        if self.path.stat().st_mode & stat.S_ISVTX:
            return True
        return not all(any(map(entry.match, OUR_NAMES)) for entry in self.path.iterdir())

    def _unusable(self, error: OSError) -> LaunchError:
        return LaunchError(f"Cannot use {self.path} as SOUNDALIKE_HOME: {error}")
