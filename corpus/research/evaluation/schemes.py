"""The shipped scheme detector against published annotations, beside RhymeTagger.

Never a site's refitted detector, which may have learned from the test poets.
"""

import os
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from random import Random

from corpus.formats.poems import Poem, Stanza
from corpus.measurements.report import Figure, Report
from corpus.research.datasets import TEST_POETS, chicago
from corpus.research.evaluation import rhymetagger
from corpus.research.evaluation.rhymetagger import Peer
from corpus.research.evaluation.scheme_sets import KnownLines, epg64, later_whitman
from phonetics.dictionary import packaged_dictionary
from phonetics.pronouncer import Pronouncer
from phonetics.schemes.detector import detect
from phonetics.schemes.notation import Scheme, canonical, pair_count, rhyme_groups
from phonetics.schemes.results import StanzaDetection
from phonetics.schemes.suspicion import suspect

# Where the stanzas start whose published schemes are plainly wrong.
KNOWN_ERRORS = {("prior", 568), ("thomas", 930), ("thomas", 937), ("thomas", 944)}
PLANTED_ERRORS = 200
TIMED_STANZAS = 300  # RhymeTagger would need over a minute for all

RUN, RECORDED = "RhymeTagger", "RhymeTagger (recorded)"

Heard = tuple[Stanza, StanzaDetection]


def evaluate() -> Report:
    corpus, tei, whitman = chicago(), epg64(), later_whitman()
    pronouncer = Pronouncer(packaged_dictionary())
    peer = Peer() if rhymetagger.is_installed() else None

    started = _cpu_seconds()
    test = _hear([poem for poet, poem in corpus if poet in TEST_POETS], pronouncer)
    speed = sum(len(stanza.lines) for stanza, _ in test) / (_cpu_seconds() - started)

    training = [(poet, poem) for poet, poem in corpus if poet not in TEST_POETS]
    in_chicago = KnownLines(poem for _, poem in corpus)
    other = [heard for heard in _scorable(_hear(tei, pronouncer)) if heard[0] not in in_chicago]
    free = [heard for heard in _hear(whitman, pronouncer) if 4 <= len(heard[0].lines) <= 12]
    return Report(
        "Rhyme schemes",
        [
            *_test_poets(_scorable(test)),
            *_other_annotators(other, peer),
            _free_verse(free, peer),
            *_speed(speed, test, peer),
            _known_errors(training, test, pronouncer),
            _planted_errors(test, [stanza for _, poem in corpus for stanza in poem.stanzas]),
        ],
    )


def agreement(given: Sequence[Scheme], found: Sequence[Scheme]) -> tuple[float, float]:
    """The share of schemes that are exactly right, and F1 over all pairs of lines in a stanza."""
    both = list(zip(given, found, strict=True))
    exact = sum(canonical(a) == canonical(b) for a, b in both) / len(both)
    shared = sum(pair_count(zip(a, b, strict=True)) for a, b in both)
    return exact, 2 * shared / sum(pair_count(a) + pair_count(b) for a, b in both)


def _hear(poems: Sequence[Poem], pronouncer: Pronouncer) -> list[Heard]:
    stanzas = [stanza for poem in poems for stanza in poem.stanzas]
    lines = iter(pronouncer.read_all(line for stanza in stanzas for line in stanza.lines))
    found = detect([list(islice(lines, len(s.lines))) for s in poem.stanzas] for poem in poems)
    return list(zip(stanzas, (stanza for poem in found for stanza in poem.stanzas), strict=True))


def _scorable(heard: list[Heard]) -> list[Heard]:
    return [(stanza, found) for stanza, found in heard if len(stanza.scheme) == len(stanza.lines)]


def _test_poets(heard: list[Heard]) -> list[Figure]:
    given = [stanza.scheme for stanza, _ in heard]
    exact, f1 = agreement(given, [found.scheme for _, found in heard])
    alone = detect([found.lines] for _, found in heard)
    exact_alone, f1_alone = agreement(given, [poem.stanzas[0].scheme for poem in alone])
    return [
        Figure(
            f"Test poets: stanzas exactly right, of {len(heard):,}",
            exact,
            ".1%",
            "95%",
            {RECORDED: 0.607},
        ),
        Figure("Test poets: F1 over pairs of lines", f1, ".3f", "0.985", {RECORDED: 0.893}),
        Figure("Test poets, each stanza without its poem: exactly right", exact_alone),
        Figure("Test poets, each stanza without its poem: F1", f1_alone, ".3f"),
    ]


