"""Lines that a search by whole sound would miss, found by their words."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from corpus.index.scopes import Scope, select
from corpus.index.tables import execute_with
from phonetics.lexicon import Lexicon
from phonetics.phones import Sound

_FIELDS = ("id", "sound", "words", "end_word")
_RAREST = 4  # words of the query to look for
_EACH_WAY = 40  # lines
_ALL_WAYS = 120
_EACH_END_WORD = 40
_GRAMMAR_WORD = 6.0  # Zipf frequency; in a large corpus such words are slow to look up
_EVERY_OTHER_LINE = 7.0  # and these hardly narrow the search


def lines_with_words(lexicon: Lexicon, words: Sequence[str], scope: Scope) -> dict[int, Sound]:
    """Lines with the words in order, then with all of the rarest, then with fewer and fewer.

    Postgres takes the ways in turn, and stops when it has enough.
    """
    zipf = {word: max(lexicon.zipf[lexicon.rows_of(word)], default=0) for word in words}
    rarest = sorted(zipf, key=zipf.__getitem__)[:_RAREST]
    if len(telling := [word for word in rarest if zipf[word] < _EVERY_OTHER_LINE]) > 1:
        rarest = telling
    groups = [
        list(group)
        for size in range(len(rarest), 0, -1)
        for group in combinations(rarest, size)
        if size == len(rarest) or sum(max(_GRAMMAR_WORD - zipf[word], 0) for word in group) > 1.5
    ]
    lines, parameters = select(scope, *_FIELDS)
    holding = f"SELECT id, sound FROM ({lines}) AS line WHERE words @> %s::text[]"
    in_order = f"{holding} AND strpos(array_to_string(words, ' '), %s) > 0"
    ways = " UNION ALL ".join(
        f"({way} LIMIT {_EACH_WAY})" for way in [in_order, *[holding] * len(groups)]
    )
    values = [*parameters, rarest, " ".join(words)]
    values += [value for group in groups for value in (*parameters, group)]
    return _found(f"{ways} LIMIT {_ALL_WAYS}", values)


def lines_ending_in(
    end_words: Sequence[str], last_words: Sequence[str], scope: Scope
) -> dict[int, Sound]:
    """Some lines for each end word, and those that end just as the query does."""
    lines, parameters = select(scope, *_FIELDS)
    ending = f"SELECT id, sound FROM ({lines}) AS line WHERE end_word ="
    return _found(
        f"""SELECT line.* FROM unnest(%s::text[]) AS word,
            LATERAL ({ending} word LIMIT {_EACH_END_WORD}) AS line
        UNION ALL ({ending} %s AND words[cardinality(words) - 1] = %s LIMIT {_EACH_END_WORD})""",
        [list(end_words), *parameters, *parameters, last_words[-1], last_words[-2:][0]],
    )


def _found(query: str, values: Sequence[Any]) -> dict[int, Sound]:
    # Under a LIMIT the planner hopes to meet matches early in the table, and may read it all.
    return dict(execute_with({"enable_seqscan": "off"}, query, values))
