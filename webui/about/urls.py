from django.urls import path

from webui.about import how_it_works

urlpatterns = [
    path("how-it-works", how_it_works.how_it_works, name="how-it-works"),
]
