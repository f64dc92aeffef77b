"""A poem's scheme, form, metre and echoes. Nothing here is stored."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

from corpus.formats import plain
from corpus.formats import poems as given
from corpus.models import Line, Poem, Poet
from corpus.poems.outline import OutlinedStanza, outline, outlined_form, pages
from corpus.reviewing.replay import overlap
from corpus.reviewing.site_detector import current_model
from corpus.snapshot import Snapshot
from corpus.studio.footprints import MOST_POEMS, AmongPoets, compare, sample_poems, sample_sounds
from phonetics.errors import InputError
from phonetics.phones import Phones, pack
from phonetics.schemes.notation import Scheme, canonical, relabelled
from phonetics.schemes.results import rhymed_readings
from phonetics.schemes.sonnets import detect_any_layout
from phonetics.verse.devices import Echo, find_echoes
from phonetics.verse.fixed_forms import form_name, in_metre
from phonetics.verse.line import SpokenLine, Word
from phonetics.verse.scansion.metres import Metre
from phonetics.verse.scansion.results import LineScansion, PoemScansion
from phonetics.verse.scansion.scanner import scan
from phonetics.wordlists.offence import any_offensive

MAX_CHARACTERS = 50_000
MAX_LINES = 2000
_EXCERPTS, _EXCERPT_LINES = 5, 14


@dataclass(frozen=True)
class HeardLine:
    text: str
    spoken: SpokenLine
    scansion: LineScansion


@dataclass(frozen=True)
class HeardStanza:
    lines: list[HeardLine]
    poem_scheme: Scheme  # in labels that hold across the poem
    echoes: list[Echo]
    metre: Metre | None
    is_whole: bool = True

    @property
    def scheme(self) -> Scheme:
        return canonical(self.poem_scheme)

    @property
    def form(self) -> str:
        return in_metre(form_name([self.scheme]), self.metre) if self.is_whole else ""


@dataclass(frozen=True)
class HeardPoem:
    stanzas: list[HeardStanza]
    form: str  # of the whole poem, though these may be only some of its stanzas
    metre: Metre | None  # likewise; none for free verse
    unspoken: list[str]
    source: Poem | None = None
    typed: given.Poem | None = None  # if it was pasted: with its title, and what was left out


@dataclass(frozen=True)
class Hearing:
    poems: list[HeardPoem]
    comparison: AmongPoets | None  # none if nothing could be pronounced


class _Scanned(NamedTuple):
    """Each by stanza and line."""

    texts: Sequence[Sequence[str]]
    spoken: list[list[SpokenLine]]
    scansion: PoemScansion


def hear_text(snapshot: Snapshot, text: str) -> Hearing:
    """Its title, byline, labels and chords are set aside, as on import."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(text) > MAX_CHARACTERS or len(lines) > MAX_LINES:
        raise InputError(
            f"A poem can have at most {MAX_CHARACTERS:,} characters and {MAX_LINES:,} lines."
        )
    if not lines:
        raise InputError("Write or paste a poem.")
    snapshot.pronouncer.check_new_words(text)
    typed = plain.read_one(text, snapshot.pronouncer)
    poem = replace(_hear(_scanned(snapshot, [each.lines for each in typed.stanzas])), typed=typed)
    sounds = [
        pack(line.spoken.phones)
        for stanza in poem.stanzas
        for line in stanza.lines
        if line.spoken.words
    ]
    if not sounds:
        raise InputError("Nothing in that text could be pronounced.")
    return Hearing([poem], compare(snapshot, [sounds]))


def hear_poem(
    snapshot: Snapshot, poem: Poem, stanzas: Sequence[OutlinedStanza], page: range
) -> Hearing:
    """One of the pages of a stored poem's outline, and the footprint of the whole."""
    sounds = sample_sounds(Poem.objects.filter(pk=poem.pk))
    heard = _hear_stored(snapshot, poem, stanzas, page)
    return Hearing([heard], compare(snapshot, sounds) if sounds else None)


def hear_poet(snapshot: Snapshot, poet: Poet) -> Hearing:
    """The openings of a few poems, and the footprint of many."""
    poems, excerpts = sample_poems(poet), []
    for poem in poems[:MOST_POEMS]:
        stanzas = outline(poem)
        opening = pages(stanzas, _EXCERPT_LINES)[0]
        words = Line.objects.within(poem.pk, opening).values_list("words", flat=True)
        if not any(map(any_offensive, words)):
            excerpts.append(_hear_stored(snapshot, poem, stanzas, opening))
        if len(excerpts) == _EXCERPTS:
            break
    sounds = sample_sounds(poems)
    return Hearing(excerpts, compare(snapshot, sounds, but=poet) if sounds else None)


