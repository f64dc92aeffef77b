"""A poem's scheme, form, stresses and echoes. Nothing here is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

from corpus.models import Poem, Poet
from corpus.reviewing.site_detector import current_model
from corpus.snapshot import Snapshot, once_a_snapshot
from corpus.studio.footprints import MOST_POEMS, AmongPoets, compare, sample_poems, sample_sounds
from phonetics.errors import InputError
from phonetics.phones import Phones, pack
from phonetics.schemes.detector import detect
from phonetics.schemes.model import SchemeModel
from phonetics.schemes.notation import Scheme, canonical
from phonetics.verse.devices import Echo, find_echoes
from phonetics.verse.fixed_forms import form_name
from phonetics.verse.line import SpokenLine, Word
from phonetics.wordlists.offence import any_offensive

MAX_CHARACTERS = 50_000
MAX_LINES = 2000
_EXCERPTS, _EXCERPT_LINES = 5, 14


@dataclass(frozen=True)
class HeardLine:
    text: str
    spoken: SpokenLine


@dataclass(frozen=True)
class HeardStanza:
    lines: list[HeardLine]
    scheme: Scheme
    poem_scheme: Scheme  # in labels that hold across the poem
    echoes: list[Echo]

    @property
    def form(self) -> str:
        return form_name([self.scheme])


@dataclass(frozen=True)
class HeardPoem:
    stanzas: list[HeardStanza]
    unspoken: list[str]
    source: Poem | None = None

    @property
    def form(self) -> str:
        return form_name([stanza.poem_scheme for stanza in self.stanzas])


@dataclass(frozen=True)
class Hearing:
    poems: list[HeardPoem]
    comparison: AmongPoets | None  # none if nothing could be pronounced


def hear_text(now: Snapshot, text: str) -> Hearing:
    """Blank lines part the stanzas."""
    lines = [line.strip() for line in text.splitlines()]
    if len(text) > MAX_CHARACTERS or sum(map(bool, lines)) > MAX_LINES:
        raise InputError(
            f"A poem can have at most {MAX_CHARACTERS:,} characters and {MAX_LINES:,} lines."
        )
    if not any(lines):
        raise InputError("Write or paste a poem.")
    now.pronouncer.check_new_words(text)
    poem = _hear(now, [list(stanza) for filled, stanza in groupby(lines, bool) if filled])
    sounds = [
        pack(line.spoken.phones)
        for stanza in poem.stanzas
        for line in stanza.lines
        if line.spoken.words
    ]
    if not sounds:
        raise InputError("Nothing in that text could be pronounced.")
    return Hearing([poem], compare(now, [sounds]))


def hear_poem(now: Snapshot, poem: Poem, positions: range) -> Hearing:
    """Some lines of a stored poem, and the footprint of the whole."""
    sounds = sample_sounds(Poem.objects.filter(pk=poem.pk))
    return Hearing([_hear_stored(now, poem, positions)], compare(now, sounds) if sounds else None)


def hear_poet(now: Snapshot, poet: Poet) -> Hearing:
    """The openings of a few poems, and the footprint of many."""
    poems = sample_poems(poet)
    sounds = sample_sounds(poems)
    shown = islice(filter(_opens_inoffensively, poems[:MOST_POEMS]), _EXCERPTS)
    excerpts = [_hear_stored(now, poem, range(_EXCERPT_LINES)) for poem in shown]
    return Hearing(excerpts, compare(now, sounds, but=poet) if sounds else None)


def _opens_inoffensively(poem: Poem) -> bool:
    opening = poem.lines.filter(position__lt=_EXCERPT_LINES).values_list("words", flat=True)
    return not any(map(any_offensive, opening))


def _hear_stored(now: Snapshot, poem: Poem, positions: range) -> HeardPoem:
    span = poem.lines.filter(position__gte=positions.start, position__lt=positions.stop)
    rows = span.order_by("position").values_list("stanza", "stanza__scheme", "text")
    stanzas = [
        ([row[2] for row in lines], canonical(scheme or ()))
        for (_, scheme), lines in groupby(rows, lambda row: row[:2])
    ]
    heard = _hear(now, [lines for lines, _ in stanzas])
    # A stored scheme goes before the detector's, where it is for just the lines at hand.
    schemes = [
        stored if len(stored) == len(lines) else found.scheme
        for (lines, stored), found in zip(stanzas, heard.stanzas, strict=True)
    ]
    if schemes != [stanza.scheme for stanza in heard.stanzas]:
        heard = replace(heard, stanzas=_relabelled(heard.stanzas, schemes))
    return replace(heard, source=poem)


def _relabelled(stanzas: list[HeardStanza], schemes: list[Scheme]) -> list[HeardStanza]:
    labels = iter(canonical((n, name) for n, scheme in enumerate(schemes) for name in scheme))
    return [
        replace(stanza, scheme=scheme, poem_scheme=tuple(next(labels) for _ in scheme))
        for stanza, scheme in zip(stanzas, schemes, strict=True)
    ]


def _hear(now: Snapshot, stanzas: Sequence[Sequence[str]]) -> HeardPoem:
    said = iter(now.pronouncer.read_all(line for stanza in stanzas for line in stanza))
    spoken = [[next(said) for _ in stanza] for stanza in stanzas]
    (detection,) = detect([spoken], _detector(now))
    heard = []
    for texts, utterances, found in zip(stanzas, spoken, detection.stanzas, strict=True):
        words = list(map(_as_rhymed, utterances, found.readings))
        lines = list(map(HeardLine, texts, map(SpokenLine, words)))
        heard.append(HeardStanza(lines, found.scheme, found.poem_scheme, find_echoes(words)))
    unspoken = (piece for stanza in spoken for line in stanza for piece in line.unspoken)
    return HeardPoem(heard, list(dict.fromkeys(unspoken)))


@once_a_snapshot
def _detector(now: Snapshot) -> SchemeModel:
    return current_model()


def _as_rhymed(line: SpokenLine, reading: Phones) -> tuple[Word, ...]:
    return (*line.words[:-1], *(replace(word, readings=(reading,)) for word in line.words[-1:]))
