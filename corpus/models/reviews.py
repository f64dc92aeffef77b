from django.conf import settings
from django.db import models
from django.utils import timezone


class Review(models.Model):
    """One decision of a curator on a stanza. Rows are only added."""

    stanza = models.ForeignKey("Stanza", models.CASCADE, related_name="reviews")
    curator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    action = models.TextField()
    before = models.JSONField()
    after = models.JSONField()
    note = models.TextField(blank=True)

    class Meta:
        permissions = [("curate", "Can review stanzas, correct words and import poems")]
