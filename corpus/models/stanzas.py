from django.contrib.postgres.fields import ArrayField
from django.db import models


class Stanza(models.Model):
    class Status(models.TextChoices):
        UNREVIEWED = "unreviewed"
        APPROVED = "approved"
        DISPUTED = "disputed"

    poem = models.ForeignKey("Poem", models.CASCADE, related_name="stanzas")
    position = models.PositiveIntegerField()  # in its poem, from 0

    # As its file gave them. These never change, and may be missing or of the wrong length.
    imported_scheme = ArrayField(models.TextField(), default=list, blank=True)
    imported_poem_scheme = ArrayField(models.TextField(), default=list, blank=True)
    problems = ArrayField(models.TextField(), default=list, blank=True)
    source_line = models.PositiveIntegerField(default=0)

    # As they stand after the reviews.
    scheme = ArrayField(models.TextField(), default=list, blank=True)
    poem_scheme = ArrayField(models.TextField(), default=list, blank=True)
    status = models.TextField(choices=Status, default=Status.UNREVIEWED)

    # The detector's opinion, which is never a person's label.
    suggested = ArrayField(models.TextField(), default=list, blank=True)
    suspicion = models.FloatField(default=0)
    reasons = models.JSONField(default=dict, blank=True)  # sentences, under their reason's code

    def __str__(self) -> str:
        return f"{self.poem}, stanza {self.position + 1}"
