from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone


class Upload(models.Model):
    """Files on their way into a collection. Until it has a job, it is only a preview."""

    collection_name = models.TextField(blank=True)  # blank lets the importer choose
    poet = models.TextField(blank=True)  # for the poems whose file names none
    format = models.TextField(blank=True)  # blank goes by what each file holds
    encoding = models.TextField(blank=True, default="", db_default="")  # likewise
    label = models.TextField()  # the file's or the folder's name
    curator = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    created = models.DateTimeField(default=timezone.now)
    previews = models.JSONField(default=list)  # one for each file: see corpus.poems.staging
    # Counts the changes to the preview, so that a form can say how many of them it has seen.
    changes = models.PositiveIntegerField(default=0, db_default=0)
    reading = models.ForeignKey("Job", models.SET_NULL, null=True, related_name="+")
    job = models.OneToOneField("Job", models.CASCADE, null=True)

    def __str__(self) -> str:
        return self.label


class UploadPart(models.Model):
    """A piece of a file, kept here because workers share no folder with the site."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts")
    file_number = models.PositiveIntegerField()
    file_name = models.TextField()
    content = models.BinaryField()


class StagedPoem(models.Model):
    """A poem as it was read from a file, and perhaps amended, until it is imported."""

    FILE_ORDER = ("file_number", "position", "piece")

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="poems", db_index=False)
    file_number = models.PositiveIntegerField()
    position = models.PositiveIntegerField()  # in its file, as that was read
    piece = models.PositiveIntegerField(db_default=0)  # among those split from one position
    is_doubtful = models.BooleanField()  # as it was read, so that it keeps its place in the list
    is_amended = models.BooleanField(db_default=False)
    is_left_out = models.BooleanField(db_default=False)
    last_change = models.PositiveIntegerField(db_default=0)  # by its upload's count
    content = models.TextField()  # JSON

    # The rest follows from the content, by corpus.poems.staged_poems.fields_of.
    poet = models.TextField(blank=True)
    title = models.TextField(blank=True)
    first_line = models.TextField(blank=True)
    line_count = models.PositiveIntegerField()
    stanza_count = models.PositiveIntegerField()
    problem_count = models.PositiveIntegerField()
    doubts = ArrayField(models.TextField())
    digest = models.TextField()

    class Meta:
        indexes = [
            models.Index(
                fields=["upload", "file_number", "position", "piece"], name="staged_in_order"
            ),
            models.Index(fields=["digest"], name="staged_by_digest"),
        ]

    def __str__(self) -> str:
        return self.title or "Untitled"
