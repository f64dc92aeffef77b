"""What the site asks of Postgres, and what to tell someone whose own server does not give it."""

from contextlib import closing
from typing import Any

from django.db import DatabaseError, OperationalError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from psycopg.errors import FeatureNotSupported, InsufficientPrivilege, UndefinedFile

from corpus.db import locks
from webui.launcher.launch_error import LaunchError

SESSION_SETTINGS = {
    "jit": "off",
    # The check ends the statement of a killed worker, which frees its job for another.
    "client_connection_check_interval": "2s",
}


def configure_session(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Not as startup options, which PgBouncer refuses. Those in DATABASE_URL take precedence."""
    connection.connection.execute(
        """
        SELECT set_config(name, value, false)
        FROM unnest(%s::text[], %s::text[]) AS ours (name, value) JOIN pg_settings USING (name)
        WHERE source <> 'client'
        """,
        [list(SESSION_SETTINGS), list(SESSION_SETTINGS.values())],
    )


def check_database() -> None:
    try:
        check_sessions()
    except OperationalError as error:
        raise LaunchError(f"Cannot reach the database: {error}") from error


def check_sessions() -> None:
    """Jobs are held by session locks, which a pooler that shares out sessions gives to anyone."""
    with closing(connections.create_connection("default")) as other:
        first, again, others = _backend(connection), _backend(connection), _backend(other)
    if first != again or first == others:
        raise LaunchError(
            "DATABASE_URL leads to a pooler that shares sessions among its clients, and Soundalike "
            "needs session locks. Connect to Postgres directly, or set pool_mode = session."
        )


def has_site() -> bool:
    return "corpus_poem" in connection.introspection.table_names()


@transaction.atomic
def migrate() -> None:
    from corpus.setup import update_database  # its models need Django to be set up

    locks.hold(locks.Lock.SETUP)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_user, current_database(), "
            "has_schema_privilege(current_schema(), 'CREATE')"
        )
        role, database, may_create = cursor.fetchone()
    _create_extension(database)
    if not may_create:
        raise LaunchError(f"The role “{role}” may not make tables in “{database}”. It must own it.")
    update_database()


def _create_extension(database: str) -> None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("CREATE EXTENSION IF NOT EXISTS vector")
    except DatabaseError as error:
        if isinstance(error.__cause__, InsufficientPrivilege):
            raise LaunchError(
                f"The database “{database}” lacks pgvector, which only a superuser can add. "
                "Have one run this in it, and then try again:\n  CREATE EXTENSION vector;"
            ) from error
        if isinstance(error.__cause__, FeatureNotSupported | UndefinedFile):
            raise LaunchError("Install pgvector 0.8 or later on the database's server.") from error
        raise


def _backend(client: Any) -> int:
    with client.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return int(cursor.fetchone()[0])
