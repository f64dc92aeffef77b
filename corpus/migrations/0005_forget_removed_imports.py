from django.db import migrations

# A report names the collection of each file that was read.
FORGET_REMOVED = """
    WITH forgotten AS (
        DELETE FROM corpus_upload USING corpus_job AS job
        WHERE job.id = job_id AND job.status = 'done' AND EXISTS (
            SELECT FROM jsonb_path_query(job.result, '$[*] ? (@.poems > 0)') AS report
            WHERE report ->> 'collection' NOT IN (SELECT name FROM corpus_collection)
        )
        RETURNING job_id
    )
    DELETE FROM corpus_job WHERE id IN (SELECT job_id FROM forgotten)
"""
DROP_PREVIEWS = """
    UPDATE corpus_upload SET previews = '[]'
    WHERE job_id IN (SELECT id FROM corpus_job WHERE status = 'done')
"""


class Migration(migrations.Migration):
    """Version 0.1.0 kept the opening lines of each import, even of a collection since removed."""

    dependencies = [
        ("corpus", "0004_format_versions"),
    ]

    operations = [
        # Checks that are still deferred would keep a later migration from altering these tables.
        migrations.RunSQL(
            [
                FORGET_REMOVED,
                DROP_PREVIEWS,
                "SET CONSTRAINTS ALL IMMEDIATE",
                "SET CONSTRAINTS ALL DEFERRED",
            ]
        )
    ]
