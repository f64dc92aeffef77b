from django.db import models
from django.utils import timezone


class Job(models.Model):
    """One call of a function, for a worker to make. See corpus.jobs."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    UNFINISHED = (Status.QUEUED, Status.RUNNING)

    function = models.TextField()  # by its name in corpus.job_names
    arguments = models.JSONField(default=dict)
    # The jobs that build an index version run stage by stage.
    version = models.ForeignKey("IndexVersion", models.CASCADE, related_name="jobs", null=True)
    stage = models.PositiveSmallIntegerField(default=0)

    status = models.TextField(choices=Status, default=Status.QUEUED, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    progress = models.TextField(blank=True)
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)
    worker = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)
    started = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.function.replace("_", " ")
