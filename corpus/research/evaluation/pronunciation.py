"""How well, and how fast, words outside CMUdict are pronounced."""

import time
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import fmean, median

from corpus.measurements.report import Figure, Report
from corpus.research.datasets import chicago, packaged_pronouncer, table
from corpus.research.experiments.couplets import Couplet, split_couplets
from phonetics.dictionary import packaged_dictionary
from phonetics.phones import Phones, unstressed
from phonetics.pronouncer import Pronouncer
from phonetics.reading.espeak import transcribe
from phonetics.reading.guesser import guess
from phonetics.rhyme.paper import last_syllable
from phonetics.verse.line import Word


def evaluate() -> Report:
    listed, poems, pronouncer = wiktionary_readings(), chicago(), packaged_pronouncer()
    lines = [line for _, poem in poems for line in poem.lines]
    figures = [
        *_new_words(pronouncer, listed),
        _coverage(pronouncer, lines),
        *_rhymes(*split_couplets(poems, pronouncer)),
        *_speed(lines, [word for word in listed if word >= "m"]),
    ]
    return Report("Pronouncing", figures)


def wiktionary_readings() -> dict[str, list[Phones]]:
    listed = defaultdict(list)
    for row in table("pronunciations.tsv"):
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


def _coverage(pronouncer: Pronouncer, lines: list[str]) -> Figure:
    worded = pronouncer.read_all(line for line in lines if any(map(str.isalpha, line)))
    sounded = fmean(bool(line.words) for line in worded)
    peers = {"CMUdict alone": fmean(_is_in_cmudict(line.words) for line in worded)}
    return Figure("Chicago lines with a word that have a sound", sounded, ".3%", "100%", peers)


def _is_in_cmudict(words: Iterable[Word]) -> bool:
    return all(word.source == "dictionary" for word in words)


def _matches(couplets: list[Couplet], in_cmudict: bool) -> list[bool]:
    return [
        last_syllable(first.end.phones) == last_syllable(second.end.phones)
        for first, second in couplets
        if _is_in_cmudict([first.end, second.end]) == in_cmudict
    ]


def _rhymes(training: list[Couplet], test: list[Couplet]) -> list[Figure]:
    inside = _matches(training + test, in_cmudict=True)
    held_out = _matches(test, in_cmudict=False)
    outside = _matches(training, in_cmudict=False) + held_out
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
