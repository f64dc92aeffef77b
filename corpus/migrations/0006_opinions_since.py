from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0005_forget_removed_imports"),
    ]

    operations = [
        migrations.AddField(
            model_name="stanza",
            name="opinions_since",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
    ]
