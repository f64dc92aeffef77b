"""The stored dictionary, and the curators' corrections to it."""

import sys

from django.db import connection, transaction

from corpus.db.bulk import copy_rows
from corpus.models import Correction, Pronunciation, Revision
from phonetics.dictionary import Dictionary
from phonetics.phones import Phones


@transaction.atomic
def store_dictionary(dictionary: Dictionary) -> None:
    """Replace the dictionary. Corrections are kept apart, and stay."""
    Pronunciation.objects.all().delete()
    copy_rows(
        Pronunciation._meta.db_table,
        {"word": "text", "variant": "int2", "phones": "text"},
        (
            (word, variant, " ".join(phones))
            for word, readings in dictionary.items()
            for variant, phones in enumerate(readings)
        ),
    )
    Revision.touch("dictionary")


def stored_dictionary() -> Dictionary:
    dictionary: dict[str, list[Phones]] = {}
    with connection.cursor() as cursor:
        cursor.execute("SELECT word, phones FROM corpus_pronunciation ORDER BY id")
        for word, phones in cursor.fetchall():
            dictionary.setdefault(word, []).append(tuple(map(sys.intern, phones.split())))
    return dictionary


def stored_corrections() -> Dictionary:
    latest = Correction.objects.order_by("word", "-pk").distinct("word")
    return {correction.word: correction.readings for correction in latest if correction.phones}
