"""The folder that holds one site's database, secret key and logs."""

import hashlib
import os
import secrets
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock
from platformdirs import user_data_path

from webui.launcher.errors import LaunchError


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def from_environment(cls) -> "Home":
        path = Path(os.environ.get("SOUNDALIKE_HOME") or user_data_path("soundalike")).expanduser()
        return cls(path.resolve())

    def file(self, name: str) -> Path:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise LaunchError(f"Cannot use {self.path} as SOUNDALIKE_HOME: {error}") from error
        return self.path / name

    @cached_property
    def secret_key(self) -> str:
        file = self.file("secret-key")
        with FileLock(self.file("secret-key.lock")):
            file.touch(mode=0o600)
            if not file.read_text():
                file.write_text(secrets.token_urlsafe(50))
            return file.read_text()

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
