from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0004_codes"),
    ]

    operations = [
        migrations.CreateModel(
            name="WordCount",
            fields=[
                ("key", models.TextField(primary_key=True, serialize=False)),
                ("uses", models.IntegerField()),
                ("first_line", models.BigIntegerField()),
                ("last_line", models.BigIntegerField()),
            ],
            options={"indexes": [models.Index(fields=["-uses", "key"], name="word_by_uses")]},
        ),
        migrations.RunSQL(
            """
            INSERT INTO corpus_wordcount (key, uses, first_line, last_line)
            SELECT key, count(*), min(id), max(id)
            FROM (SELECT id, unnest(words) AS key FROM corpus_line) AS uses
            GROUP BY key HAVING NOT EXISTS (SELECT FROM corpus_pronunciation WHERE word = key)
            """,
            migrations.RunSQL.noop,
        ),
    ]
