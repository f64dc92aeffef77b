from django.conf import settings
from django.db import models
from django.utils import timezone

from phonetics.phones import Phones


class Pronunciation(models.Model):
    """One reading of one word, as the loaded dictionary gives it."""

    word = models.TextField()
    variant = models.PositiveSmallIntegerField()  # 0 is the usual reading
    phones = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("word", "variant", name="one_reading_a_variant")]

    def __str__(self) -> str:
        return f"{self.word} /{self.phones}/"


class Correction(models.Model):
    """A curator's readings of a word. Rows are only added, and a word's latest row holds."""

    word = models.TextField(db_index=True)
    # Readings are separated by commas. Blank withdraws the earlier corrections.
    phones = models.TextField(blank=True)
    curator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.word} /{self.phones}/"

    @property
    def readings(self) -> list[Phones]:
        return [tuple(reading.split()) for reading in self.phones.split(",") if reading]


class WordCount(models.Model):
    """A word of the poems that the dictionary lacks. Kept by corpus.pronouncing.word_counts."""

    key = models.TextField(primary_key=True)
    uses = models.IntegerField()
    # Examples, which a curator may since have reworded.
    first_line = models.BigIntegerField()
    last_line = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["-uses", "key"], name="word_by_uses")]

    def __str__(self) -> str:
        return self.key
