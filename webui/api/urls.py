from django.urls import path

from webui.api import api, datamuse, health

urlpatterns = [
    path("api/", api.urls),
    path("datamuse/words", datamuse.words),
    path("datamuse/sug", datamuse.suggestions),
    path("health", health.health_check, name="health"),
]
