from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "webui"

    def ready(self) -> None:
        import webui.celery  # noqa: F401
