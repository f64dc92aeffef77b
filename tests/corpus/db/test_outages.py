import pytest
from django.db import DatabaseError, connection, transaction

from corpus.db import outages
from corpus.models import Collection


def cut_off(site):
    """End our connection between two queries, as a clean stop of Postgres does."""
    connection.ensure_connection()
    site.sql(f"SELECT pg_terminate_backend({connection.connection.info.backend_pid}, 5000)")


def test_a_query_is_tried_again_on_a_new_connection(site):
    cut_off(site)
    assert outages.patiently(Collection.objects.count) == 1


def test_patience_ends(site, monkeypatch):
    monkeypatch.setattr(outages, "PATIENCE_SECONDS", 0)
    cut_off(site)
    with pytest.raises(DatabaseError):
        outages.patiently(Collection.objects.count)


def test_a_clean_stop_is_known_through_the_errors_that_follow_it(site):
    with pytest.raises(DatabaseError) as caught, transaction.atomic():
        cut_off(site)
        Collection.objects.count()
    assert outages.is_clean_stop(caught.value)
    assert not outages.is_clean_stop(DatabaseError("server closed the connection unexpectedly"))
