from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0003_job_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="fitteddetector",
            name="format",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="indexversion",
            name="format",
            field=models.PositiveSmallIntegerField(default=1),
        ),
    ]
