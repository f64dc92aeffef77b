from celery import Celery

app = Celery("soundalike", include=["corpus.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
