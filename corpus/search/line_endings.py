"""Lines by their end word and length. Each look-up walks an index outward from the wanted length,
so the size of the corpus hardly matters."""

from typing import NamedTuple

from corpus.index.tables import execute

_AT_LEAST_AS_LONG, _SHORTER = 10, 2  # lines for each word


class Candidate(NamedTuple):
    id: int
    sound_key: int
    text: str
    words: list[str]
    syllables: int


def lines_near_length(end_words: list[str], syllables: int) -> list[Candidate]:
    lines = f"SELECT {', '.join(Candidate._fields)} FROM corpus_line WHERE end_word = word"
    rows = execute(
        f"""
        SELECT line.* FROM unnest(%s::text[]) AS word, LATERAL (
            ({lines} AND syllables >= %s ORDER BY syllables LIMIT %s)
            UNION ALL ({lines} AND syllables < %s ORDER BY syllables DESC LIMIT %s)
        ) AS line
        """,
        [end_words, syllables, _AT_LEAST_AS_LONG, syllables, _SHORTER],
    )
    return list(map(Candidate._make, rows))
