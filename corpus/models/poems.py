from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models


class Collection(models.Model):
    name = models.TextField(unique=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Poet(models.Model):
    name = models.TextField(unique=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name or "Unknown poet"


class Poem(models.Model):
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="poems")
    poet = models.ForeignKey(Poet, models.PROTECT, related_name="poems")
    title = models.TextField(blank=True)
    # Of the text as imported, so that a poem is known again after a curator has edited it.
    fingerprint = models.CharField(max_length=32)
    source = models.TextField(blank=True)  # the name of its file
    problems = ArrayField(models.TextField(), default=list, blank=True)
    line_count = models.PositiveIntegerField()  # counting the lines themselves is slow

    class Meta:
        constraints = [
            models.UniqueConstraint("collection", "fingerprint", name="once_in_a_collection")
        ]

    def __str__(self) -> str:
        return self.title or "Untitled"

    @staticmethod
    def lock(*ids: int) -> None:
        """Until the transaction ends. Whatever changes a poem's stanzas takes its turn by this."""
        poems = Poem.objects.filter(pk__in=ids).order_by("pk")
        list(poems.select_for_update(no_key=True).values_list("pk"))


class LineQuerySet(models.QuerySet["Line"]):
    def with_sources(self) -> "LineQuerySet":
        return self.select_related("poem__poet")

    def within(self, poem_id: int, span: range) -> "LineQuerySet":
        return self.filter(poem=poem_id, position__gte=span.start, position__lt=span.stop)


class Line(models.Model):
    poem = models.ForeignKey(Poem, models.CASCADE, related_name="lines", db_index=False)
    stanza = models.ForeignKey(
        "Stanza", models.DO_NOTHING, related_name="lines", null=True, db_index=False
    )
    position = models.PositiveIntegerField()  # in its poem, from 0
    text = models.TextField()
    indent = models.PositiveSmallIntegerField(default=0, db_default=0)  # in spaces

    # The rest follows from the text, by corpus.pronouncing.line_sounds.sound_fields.
    sound = models.BinaryField()
    sound_key = models.BigIntegerField(null=True)  # of its vectors; none if it has no word
    words = ArrayField(models.TextField())
    end_word = models.TextField(blank=True)
    syllables = models.PositiveIntegerField()

    objects = LineQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("poem", "position", name="one_line_a_position")]
        indexes = [
            models.Index(
                fields=["stanza"], condition=models.Q(stanza__isnull=False), name="line_by_stanza"
            ),
            models.Index(fields=["sound_key", "id"], name="line_by_sound"),
            # With the keys, so that a scope's sounds are read from an index alone.
            models.Index(
                fields=["end_word", "syllables"], include=["sound_key"], name="line_by_ending"
            ),
            models.Index(fields=["syllables"], include=["sound_key"], name="line_by_length"),
            GinIndex(fields=["words"], name="line_by_words"),
        ]

    def __str__(self) -> str:
        return self.text


class RhymePair(models.Model):
    """Two successive lines of one rhyme, by their stanza's current scheme."""

    stanza = models.ForeignKey("Stanza", models.CASCADE, related_name="pairs")
    # Pairs go with their stanza, which leaves lines free to be deleted in bulk.
    first = models.ForeignKey(
        Line, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    second = models.ForeignKey(
        Line, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    first_word = models.TextField()
    second_word = models.TextField()

    class Meta:
        indexes = [
            models.Index(fields=["first_word"], name="pair_by_first_word"),
            models.Index(fields=["second_word"], name="pair_by_second_word"),
        ]
