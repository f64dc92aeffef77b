"""A poem about a word that no dictionary has."""

from django.db import transaction

from tests.small import store_verse

LINES = (
    "A zorbet melted in the sun",
    "The Zorbet, <b>bold</b>, began to run",
    "And all the zorbet’s friends took fright",
    "And fled, zorbet-like, through the night",
    "While griefs untold stayed out of sight",
)


@transaction.atomic
def store_invented_poem():
    store_verse(*LINES, scheme="aabbb")
