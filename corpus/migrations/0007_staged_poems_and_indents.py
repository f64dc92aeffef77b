import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0006_opinions_since"),
    ]

    operations = [
        migrations.AddField(
            model_name="line",
            name="indent",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="upload",
            name="changes",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="upload",
            name="encoding",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="upload",
            name="reading",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="corpus.job",
            ),
        ),
        migrations.CreateModel(
            name="StagedPoem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_number", models.PositiveIntegerField()),
                ("position", models.PositiveIntegerField()),
                ("piece", models.PositiveIntegerField(db_default=0)),
                ("is_doubtful", models.BooleanField()),
                ("is_amended", models.BooleanField(db_default=False)),
                ("is_left_out", models.BooleanField(db_default=False)),
                ("last_change", models.PositiveIntegerField(db_default=0)),
                ("content", models.TextField()),
                ("poet", models.TextField(blank=True)),
                ("title", models.TextField(blank=True)),
                ("first_line", models.TextField(blank=True)),
                ("line_count", models.PositiveIntegerField()),
                ("stanza_count", models.PositiveIntegerField()),
                ("problem_count", models.PositiveIntegerField()),
                (
                    "doubts",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), size=None
                    ),
                ),
                ("digest", models.TextField()),
                (
                    "upload",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="poems",
                        to="corpus.upload",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["upload", "file_number", "position", "piece"],
                        name="staged_in_order",
                    ),
                    models.Index(fields=["digest"], name="staged_by_digest"),
                ],
            },
        ),
    ]
