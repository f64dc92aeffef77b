"""Does the first suggestion for a line from outside the corpus rhyme, and keep its length?"""

import random
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from statistics import fmean, median

import numpy as np

from corpus.measurements.report import Figure, Report
from corpus.models import Line
from corpus.research.datasets import MissingData, dataset, poems_in
from corpus.search.next_lines import Wanted, rhyming_lines
from corpus.setup import lacks_chicago
from corpus.snapshot import Snapshot, take_snapshot
from phonetics.phones import unpack
from phonetics.rhyme.paper import LEAST_ZIPF, last_syllable, succeeds
from phonetics.verse.line import SpokenLine

LINES = 500
LIMIT = 10  # as /api/next-line gives by default


def evaluate() -> Report:
    snapshot = take_snapshot()
    if lacks_chicago():
        raise MissingData("chicago")
    rhymed, perfect, close, seconds = [], [], [], []
    for line in sample(snapshot):
        start = time.perf_counter()
        found = rhyming_lines(snapshot, Wanted(line), LIMIT)
        seconds.append(time.perf_counter() - start)
        answer = snapshot.pronouncer.read(found[0].text) if found else None
        rhymed.append(answer is not None and succeeds(line.words[-1], answer.words[-1]))
        close.append(answer is not None and abs(answer.syllables - line.syllables) <= 1)
        perfect.append(bool(found) and found[0].kind == "perfect")
    return Report(
        f"The next line, for {len(rhymed)} lines from six books",
        [
            Figure("The first suggestion succeeds", fmean(rhymed), target="95%"),
            Figure("It is a perfect rhyme, by our classifier", fmean(perfect)),
            Figure("It is within one syllable", fmean(close), target="90%"),
            Figure("Median time without HTTP, in ms", 1000 * median(seconds), ".1f", target="25"),
        ],
    )


def sample(snapshot: Snapshot, seed: int = 0) -> list[SpokenLine]:
    """Lines that the corpus lacks, and to which some common word would be a successful reply."""
    lexicon = snapshot.lexicon
    replies: dict[object, set[str]] = defaultdict(set)
    for row in np.flatnonzero((lexicon.zipf >= LEAST_ZIPF) & ~lexicon.is_variant):
        replies[last_syllable(unpack(lexicon.readings[row]))].add(lexicon.words[row])

    def is_fair(line: SpokenLine) -> bool:
        if not line.words:
            return False
        last, keys = line.words[-1], [word.key for word in line.words]
        has_rhyme = bool(replies[last_syllable(last.phones)] - {last.key})
        return has_rhyme and not Line.objects.filter(end_word=last.key, words=keys).exists()

    texts = sorted(set(_book_lines()))
    random.Random(seed).shuffle(texts)
    return list(islice(filter(is_fair, map(snapshot.pronouncer.read, texts)), LINES))


def _book_lines() -> Iterator[str]:
    for path in sorted(dataset("books").iterdir()):
        for poem in poems_in(path):
            yield from poem.lines
