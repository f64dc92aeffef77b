"""Lines with their poets and poems. In SQL, which the ORM takes longer to write than to run."""

from collections.abc import Iterable
from typing import NamedTuple

from corpus.index.tables import execute, id_array


class Citation(NamedTuple):
    text: str
    poet: str
    poem: str
    words: list[str]


def cite(line_ids: Iterable[int]) -> dict[int, Citation]:
    """Without those whose collection has been removed meanwhile."""
    rows = execute(
        """SELECT line.id, text, poet.name, poem.title, words FROM corpus_line AS line
        JOIN corpus_poem AS poem ON poem.id = poem_id JOIN corpus_poet AS poet ON poet.id = poet_id
        WHERE line.id = ANY(%s)""",
        [id_array(line_ids)],
    )
    return {line_id: Citation(*rest) for line_id, *rest in rows}
