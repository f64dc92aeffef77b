from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from corpus import pruning
from corpus.index import building
from corpus.models import IndexVersion, Job, Upload
from corpus.pronouncing import corrections
from corpus.status import status

pytestmark = pytest.mark.usefixtures("db")

LONG_AGO = timezone.now() - pruning.KEPT_FOR - timedelta(days=1)


def old_job(function, status="done", **fields):
    return Job.objects.create(function=function, status=status, created=LONG_AGO, **fields)


def survivors(*rows):
    pruning.prune()
    return [row for row in rows if type(row).objects.filter(pk=row.pk).exists()]


def test_old_jobs_go_but_not_recent_or_unfinished_ones():
    old = old_job("embed_line", finished=LONG_AGO)
    cancelled = old_job("embed_line", "cancelled")
    kept = [old_job("embed_line", "queued"), old_job("embed_line", finished=timezone.now())]
    kept += [Job.objects.create(function="embed_line", status=end) for end in ("done", "cancelled")]
    assert survivors(old, cancelled, *kept) == kept


def test_the_jobs_that_pages_read_stay():
    first_load = Job.objects.get(function="load_first_poems")
    Job.objects.update(created=LONG_AGO, finished=LONG_AGO)
    counts = [old_job("count_kinds", status) for status in ("done", "done", "failed")]
    words = [old_job("apply_correction", arguments={"word": w}) for w in ("oe", "oe", "ae")]

    assert survivors(first_load, *counts, *words) == [first_load, *counts[1:], *words[1:]]
    assert corrections.latest_job("oe") == words[1]


def test_the_latest_imports_keep_their_reports(monkeypatch):
    monkeypatch.setattr(pruning, "REPORTS_KEPT", 2)
    uploads = [Upload.objects.create(job=old_job("import_files")) for _ in range(3)]
    assert survivors(*uploads) == uploads[1:]


def test_old_versions_go_but_not_those_in_use():
    retired = IndexVersion.objects.create(status="retired")
    active, new = IndexVersion.objects.get(pk=status().index), building.start_build()
    new.jobs.filter(stage=building.FIT).update(status="done", created=LONG_AGO)
    old_job("fit_words")
    IndexVersion.objects.update(created=LONG_AGO)
    failed_today = IndexVersion.objects.create(status="failed")

    assert survivors(retired, active, new, failed_today) == [active, new, failed_today]
    assert new.jobs.count() == 5


def test_expired_sessions_go():
    expired = Session.objects.create(session_key="old", expire_date=LONG_AGO)
    tomorrow = timezone.now() + timedelta(days=1)
    current = Session.objects.create(session_key="new", expire_date=tomorrow)
    assert survivors(expired, current) == [current]
