from django.apps import AppConfig
from django.db.backends.signals import connection_created

from webui.launcher.database import configure_session


class WebConfig(AppConfig):
    name = "webui"

    def ready(self) -> None:
        import webui.celery  # noqa: F401

        connection_created.connect(configure_session)
