"""How often typed poems are parted and titled rightly, and whether a wrong guess is a doubt."""

from corpus.formats import plain
from corpus.formats.layout import looks
from corpus.formats.poems import Poem
from corpus.measurements.report import Figure, Report
from corpus.poems.chicago_corpus import read_corpus
from corpus.research.datasets import TEST_POETS, dataset, packaged_pronouncer, poems_in
from corpus.research.typed_texts import typed_texts

TEXTS = 2_000
_BOOKS = ("books/frost_29345-8.txt", "books/blake_1934-0.txt", "more-books/service_207.txt")


def evaluate() -> Report:
    poems = [
        poem for poet, poem in read_corpus(dataset("chicago/english_raw")) if poet in TEST_POETS
    ]
    poems += [poem for book in _BOOKS for poem in poems_in(dataset(book))]
    total = right = unsaid = needless = 0
    for typed in typed_texts(poems, TEXTS, seed=1):
        found = [
            poem
            for poem in plain.read(typed.lines, packaged_pronouncer())
            if isinstance(poem, Poem)
        ]
        for title, lines in typed.poems:
            holders = [poem for poem in found if not set(poem.lines).isdisjoint(lines)]
            exact = [poem for poem in holders if poem.lines == lines]
            is_right = any(looks.key(poem.title) == looks.key(title) for poem in exact)
            total += 1
            right += is_right
            unsaid += not is_right and not any(poem.doubts for poem in holders)
            needless += is_right and all(poem.doubts for poem in exact)
    return Report(
        "Titles in typed text",
        [
            Figure("Poems with exactly their title and lines", right / total),
            Figure("Wrong, with no doubt shown", unsaid / total),
            Figure("Right, with a doubt shown", needless / total),
        ],
    )
