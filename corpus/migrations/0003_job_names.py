from django.db import migrations


class Migration(migrations.Migration):
    """Version 0.1.0 stored a job's module and function. The function's name became the job's."""

    dependencies = [
        ("corpus", "0002_scope_indexes"),
    ]

    operations = [
        migrations.RunSQL(r"UPDATE corpus_job SET function = regexp_replace(function, '^.*\.', '')")
    ]
