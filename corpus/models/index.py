import time

from django.db import models
from django.utils import timezone


class IndexVersion(models.Model):
    """Fitted spaces, whose vectors are in tables of the version's own (corpus.index.tables)."""

    class Status(models.TextChoices):
        BUILDING = "building"
        ACTIVE = "active"
        PREVIOUS = "previous"
        RETIRED = "retired"
        FAILED = "failed"
        CANCELLED = "cancelled"

    IN_USE = (Status.BUILDING, Status.ACTIVE, Status.PREVIOUS)

    status = models.TextField(choices=Status, default=Status.BUILDING)
    format = models.PositiveSmallIntegerField(default=1)  # see corpus.index.versions.FORMAT
    error = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)
    finished = models.DateTimeField(null=True)
    word_count = models.PositiveIntegerField("words", default=0)
    line_count = models.PositiveIntegerField("lines", default=0)

    words_paper = models.BinaryField(null=True)
    words_ear = models.BinaryField(null=True)
    lines_paper = models.BinaryField(null=True)
    lines_ear = models.BinaryField(null=True)
    codes_paper = models.BinaryField(null=True)
    codes_ear = models.BinaryField(null=True)
    ARRAYS = ("words_paper", "words_ear", "lines_paper", "lines_ear", "codes_paper", "codes_ear")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["status"],
                condition=models.Q(status__in=["building", "active", "previous"]),
                name="one_version_in_each_use",
            )
        ]

    def __str__(self) -> str:
        return f"Version {self.pk}"


class Revision(models.Model):
    """When something last changed. Processes key what they keep in memory by it."""

    name = models.TextField(primary_key=True)
    stamp = models.BigIntegerField()

    @staticmethod
    def touch(name: str) -> None:
        """Call it late in a transaction, which then holds the row until it ends."""
        Revision.objects.bulk_create(
            [Revision(name, time.time_ns())],
            update_conflicts=True,
            unique_fields=["name"],
            update_fields=["stamp"],
        )
