"""Keep count of the poems' words that the dictionary lacks. Writers hold Lock.SOUNDS."""

from django.db import connection
from django.db.models import Max, QuerySet

from corpus.models import Line, WordCount

_ADD = """
    INSERT INTO corpus_wordcount AS counted (key, uses, first_line, last_line)
    SELECT key, %s * count(*), min(id), max(id)
    FROM (SELECT id, unnest(words) AS key FROM ({lines}) AS lines (id, words)) AS uses
    GROUP BY key HAVING NOT EXISTS (SELECT FROM corpus_pronunciation WHERE word = key)
    ON CONFLICT (key) DO UPDATE SET
        uses = counted.uses + excluded.uses,
        first_line = least(counted.first_line, excluded.first_line),
        last_line = greatest(counted.last_line, excluded.last_line)
"""


def add(lines: QuerySet[Line], times: int = 1) -> None:
    sql, parameters = lines.values_list("id", "words").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(_ADD.format(lines=sql), [times, *parameters])


def subtract(lines: QuerySet[Line]) -> None:
    add(lines, times=-1)
    WordCount.objects.filter(uses__lte=0).delete()


def count_new_lines() -> None:
    """Ids only grow, so no line past the last example has added to a count."""
    last = WordCount.objects.aggregate(last=Max("last_line", default=0))["last"]
    add(Line.objects.filter(pk__gt=last))


def forget() -> None:
    """The next `count_new_lines` then counts them all."""
    WordCount.objects.all().delete()


def commonest(count: int) -> list[str]:
    return list(WordCount.objects.order_by("-uses", "key").values_list("key", flat=True)[:count])
