"""Lines by their end word and length. Each look-up walks an index outward from the wanted length,
so the size of the corpus hardly matters."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from corpus.index.tables import execute
from phonetics.phones import Sound

_AT_LEAST_AS_LONG, _SHORTER = 10, 2  # lines for each word
_RUNS = 6
_LONGEST_RUN = 6  # lines


class Run(NamedTuple):
    """One line, or several that follow each other in a poem."""

    ids: list[int]
    sound: Sound
    words: list[str]
    syllables: int


def lines_near_length(end_words: list[str], syllables: int) -> list[Run]:
    rows = execute(
        """
        SELECT line.* FROM unnest(%s::text[]) AS word, LATERAL (
            (SELECT id, sound, words, syllables FROM corpus_line
             WHERE end_word = word AND syllables >= %s ORDER BY syllables LIMIT %s)
            UNION ALL
            (SELECT id, sound, words, syllables FROM corpus_line
             WHERE end_word = word AND syllables < %s ORDER BY syllables DESC LIMIT %s)
        ) AS line
        """,
        [end_words, syllables, _AT_LEAST_AS_LONG, syllables, _SHORTER],
    )
    return [Run([line_id], *rest) for line_id, *rest in rows]


def runs_of_length(end_words: list[str], syllables: int) -> Iterator[Run]:
    """Successive lines of a stanza that together come within a syllable of the length."""
    rows = execute(
        """
        SELECT last.id, line.id, sound, words, syllables FROM unnest(%s::text[]) AS word, LATERAL (
            SELECT id, poem_id, stanza_id, position FROM corpus_line
            WHERE end_word = word AND syllables < %s ORDER BY syllables DESC LIMIT %s
        ) AS last, LATERAL (
            SELECT id, sound, words, syllables, position FROM corpus_line
            WHERE poem_id = last.poem_id AND position BETWEEN last.position - %s AND last.position
                AND stanza_id IS NOT DISTINCT FROM last.stanza_id
        ) AS line
        ORDER BY last.id, line.position DESC
        """,
        [end_words, syllables - 3, _RUNS, min(syllables // 8, _LONGEST_RUN - 1)],
    )
    for _, lines in groupby(rows, itemgetter(0)):
        run = Run([], b"", [], 0)
        for _, line_id, sound, words, count in lines:
            run = Run(
                [line_id, *run.ids], sound + run.sound, words + run.words, count + run.syllables
            )
            if abs(run.syllables - syllables) <= 1:
                yield run