def _other_annotators(heard: list[Heard], peer: Peer | None) -> list[Figure]:
    given = [stanza.scheme for stanza, _ in heard]
    exact, f1 = agreement(given, [found.scheme for _, found in heard])
    name, theirs = RECORDED, (0.629, 0.816)
    if peer:
        name, theirs = RUN, agreement(given, peer.schemes([stanza.lines for stanza, _ in heard]))
    return [
        Figure(f"epg64: stanzas exactly right, of {len(heard)}", exact, others={name: theirs[0]}),
        Figure("epg64: F1 over pairs of lines", f1, ".3f", others={name: theirs[1]}),
    ]


def _free_verse(heard: list[Heard], peer: Peer | None) -> Figure:
    lines = sum(len(stanza.lines) for stanza, _ in heard)

    def marked(schemes: list[Scheme]) -> float:
        return (
            sum(
                len(group)
                for (_, found), scheme in zip(heard, schemes, strict=True)
                for group in rhyme_groups(scheme)
                if len({end.key for line in group if (end := found.ends[line])}) > 1
            )
            / lines
        )

    theirs = {RUN: marked(peer.schemes([s.lines for s, _ in heard]))} if peer else {RECORDED: 0.031}
    ours = marked([found.scheme for _, found in heard])
    return Figure(
        f"Whitman: lines marked as rhyming, of {lines:,}", ours, ".1%", "at most 4%", theirs
    )


def _speed(ours: float, test: list[Heard], peer: Peer | None) -> list[Figure]:
    measure = "Lines a CPU second, from text to scheme"
    if not peer:
        return [Figure(measure, ours, ",.0f", "6,000", {RECORDED: 300})]
    sample = [stanza.lines for stanza, _ in Random(0).sample(test, TIMED_STANZAS)]
    started = _cpu_seconds()
    peer.schemes(sample)
    theirs = sum(map(len, sample)) / (_cpu_seconds() - started)
    return [
        Figure(measure, ours, ",.0f", "6,000", {RUN: theirs}),
        Figure("Times as fast as RhymeTagger, in this run", ours / theirs, ".1f", "20"),
    ]


def _cpu_seconds() -> float:
    """Ours and our children's, since RhymeTagger runs eSpeak."""
    return sum(os.times()[:4])


def _known_errors(
    training: list[tuple[str, Poem]], test: list[Heard], pronouncer: Pronouncer
) -> Figure:
    heard = _hear([poem for _, poem in training], pronouncer) + test
    scores = [suspect(found, stanza.scheme).score for stanza, found in heard]
    places = [(poet, stanza.source_line) for poet, poem in training for stanza in poem.stanzas]
    lowest = min(scores[places.index(place)] for place in KNOWN_ERRORS)
    rank = sum(score >= lowest for score in scores)
    return Figure("Queue: place of the last of the four known errors", rank, ",.0f", "at most 100")


def _planted_errors(test: list[Heard], corpus: list[Stanza]) -> Figure:
    by_length = defaultdict(list)
    for stanza in corpus:
        if len(stanza.scheme) == len(stanza.lines):
            by_length[len(stanza.lines)].append(canonical(stanza.scheme))
    random, planted = Random(0), {}
    for number in random.sample(range(len(test)), len(test)):
        stanza, _ = test[number]
        own = canonical(stanza.scheme)
        if others := [scheme for scheme in by_length[len(stanza.lines)] if scheme != own]:
            planted[number] = random.choice(others)
        if len(planted) == PLANTED_ERRORS:
            break
    scores = [suspect(found, planted.get(n, s.scheme)).score for n, (s, found) in enumerate(test)]
    queue = sorted(range(len(test)), key=lambda number: -scores[number])
    caught = len(planted.keys() & queue[:300]) / len(planted)
    return Figure("Queue: planted errors among the test poets' first 300", caught, ".1%", "90%")
