"""The words that Chicago's poets rhymed, for measuring the ranking of rhymes and for fitting it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from corpus.research.datasets import chicago
from phonetics.lexicon import Lexicon
from phonetics.pronouncer import Pronouncer
from phonetics.rhyme.ranking import Rhymer
from phonetics.rhyme.vocabulary import Vocabulary, missing_words, readings_of
from phonetics.schemes.notation import successive_pairs
from phonetics.verse.line import Word

WordPair = tuple[Word, Word]

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


def pairs_by_poet(pronouncer: Pronouncer) -> dict[str, list[WordPair]]:
    """The end words of each line and of the next line that rhymes with it.

    An end word is a line's last run of letters and apostrophes: `crossed` in `star-crossed`.
    """
    pairs: dict[str, list[WordPair]] = defaultdict(list)
    for poet, poem in chicago():
        for stanza in poem.stanzas:
            if len(stanza.scheme) == len(stanza.lines):
                written = ("".join(_WORD.findall(line)[-1:]) for line in stanza.lines)
                ends = [pronouncer.read(word).words for word in written]
                pairs[poet] += [
                    (ends[i][-1], ends[j][-1])
                    for i, j in successive_pairs(stanza.scheme)
                    if ends[i] and ends[j]
                ]
    return dict(pairs)


def rhymer_from(pairs: Iterable[WordPair], lexicon: Lexicon, pronouncer: Pronouncer) -> Rhymer:
    """A ranking that knows of these rhymes, and of their words, and of no others."""
    counts = Counter((a.key, b.key) for a, b in pairs)
    more = readings_of(missing_words(counts, pronouncer), pronouncer)
    return Rhymer(Vocabulary(lexicon, more), counts)


def partners(pairs: Iterable[WordPair]) -> list[tuple[Word, set[str]]]:
    """Each first word, with the different words that followed it."""
    words: dict[str, tuple[Word, set[str]]] = {}
    for a, b in pairs:
        if a.key != b.key:
            words.setdefault(a.key, (a, set()))[1].add(b.key)
    return list(words.values())
