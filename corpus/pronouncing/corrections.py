"""Curators' readings of words, and the words of the poems that may need one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from corpus import jobs
from corpus.db import locks
from corpus.models import Correction, Job, Line, Revision, WordCount
from corpus.pronouncing.line_sounds import repronounce
from corpus.snapshot import Snapshot, take_snapshot
from phonetics.errors import InputError
from phonetics.phones import Phones, stresses
from phonetics.pronouncer import LONGEST_WORD, Pronouncer
from phonetics.reading.tokens import tokens, without_accents
from phonetics.transcription import parse_phones
from phonetics.verse.line import Source, Word

MOST_READINGS = 6
_WORDS_AT_ONCE = 100


class NoVowel(InputError):
    """Nearly always a slip, though `shh` and `hmm` have none."""


@dataclass(frozen=True)
class UnknownWord:
    word: Word
    uses: int
    examples: list[Line]
    place: int  # among all the words that the dictionary lacks, so a list can start from it


def one_word(pronouncer: Pronouncer, text: str) -> Word:
    """The word that a curator means. An apostrophe at its edge is part of it, as in `'ware`."""
    found = tokens(text) if len(text) <= LONGEST_WORD else []
    words = pronouncer.read(text).words if len(found) == 1 else ()
    if not words:
        raise InputError(f"Give one word in Latin letters, of at most {LONGEST_WORD} characters.")
    [word], key = words, without_accents(found[0][2])
    return Word(key, 0, key, word.readings, word.source)


@transaction.atomic
def correct(curator: User, spelling: str, typed: str, is_sure: bool = False) -> Correction:
    """Confirm, correct or add a word. `typed` has its readings, the usual one first."""
    readings = _parse_readings(typed)
    if not is_sure and not stresses(readings[0]):
        raise NoVowel("That reading has no vowel, so the word would have no syllable and no rhyme.")
    return _record(curator, spelling, ", ".join(map(" ".join, readings)))


@transaction.atomic
def withdraw(curator: User, spelling: str) -> Correction:
    return _record(curator, spelling, "")


def apply_correction(word: str) -> int:
    """The job that follows a correction. Returns how many lines now sound otherwise."""
    locks.hold(locks.Lock.SOUNDS)  # an import that began before the correction ends first
    # A word of the dictionary's is read without looking up any other.
    candidates = {word, word.strip("'"), *WordCount.objects.values_list("key", flat=True)}
    keys = take_snapshot().pronouncer.touched_by(word, candidates)
    return repronounce(Line.objects.filter(words__overlap=keys))


def latest_job(word: str) -> Job | None:
    return jobs.calls_of(apply_correction).filter(arguments__word=word).last()


def unknown_words(
    snapshot: Snapshot, source: Source, containing: str, start: int, count: int
) -> list[UnknownWord]:
    """The poems' guessed or derived words, most frequent first, with two lines that use each."""
    counts = WordCount.objects.filter(key__contains=containing).order_by("-uses", "key")
    found = list(islice(_read_from(source, snapshot.pronouncer, counts, start), count))
    ids = {pk for _, row, _ in found for pk in (row.first_line, row.last_line)}
    lines = Line.objects.with_sources().in_bulk(ids)

    def examples(row: WordCount) -> list[Line]:
        given = map(lines.get, dict.fromkeys((row.first_line, row.last_line)))
        return [line for line in given if line and row.key in line.words]

    return [UnknownWord(word, row.uses, examples(row), place) for place, row, word in found]


def _parse_readings(typed: str) -> list[Phones]:
    parts = [part for part in re.split("[,;\n]", typed) if part.strip()] or [""]
    if len(parts) > MOST_READINGS:
        raise InputError(f"A word can have at most {MOST_READINGS} readings.")
    readings = list(dict.fromkeys(map(parse_phones, parts)))
    if len(readings) > 1 and not all(map(stresses, readings)):
        raise InputError("Put spaces between phones, and commas only between readings.")
    return readings


def _record(curator: User, spelling: str, phones: str) -> Correction:
    word = one_word(take_snapshot().pronouncer, spelling).key
    latest = Correction.objects.filter(word=word).order_by("pk").last()
    if not latest and not phones:
        raise InputError(f"“{word}” has no correction to withdraw.")
    jobs.enqueue(apply_correction, word=word)  # even for a repeat, in case the last job failed
    if not latest or latest.phones != phones:
        latest = Correction.objects.create(word=word, phones=phones, curator=curator)
        Revision.touch("corrections")
    return latest


def _read_from(
    source: Source, pronouncer: Pronouncer, counts: QuerySet[WordCount], start: int
) -> Iterator[tuple[int, WordCount, Word]]:
    """A page needs only a stretch of the list, so words are read as they are asked for."""
    while batch := list(counts[start : start + _WORDS_AT_ONCE]):
        spoken_lines = pronouncer.read_all(row.key for row in batch)
        for place, (row, said) in enumerate(zip(batch, spoken_lines, strict=True), start):
            yield from ((place, row, word) for word in said.words[:1] if word.source == source)
        start += _WORDS_AT_ONCE
