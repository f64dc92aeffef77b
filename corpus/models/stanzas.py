from functools import cached_property

from django.contrib.postgres.fields import ArrayField
from django.db import models

# A stanza's place in the queue, highest first. A dispute goes before any doubt of the detector's.
_DISPUTE = 2.0
PRIORITY = models.Case(
    models.When(status="disputed", then=models.F("suspicion") + _DISPUTE),
    default=models.F("suspicion"),
)


class CurrentStanzas(models.Manager["Stanza"]):
    def get_queryset(self) -> models.QuerySet["Stanza"]:
        return super().get_queryset().exclude(status=Stanza.Status.RETIRED)


class Stanza(models.Model):
    """A run of a poem's lines. A row stands for one span of lines for good, so a split or a join
    retires rows and brings in others. Only `with_retired` finds the retired ones."""

    class Status(models.TextChoices):
        UNREVIEWED = "unreviewed"
        APPROVED = "approved"
        DISPUTED = "disputed"
        RETIRED = "retired"

    poem = models.ForeignKey("Poem", models.CASCADE, related_name="stanzas")
    position = models.PositiveIntegerField()  # among its poem's current stanzas, from 0

    # As its file gave them. These never change, and may be missing or of the wrong length.
    imported_scheme = ArrayField(models.TextField(), default=list, blank=True)
    imported_poem_scheme = ArrayField(models.TextField(), default=list, blank=True)
    problems = ArrayField(models.TextField(), default=list, blank=True)
    source_line = models.PositiveIntegerField(default=0)

    # As they follow from the reviews that stand. Only corpus.reviewing.settling changes them.
    scheme = ArrayField(models.TextField(), default=list, blank=True)
    poem_scheme = ArrayField(models.TextField(), default=list, blank=True)
    status = models.TextField(choices=Status, default=Status.UNREVIEWED)
    # The id of a review. Decisions before it were on a scheme that a split or a join replaced.
    opinions_since = models.BigIntegerField(default=0, db_default=0)
    # [start, stop) of the lines that a retired stanza had, by their positions in the poem.
    retired_span = ArrayField(models.PositiveIntegerField(), size=2, null=True, blank=True)

    # The detector's opinion, which is never a person's label.
    suggested = ArrayField(models.TextField(), default=list, blank=True)
    suspicion = models.FloatField(default=0)
    reasons = models.JSONField(default=dict, blank=True)  # sentences, under their reason's code

    objects = CurrentStanzas()
    with_retired = models.Manager["Stanza"]()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(status="retired") ^ models.Q(retired_span__isnull=True),
                name="span_only_when_retired",
            )
        ]
        indexes = [models.Index(PRIORITY.desc(), "id", name="stanza_by_priority")]

    def __str__(self) -> str:
        return f"{self.poem}, stanza {self.position + 1}"

    @property
    def priority(self) -> float:
        return self.suspicion + _DISPUTE * (self.status == self.Status.DISPUTED)

    @property
    def open_problems(self) -> list[str]:
        """The import's warnings are all about the scheme, so they end when a curator settles it."""
        is_as_imported = (
            self.status == self.Status.UNREVIEWED and self.scheme == self.imported_scheme
        )
        return self.problems if is_as_imported else []

    @cached_property
    def span(self) -> range:
        """The positions in the poem of its lines, which are the same for good."""
        if self.retired_span:
            return range(*self.retired_span)
        positions = sorted(self.lines.values_list("position", flat=True))
        if positions:
            return range(positions[0], positions[-1] + 1)
        self.refresh_from_db(fields=["retired_span"])  # it may have been retired a moment ago
        return range(*self.retired_span or [0])
