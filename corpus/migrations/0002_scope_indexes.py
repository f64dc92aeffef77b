from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0001_initial"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="line",
            name="line_by_ending",
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                fields=["end_word", "syllables"], include=("sound_key",), name="line_by_ending"
            ),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(fields=["syllables"], include=("sound_key",), name="line_by_length"),
        ),
    ]
