"""Postgres, PgBouncer and Redis as other people set them up."""

import os
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.faults.checks import BLOCKED, BUILDING, QUIET, in_a_shell
from tests.needs import system_program
from tests.separate_servers import listening, make_certificate, separate_servers
from tests.sites import Site, eventually, free_port
from webui.launcher.programs import program

pytestmark = pytest.mark.slow

SHOW_SETTINGS = """
from django.db import connection
with connection.cursor() as cursor:
    for name in "jit", "client_connection_check_interval", "work_mem":
        print(cursor.execute(f"SHOW {name}").fetchone()[0])
print(connection.connection.info.get_parameters()["connect_timeout"])
"""
POEM = "A heron stood as quiet as a priest\nAnd had the shallow river for his feast\n"


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with separate_servers(tmp_path_factory.mktemp("servers")) as environment:
        as_superuser(environment, "CREATE ROLE poet LOGIN")
        yield environment | {"SOUNDALIKE_PROCESSES": "1"}


def as_superuser(servers, statement, database="postgres"):
    with psycopg.connect(servers["DATABASE_URL"], dbname=database, autocommit=True) as connection:
        connection.execute(statement)


def url_of(servers, database, port=None):
    return (
        f"postgresql://poet@127.0.0.1:{port or urlsplit(servers['DATABASE_URL']).port}/{database}"
    )


def site_on(servers, folder, url, **environment):
    return Site(folder / "home", **servers | {"DATABASE_URL": url} | environment)


@pytest.fixture(scope="module")
def prepared(servers, tmp_path_factory):
    """The address of a site's database, for a role that is no superuser."""
    as_superuser(servers, "CREATE DATABASE verse OWNER poet")
    as_superuser(servers, "CREATE EXTENSION vector", "verse")
    url = url_of(servers, "verse")
    site = site_on(servers, tmp_path_factory.mktemp("first"), url)
    assert "Sign in as admin" in site.run("prepare").stdout
    return url


def test_prepare_says_what_a_superuser_must_do(servers, tmp_path):
    as_superuser(servers, "CREATE DATABASE bare")
    site = site_on(servers, tmp_path, url_of(servers, "bare"))
    assert "there is no site there" in site.run("reindex", check=False).stderr
    lacking = site.run("prepare", check=False).stderr
    assert lacking.startswith("The database “bare” lacks pgvector")
    as_superuser(servers, lacking.splitlines()[-1], "bare")
    assert site.run("prepare", check=False).stderr.startswith("The role “poet” may not")
    assert not any(tmp_path.iterdir())


def test_the_options_in_the_address_are_kept(servers, prepared, tmp_path):
    url = f"{prepared}?connect_timeout=11&options=-c%20work_mem%3D9MB%20-c%20jit%3Don"
    shown = in_a_shell(site_on(servers, tmp_path, url), SHOW_SETTINGS)
    assert shown.split() == ["on", "2s", "9MB", "11"]


@contextmanager
def pgbouncer(servers, folder, mode):
    port, behind = free_port(), urlsplit(servers["DATABASE_URL"]).port
    (settings := folder / "pgbouncer.ini").write_text(
        f"[databases]\nverse = host=127.0.0.1 port={behind} user=poet\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = any\npool_mode = {mode}\n"
    )
    account = ["--user", "nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
    with listening([system_program("pgbouncer"), *account, settings], port):
        yield site_on(servers, folder, url_of(servers, "verse", port))


def test_pgbouncer_serves_with_session_pooling(servers, prepared, tmp_path):
    with pgbouncer(servers, tmp_path, "session") as site:
        assert in_a_shell(site, SHOW_SETTINGS).split() == ["off", "2s", "4MB", "5"]


@pytest.mark.parametrize("command", ["prepare", "worker"])
def test_transaction_pooling_is_refused(servers, prepared, tmp_path, command):
    with pgbouncer(servers, tmp_path, "transaction") as site:
        assert "set pool_mode = session" in site.run(command, check=False).stderr


@pytest.mark.parametrize(
    ("address", "complaint"),
    [
        ("127.0.0.1:{port}/0?ssl_ca_certs={authority}", "^$"),
        ("127.0.0.1:{port}/0", "self.signed certificate"),
        ("localhost:{port}/0?ssl_ca_certs={authority}", "Hostname mismatch"),
    ],
    ids=["trusted", "unknown authority", "another name"],
)
def test_redis_over_tls_is_checked(servers, prepared, tmp_path, address, complaint):
    port, (certificate, key) = free_port(), make_certificate(tmp_path)
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", "0", "--save", ""]
    command += ["--tls-port", port, "--tls-cert-file", certificate, "--tls-key-file", key]
    url = "rediss://" + address.format(port=port, authority=certificate)
    with listening([*command, "--tls-auth-clients", "no"], port):
        said = site_on(servers, tmp_path, prepared, REDIS_URL=url).run("prepare").stderr
    assert re.search(complaint, said)


def test_the_life_of_a_site_without_a_superuser(servers, prepared, tmp_path, dictionary_file):
    site = site_on(servers, tmp_path, prepared)

    def sql(statement):
        return site.sql(statement, "verse")

    assert sql("SELECT rolsuper FROM pg_roles WHERE rolname = current_user") == [(False,)]
    loading = site.spawn("dictionary", dictionary_file)
    small = "SELECT FROM corpus_job WHERE function = 'repronounce_all'"
    eventually(lambda: sql(small))  # before any worker builds an index of the whole dictionary
    processes = [site.spawn("worker"), site.spawn("web")]
    try:
        assert loading.wait() == 0
        (poem := tmp_path / "heron.txt").write_text(POEM)
        assert "added 1 poem" in site.run("import", poem).stdout
        assert "is active" in site.run("reindex").stdout

        with psycopg.connect(prepared) as holder:
            with psycopg.connect(prepared) as gate:
                gate.execute("LOCK corpus_line")
                reindexing = site.spawn("reindex", **QUIET)
                [(version,)] = eventually(lambda: sql(BUILDING))
                holder.execute(f"LOCK lines_{version}")
            eventually(lambda: sql(BLOCKED))
            in_a_shell(site, f"from corpus.index.versions import cancel; cancel({version})")
            eventually(lambda: not sql(BLOCKED))
        assert reindexing.wait() == 1

        lines = sql("SELECT text FROM corpus_line ORDER BY id")
        site.run("backup", backup := tmp_path / "verse.backup")
        sql("UPDATE corpus_line SET text = 'Lost'")
        site.run("restore", backup, "--replace")
        assert sql("SELECT text FROM corpus_line ORDER BY id") == lines
        found = site.get("/api/lines", q=POEM.splitlines()[0]).json()["results"]
        assert found[0]["text"] == POEM.splitlines()[0]
        assert site.get("/health").status_code == 200
        assert sql("SELECT error FROM corpus_job WHERE status = 'failed'") == []
    finally:
        for process in loading, *processes:
            process.terminate()
            process.wait()
