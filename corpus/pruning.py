"""Clear away the records of old work, so that a site that runs for years stays bounded."""

from datetime import timedelta

from django.core.management import call_command
from django.db.models import Max, Q
from django.utils import timezone

from corpus import jobs
from corpus.index import tables
from corpus.models import IndexVersion, Job, Upload
from corpus.poems import uploading
from corpus.pronouncing.corrections import apply_correction

KEPT_FOR = timedelta(days=30)
REPORTS_KEPT = 100  # of imports, however old


def prune() -> None:
    uploading.clear_away()
    _prune_versions()
    _prune_jobs()
    call_command("clearsessions")


def _prune_versions() -> None:
    unused = IndexVersion.objects.exclude(status__in=IndexVersion.IN_USE)
    for version in unused.filter(created__lt=timezone.now() - KEPT_FOR).only("pk"):
        tables.drop(version.pk)  # in case the job that drops them failed
        version.delete()


def _prune_jobs() -> None:
    """Pages read the last job of each kind and outcome, and the last that followed each word's
    correction. An import's report goes with its job."""
    corrections = jobs.calls_of(apply_correction)
    reports = Upload.objects.exclude(job=None).order_by("-pk")[:REPORTS_KEPT]
    kept = (
        Q(status__in=Job.UNFINISHED)
        | Q(version__status=IndexVersion.Status.BUILDING)
        | Q(pk__in=Job.objects.values("function", "status").annotate(last=Max("pk")).values("last"))
        | Q(pk__in=corrections.values("arguments__word").annotate(last=Max("pk")).values("last"))
        | Q(pk__in=reports.values("job"))
    )
    # A job may have waited long for a worker, and a cancelled one may have no end.
    long_ago = timezone.now() - KEPT_FOR
    old = Job.objects.filter(created__lt=long_ago).exclude(finished__gte=long_ago)
    old.exclude(kept).only("pk").delete()
