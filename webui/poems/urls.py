from django.urls import path

from webui.poems import browsing, collections, imports, preview_actions, preview_poem

_UPLOAD = "imports/<int:upload_id>"
_POEM = f"{_UPLOAD}/poems/<int:poem_id>"

urlpatterns = [
    path("poets", browsing.poets, name="poets"),
    path("poets/<int:poet_id>", browsing.poet, name="poet"),
    path("poems/<int:poem_id>", browsing.poem, name="poem"),
    path("line/<int:line_id>", browsing.line, name="line"),
    path("collections", collections.collections, name="collections"),
    path("collections/<int:collection_id>", collections.collection, name="collection"),
    path("collections/<int:collection_id>/remove", collections.remove, name="remove-collection"),
    path("removals/<int:job_id>", collections.removal, name="removal"),
    path("export", collections.export, name="export"),
    path("import", imports.import_poems, name="import"),
    path(_UPLOAD, imports.upload, name="upload"),
    path(f"{_UPLOAD}/doubtful", preview_actions.leave_out_doubtful, name="leave-out-doubtful"),
    path(f"{_UPLOAD}/files/<int:file_number>", preview_actions.read_again, name="read-again"),
    path(_POEM, preview_poem.staged_poem, name="staged-poem"),
    path(f"{_POEM}/rename", preview_actions.rename, name="rename-staged"),
    path(f"{_POEM}/title-as-verse", preview_actions.title_as_verse, name="title-as-verse"),
    path(f"{_POEM}/line-as-title", preview_actions.first_line_as_title, name="line-as-title"),
    path(f"{_POEM}/merge", preview_actions.merge, name="merge-staged"),
    path(f"{_POEM}/split", preview_actions.split, name="split-staged"),
    path(f"{_POEM}/leave-out", preview_actions.leave_out, name="leave-out-staged"),
]
