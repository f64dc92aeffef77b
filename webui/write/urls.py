from django.urls import path

from webui.write import next_line_page, pattern_pages

urlpatterns = [
    path("next-line", next_line_page.next_line, name="next-line"),
    path("studio/patterns", pattern_pages.patterns, name="patterns"),
    path("poems/<int:poem_id>/patterns", pattern_pages.poem_patterns, name="poem-patterns"),
    path("poets/<int:poet_id>/patterns", pattern_pages.poet_patterns, name="poet-patterns"),
]
