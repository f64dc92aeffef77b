import secrets
import shutil
import socket
import subprocess
from contextlib import contextmanager
from dataclasses import replace

from tests.needs import system_program
from tests.sites import eventually, free_port
from webui.launcher import services
from webui.launcher.home import Home
from webui.launcher.supervisor import Supervisor


@contextmanager
def separate_servers(folder):
    """Postgres and Redis on TCP ports of loopback. Yields the settings that lead to them."""
    home, database_port, queue_port = Home(folder), free_port(), free_port()
    home.make()
    services.make_socket_folder(home)
    database, queue = services.postgres(home), services.redis(home)
    tcp = ["--listen_addresses=127.0.0.1", f"--port={database_port}"]
    url = f"postgresql://soundalike@127.0.0.1:{database_port}/soundalike"
    with Supervisor(home) as supervisor:
        supervisor.start(
            replace(
                database,
                command=database.command + tcp,
                is_ready=lambda: services.has_database(url),
            ),
            replace(
                queue, command=[*queue.command, "--bind", "127.0.0.1", "--port", str(queue_port)]
            ),
        )
        yield {
            "DATABASE_URL": url,
            "REDIS_URL": f"redis://127.0.0.1:{queue_port}/0",
            "SOUNDALIKE_SECRET_KEY": secrets.token_urlsafe(50),
        }
    shutil.rmtree(home.sockets)


@contextmanager
def listening(command, port):
    """Run a server until the block ends."""
    with subprocess.Popen(list(map(str, command))) as process:
        try:
            eventually(
                lambda: (
                    process.poll() is not None
                    or services.accepts(socket.AF_INET, ("127.0.0.1", port))
                )
            )
            assert process.poll() is None
            yield
        finally:
            process.terminate()


def make_certificate(folder):
    """For 127.0.0.1 alone, and its own authority. Returns the paths of it and its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    command = [system_program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
    command += ["-subj", "/CN=Tests", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*command, "-out", certificate, "-keyout", key], check=True, capture_output=True)
    return certificate, key
