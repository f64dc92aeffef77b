from django.urls import path

from webui.desk import (
    dashboard,
    history_pages,
    poem_scheme_page,
    queue_page,
    stanza_page,
    word_pages,
)

urlpatterns = [
    path("desk", queue_page.queue, name="queue"),
    path("desk/stanzas/<int:stanza_id>", stanza_page.stanza, name="stanza"),
    path("desk/stanzas/<int:stanza_id>/next", stanza_page.skip, name="next-stanza"),
    path("desk/stanzas/<int:stanza_id>/arcs", stanza_page.arcs, name="stanza-arcs"),
    path("desk/poems/<int:poem_id>", poem_scheme_page.poem_scheme, name="poem-scheme"),
    path("desk/history", history_pages.activity, name="activity"),
    path(
        "desk/reviews/<int:review_id>/revert", history_pages.revert, {"undone": True}, name="revert"
    ),
    path(
        "desk/reviews/<int:review_id>/restore",
        history_pages.revert,
        {"undone": False},
        name="restore",
    ),
    path("desk/words", word_pages.unknown_words, name="unknown-words"),
    path("desk/words/correct", word_pages.correct_word, name="correct-word"),
    path("desk/words/history", word_pages.history, name="corrections"),
    path("desk/dashboard", dashboard.dashboard, name="dashboard"),
]
