"""How well, and how fast, words outside CMUdict are pronounced."""

import csv
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import fmean, median

from corpus.formats.poems import Stanza
from corpus.measurements.report import Figure, Report
from corpus.poems.chicago_corpus import read_corpus
from corpus.research.datasets import TEST_POETS, dataset
from phonetics.dictionary import packaged_dictionary
from phonetics.phones import Phones, unstressed
from phonetics.pronouncer import Pronouncer
from phonetics.reading.espeak import transcribe
from phonetics.reading.guesser import guess
from phonetics.rhyme.paper import last_syllable
from phonetics.schemes.notation import successive_pairs
from phonetics.verse.line import SpokenLine


def evaluate() -> Report:
    listed = wiktionary_readings()
    stanzas = [
        (poet, stanza)
        for poet, poem in read_corpus(dataset("chicago/english_raw"))
        for stanza in poem.stanzas
    ]
    pronouncer = Pronouncer(packaged_dictionary())
    lines = [line for _, stanza in stanzas for line in stanza.lines]
    read = dict(zip(lines, pronouncer.read_all(lines), strict=True))
    figures = [
        *_new_words(pronouncer, listed),
        *_coverage(lines, read),
        *_rhymes(stanzas, read),
        *_speed(lines, [word for word in listed if word >= "m"]),
    ]
    sources = Counter(word.source for line in lines for word in read[line].words)
    return Report("Pronouncing", figures, {"sources": dict(sources)})


def wiktionary_readings() -> dict[str, list[Phones]]:
    listed = defaultdict(list)
    with dataset("pronunciations.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            listed[row["word"]].append(tuple(row["phones"].split()))
    return listed


def _new_words(pronouncer: Pronouncer, listed: dict[str, list[Phones]]) -> list[Figure]:
    def right(words: list[str], readings: list[Phones]) -> float:
        pairs = zip(words, readings, strict=True)
        return fmean(unstressed(phones) in listed[word] for word, phones in pairs)

    def pronounced(words: list[str]) -> float:
        return right(words, [line.phones for line in pronouncer.read_all(words)])

    studied = [word for word in listed if word < "m"]
    held_out = [word for word in listed if word >= "m"]
    peers = {"eSpeak NG (recorded)": 0.583, "g2p_en (recorded)": 0.453}
    return [
        Figure(
            "Wiktionary words right, m to z", pronounced(held_out), target="≥ 64%", others=peers
        ),
        Figure("  by the guesser alone", right(held_out, guess(held_out))),
        Figure("  by its eSpeak NG hints alone", right(held_out, list(map(transcribe, held_out)))),
        Figure("Wiktionary words right, a to l (studied)", pronounced(studied)),
    ]


def _coverage(lines: list[str], read: dict[str, SpokenLine]) -> list[Figure]:
    worded = [read[line] for line in lines if any(map(str.isalpha, line))]
    in_cmudict = fmean(all(word.source == "dictionary" for word in u.words) for u in worded)
    return [
        Figure(
            "Chicago lines with a word that have a sound",
            fmean(bool(line.words) for line in worded),
            ".3%",
            "100%",
            {"CMUdict alone": in_cmudict},
        )
    ]


def _rhymes(stanzas: list[tuple[str, Stanza]], read: dict[str, SpokenLine]) -> list[Figure]:
    inside, outside, held_out = [], [], []
    for poet, stanza in stanzas:
        if len(stanza.scheme) != len(stanza.lines):
            continue
        for pair in successive_pairs(stanza.scheme):
            ends = [word for at in pair for word in read[stanza.lines[at]].words[-1:]]
            if len(ends) < 2:
                continue
            matched = last_syllable(ends[0].phones) == last_syllable(ends[1].phones)
            if all(word.source == "dictionary" for word in ends):
                inside.append(matched)
            else:
                outside.append(matched)
                held_out += [matched] * (poet in TEST_POETS)
    peers = {"g2p_en (recorded)": 0.58, "pairs inside CMUdict": fmean(inside)}
    return [
        Figure("Rhymes outside CMUdict that match", fmean(outside), target="≥ 72%", others=peers),
        Figure("  of the eight held-out poets", fmean(held_out)),
        Figure("  pairs, of all poets", len(outside), ",d"),
    ]


def _speed(lines: list[str], unseen: list[str]) -> list[Figure]:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        cold, one = fresh.submit(_time_from_cold, lines, unseen).result()
    return [
        Figure(f"CPU seconds for {len(lines):,} lines, from cold", cold, ".1f", "≤ 10"),
        Figure("CPU milliseconds for one guessed word, median", 1000 * median(one), ".1f", "≤ 5"),
        Figure("  slowest", 1000 * max(one), ".1f"),
    ]


def _time_from_cold(lines: list[str], unseen: list[str]) -> tuple[float, list[float]]:
    """Runs in a new process, whose clock has counted its start and its imports too."""
    pronouncer = Pronouncer(packaged_dictionary())
    for start in range(0, len(lines), 5000):
        pronouncer.read_all(lines[start : start + 5000])
    cold, times = time.process_time(), []
    pronouncer = Pronouncer(pronouncer.dictionary)
    for word in unseen[::4]:
        before = time.process_time()
        if pronouncer.read(word).words[0].source == "guessed":
            times.append(time.process_time() - before)
    return cold, times
