from django.urls import path

from webui.studio import instruments, walk_page

urlpatterns = [
    path("studio", instruments.studio, name="studio"),
    path("studio/arithmetic", instruments.arithmetic, name="arithmetic"),
    path("studio/blend", instruments.blend, name="blend"),
    path("studio/average", instruments.average, name="average"),
    path("studio/tint", instruments.tint, name="tint"),
    path("studio/map", instruments.word_map, name="map"),
    path("studio/walk", walk_page.walk, name="walk"),
]
