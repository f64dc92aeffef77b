import pytest
from django.db import connection

from corpus import job_names, jobs, working
from corpus.models import Job, Poet
from phonetics.errors import InputError

pytestmark = pytest.mark.usefixtures("db")


def add_poet(name, then=""):
    Poet.objects.create(name=name)
    if then == "refuse":
        raise InputError("No such poem.")
    if then == "break":
        connection.cursor().execute("SELECT 1 / 0")
    if then == "cancel":
        Job.objects.filter(status="running").update(status="cancelled")
    return {"added": name}


@pytest.fixture(autouse=True)
def named(monkeypatch):
    monkeypatch.setitem(job_names.FUNCTIONS, "add_poet", f"{__name__}.add_poet")


def run(**arguments):
    job = jobs.enqueue(add_poet, name="Keats", **arguments)
    working.run_waiting()
    job.refresh_from_db()
    return job


def test_a_job_runs_once_however_often_workers_are_woken():
    job = run()
    working.run_waiting()
    assert jobs.result_of(job) == {"added": "Keats"}
    assert Job.objects.get(pk=job.pk).attempts == 1


@pytest.mark.parametrize(("then", "reason"), [("refuse", "No such poem"), ("break", "by zero")])
def test_a_failed_job_leaves_its_reason_and_nothing_else(then, reason):
    with pytest.raises(InputError, match=reason):
        jobs.result_of(run(then=then))
    assert not Poet.objects.filter(name="Keats").exists()


def test_a_job_cancelled_while_it_runs_is_undone():
    run(then="cancel")
    assert not Poet.objects.filter(name="Keats").exists()


def test_a_job_that_keeps_killing_its_worker_is_given_up():
    job = jobs.enqueue(add_poet, name="Keats")
    Job.objects.filter(pk=job.pk).update(status="running", attempts=working.MAX_ATTEMPTS)
    working.run_waiting()
    with pytest.raises(InputError, match="stopped 3 times"):
        jobs.result_of(job)


def test_a_cancelled_job_is_never_run_and_a_finished_one_stays_done():
    finished, waiting = run(), jobs.enqueue(add_poet, name="Clare")
    jobs.cancel(finished)
    jobs.cancel(waiting)
    working.run_waiting()
    assert Job.objects.get(pk=finished.pk).status == "done"
    with pytest.raises(InputError, match="cancelled"):
        jobs.result_of(waiting)
    assert not Poet.objects.filter(name="Clare").exists()
