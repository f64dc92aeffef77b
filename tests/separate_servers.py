import secrets
import shutil
from contextlib import contextmanager
from dataclasses import replace

from tests.sites import free_port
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
