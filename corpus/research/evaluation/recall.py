"""How many of the ten exactly nearest vectors the index finds, on the site as it stands."""

import random

import numpy as np

from corpus.index.nearest import exactly_nearest, nearest_lines, nearest_words
from corpus.index.tables import sound_key
from corpus.measurements.report import Figure, Report
from corpus.research.evaluation.lines import garbled_lines
from corpus.snapshot import take_snapshot
from corpus.status import status
from phonetics.phones import Sound, pack
from phonetics.spaces import DIMENSIONS

QUERIES = 100
TOP = 10


def evaluate() -> Report:
    snapshot = take_snapshot()
    texts = [query for query, _ in garbled_lines()[:QUERIES]]
    lines = [pack(line.phones) for line in snapshot.pronouncer.read_all(texts)]
    words: list[Sound] = random.Random(0).sample(snapshot.lexicon.sounds, QUERIES)

    found = [
        np.isin(
            exactly_nearest(snapshot, "words", "ear", vector, TOP),
            [sound_key(sound) for sound in nearest_words(snapshot, vector, TOP)],
        )
        for vector in snapshot.index.word_space("ear").embed(words)
    ]
    figures = [Figure("Words, in ear", float(np.mean(found)), ".3f", "0.98")]
    for space in DIMENSIONS:
        found = [
            np.isin(
                exactly_nearest(snapshot, "lines", space, vector, TOP),
                [line.sound_key for line in nearest_lines(snapshot, space, vector, TOP)],
            )
            for vector in snapshot.index.line_space(space).embed(lines)
        ]
        figures.append(Figure(f"Lines, in {space}", float(np.mean(found)), ".3f", "0.98"))
    return Report(f"Recall@10 against an exact search, among {status().lines:,} lines", figures)
