from django.db import models
from django.utils import timezone


class FittedDetector(models.Model):
    """The scheme detector, refitted on this site. The newest is used, or else the shipped one."""

    weights = models.BinaryField()
    # The DETECTOR_FORMAT of its weights. Backups from before there was one hold format 1.
    format = models.PositiveSmallIntegerField(default=1)
    stanzas = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)