def _hear_stored(
    snapshot: Snapshot, poem: Poem, stanzas: Sequence[OutlinedStanza], page: range
) -> HeardPoem:
    """A stored scheme goes before the detector's, and so do its links to other stanzas."""
    # The first page gives the poem its metre, so that every page and excerpt names the same one.
    first_page = pages(stanzas)[0]
    opening = _scanned_page(snapshot, poem, stanzas, first_page)
    is_opening = page.start == first_page.start
    scanned = opening if is_opening else _scanned_page(snapshot, poem, stanzas, page)
    shown = [(stanza, part) for stanza in stanzas if (part := overlap(stanza.span, page))]
    labels: list[Sequence[Hashable]] = []
    for stanza, part in shown:
        # The detector would hear a cut stanza in part, but heard it whole for its suggestion.
        known = stanza.stored or (stanza.suggested if part != stanza.span else ())
        labels.append(known[part.start - stanza.span.start : part.stop - stanza.span.start])
    count = len(shown)
    heard = _hear(_Scanned(scanned.texts[:count], scanned.spoken[:count], scanned.scansion), labels)
    for number, found in enumerate(heard.stanzas):
        labels[number] = labels[number] or [("detected", name) for name in found.poem_scheme]
    schemes, metre = relabelled(labels), opening.scansion.metre
    form = form_name(schemes) if len(page) == poem.line_count else outlined_form(stanzas)
    return HeardPoem(
        [
            replace(found, poem_scheme=scheme, is_whole=part == stanza.span)
            for (stanza, part), found, scheme in zip(shown, heard.stanzas, schemes, strict=True)
        ],
        in_metre(form, metre),
        metre,
        heard.unspoken,
        poem,
    )


def _scanned_page(
    snapshot: Snapshot, poem: Poem, stanzas: Sequence[OutlinedStanza], page: range
) -> _Scanned:
    texts = dict(Line.objects.within(poem.pk, page).values_list("position", "text"))
    parts = [part for stanza in stanzas if (part := overlap(stanza.span, page))]
    return _scanned(snapshot, [[texts.get(at, "") for at in part] for part in parts])


def _scanned(snapshot: Snapshot, stanzas: Sequence[Sequence[str]]) -> _Scanned:
    said = iter(snapshot.pronouncer.read_all(line for stanza in stanzas for line in stanza))
    spoken = [list(islice(said, len(stanza))) for stanza in stanzas]
    return _Scanned(stanzas, spoken, scan(stanzas, spoken))


def _hear(scanned: _Scanned, known: Sequence[Sequence[Hashable]] = ()) -> HeardPoem:
    """The detector is not asked if every stanza's labels are `known`."""
    stanzas, spoken, scansion = scanned
    if known and all(known):
        readings = chain.from_iterable(map(rhymed_readings, spoken, known))
        labels = chain.from_iterable(relabelled(known))
    else:
        detected = detect_any_layout(spoken, current_model()).stanzas
        readings = chain.from_iterable(found.readings for found in detected)
        labels = chain.from_iterable(found.poem_scheme for found in detected)
    heard = []
    for texts, lines, own in zip(stanzas, spoken, scansion.stanzas[: len(stanzas)], strict=True):
        words = [_as_rhymed(line, next(readings)) for line in lines]
        heard_lines = list(map(HeardLine, texts, map(SpokenLine, words), own.lines))
        poem_scheme = tuple(islice(labels, len(lines)))
        heard.append(HeardStanza(heard_lines, poem_scheme, find_echoes(words), own.metre))
    unspoken = (piece for stanza in spoken for line in stanza for piece in line.unspoken)
    form = form_name([stanza.poem_scheme for stanza in heard])
    return HeardPoem(
        heard, in_metre(form, scansion.metre), scansion.metre, list(dict.fromkeys(unspoken))
    )


def _as_rhymed(line: SpokenLine, reading: Phones) -> tuple[Word, ...]:
    return (*line.words[:-1], *(replace(word, readings=(reading,)) for word in line.words[-1:]))
