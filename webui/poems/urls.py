from django.urls import path

from webui.poems import browsing, collections, imports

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
    path("imports/<int:upload_id>", imports.upload, name="upload"),
]
