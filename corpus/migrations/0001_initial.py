import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.db.models.deletion
import django.db.models.expressions
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from pgvector.django import VectorExtension


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        VectorExtension(),
        migrations.CreateModel(
            name="Collection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField(unique=True)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="FittedDetector",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("weights", models.BinaryField()),
                ("stanzas", models.PositiveIntegerField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Poet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField(unique=True)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("name", models.TextField(primary_key=True, serialize=False)),
                ("stamp", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("word", models.TextField(db_index=True)),
                ("phones", models.TextField(blank=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "curator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="IndexVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.TextField(
                        choices=[
                            ("building", "Building"),
                            ("active", "Active"),
                            ("previous", "Previous"),
                            ("retired", "Retired"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="building",
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished", models.DateTimeField(null=True)),
                ("word_count", models.PositiveIntegerField(default=0, verbose_name="words")),
                ("line_count", models.PositiveIntegerField(default=0, verbose_name="lines")),
                ("words_paper", models.BinaryField(null=True)),
                ("words_ear", models.BinaryField(null=True)),
                ("lines_paper", models.BinaryField(null=True)),
                ("lines_ear", models.BinaryField(null=True)),
                ("codes_paper", models.BinaryField(null=True)),
                ("codes_ear", models.BinaryField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status__in", ["building", "active", "previous"])),
                        fields=("status",),
                        name="one_version_in_each_use",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("function", models.TextField()),
                ("arguments", models.JSONField(default=dict)),
                ("stage", models.PositiveSmallIntegerField(default=0)),
                (
                    "status",
                    models.TextField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("progress", models.TextField(blank=True)),
                ("result", models.JSONField(null=True)),
                ("error", models.TextField(blank=True)),
                ("worker", models.TextField(blank=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("started", models.DateTimeField(null=True)),
                ("finished", models.DateTimeField(null=True)),
                (
                    "version",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="corpus.indexversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Poem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.TextField(blank=True)),
                ("fingerprint", models.CharField(max_length=32)),
                ("source", models.TextField(blank=True)),
                (
                    "problems",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                ("line_count", models.PositiveIntegerField()),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="poems",
                        to="corpus.collection",
                    ),
                ),
                (
                    "poet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="poems",
                        to="corpus.poet",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Line",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("sound", models.BinaryField()),
                ("sound_key", models.BigIntegerField(null=True)),
                (
                    "words",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), size=None
                    ),
                ),
                ("end_word", models.TextField(blank=True)),
                ("syllables", models.PositiveIntegerField()),
                (
                    "poem",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="corpus.poem",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pronunciation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("word", models.TextField()),
                ("variant", models.PositiveSmallIntegerField()),
                ("phones", models.TextField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("word"), models.F("variant"), name="one_reading_a_variant"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Stanza",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "imported_scheme",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "imported_poem_scheme",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "problems",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                ("source_line", models.PositiveIntegerField(default=0)),
                (
                    "scheme",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "poem_scheme",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "status",
                    models.TextField(
                        choices=[
                            ("unreviewed", "Unreviewed"),
                            ("approved", "Approved"),
                            ("disputed", "Disputed"),
                            ("retired", "Retired"),
                        ],
                        default="unreviewed",
                    ),
                ),
                (
                    "retired_span",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.PositiveIntegerField(), blank=True, null=True, size=2
                    ),
                ),
                (
                    "suggested",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                ("suspicion", models.FloatField(default=0)),
                ("reasons", models.JSONField(blank=True, default=dict)),
                (
                    "poem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stanzas",
                        to="corpus.poem",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RhymePair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_word", models.TextField()),
                ("second_word", models.TextField()),
                (
                    "first",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.line",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.line",
                    ),
                ),
                (
                    "stanza",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairs",
                        to="corpus.stanza",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "action",
                    models.TextField(
                        choices=[
                            ("keep", "kept the scheme"),
                            ("accept", "took the suggestion"),
                            ("edit", "changed the scheme"),
                            ("text", "fixed a line"),
                            ("split", "split the stanza"),
                            ("join", "joined two stanzas"),
                            ("poem_scheme", "changed the poem-wide scheme"),
                            ("note", "added a note"),
                            ("revert", "reverted"),
                            ("restore", "restored"),
                        ]
                    ),
                ),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                ("note", models.TextField(blank=True)),
                ("undone", models.BooleanField(default=False)),
                (
                    "curator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corpus.review",
                    ),
                ),
                (
                    "stanza",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="corpus.stanza",
                    ),
                ),
            ],
            options={
                "permissions": [("curate", "Can review stanzas, correct words and import poems")],
            },
        ),
        migrations.AddField(
            model_name="line",
            name="stanza",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="lines",
                to="corpus.stanza",
            ),
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("collection_name", models.TextField(blank=True)),
                ("poet", models.TextField(blank=True)),
                ("format", models.TextField(blank=True)),
                ("label", models.TextField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("previews", models.JSONField(default=list)),
                (
                    "curator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="corpus.job"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UploadPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_number", models.PositiveIntegerField()),
                ("file_name", models.TextField()),
                ("content", models.BinaryField()),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="corpus.upload",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WordCount",
            fields=[
                ("key", models.TextField(primary_key=True, serialize=False)),
                ("uses", models.IntegerField()),
                ("first_line", models.BigIntegerField()),
                ("last_line", models.BigIntegerField()),
            ],
            options={
                "indexes": [models.Index(fields=["-uses", "key"], name="word_by_uses")],
            },
        ),
        migrations.AddConstraint(
            model_name="poem",
            constraint=models.UniqueConstraint(
                models.F("collection"), models.F("fingerprint"), name="once_in_a_collection"
            ),
        ),
        migrations.AddIndex(
            model_name="stanza",
            index=models.Index(
                models.OrderBy(
                    models.Case(
                        models.When(
                            status="disputed",
                            then=django.db.models.expressions.CombinedExpression(
                                models.F("suspicion"), "+", models.Value(2.0)
                            ),
                        ),
                        default=models.F("suspicion"),
                    ),
                    descending=True,
                ),
                models.F("id"),
                name="stanza_by_priority",
            ),
        ),
        migrations.AddConstraint(
            model_name="stanza",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("status", "retired"), ("retired_span__isnull", True), _connector="XOR"
                ),
                name="span_only_when_retired",
            ),
        ),
        migrations.AddIndex(
            model_name="rhymepair",
            index=models.Index(fields=["first_word"], name="pair_by_first_word"),
        ),
        migrations.AddIndex(
            model_name="rhymepair",
            index=models.Index(fields=["second_word"], name="pair_by_second_word"),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                condition=models.Q(("stanza__isnull", False)),
                fields=["stanza"],
                name="line_by_stanza",
            ),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(fields=["sound_key", "id"], name="line_by_sound"),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(fields=["end_word", "syllables"], name="line_by_ending"),
        ),
        migrations.AddIndex(
            model_name="line",
            index=django.contrib.postgres.indexes.GinIndex(fields=["words"], name="line_by_words"),
        ),
        migrations.AddConstraint(
            model_name="line",
            constraint=models.UniqueConstraint(
                models.F("poem"), models.F("position"), name="one_line_a_position"
            ),
        ),
    ]
