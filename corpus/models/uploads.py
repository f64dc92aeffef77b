from django.conf import settings
from django.db import models
from django.utils import timezone


class Upload(models.Model):
    """Files on their way into a collection. Until it has a job, it is only a preview."""

    collection_name = models.TextField(blank=True)  # blank lets the importer choose
    poet = models.TextField(blank=True)  # for the poems whose file names none
    format = models.TextField(blank=True)  # blank goes by what each file holds
    label = models.TextField()  # the file's or the folder's name
    curator = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    created = models.DateTimeField(default=timezone.now)
    previews = models.JSONField(default=list)
    job = models.OneToOneField("Job", models.CASCADE, null=True)

    def __str__(self) -> str:
        return self.label


class UploadPart(models.Model):
    """A piece of a file, kept here because workers share no folder with the site."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts")
    file_number = models.PositiveIntegerField()
    file_name = models.TextField()
    content = models.BinaryField()
