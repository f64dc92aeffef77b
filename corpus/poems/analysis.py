"""A poem's scheme, form, stresses and echoes. Nothing here is stored."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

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
    poem_scheme: Scheme  # in labels that hold across the poem
    echoes: list[Echo]
    is_whole: bool = True

    @property
    def scheme(self) -> Scheme:
        return canonical(self.poem_scheme)

    @property
    def form(self) -> str:
        return form_name([self.scheme]) if self.is_whole else ""


@dataclass(frozen=True)
class HeardPoem:
    stanzas: list[HeardStanza]
    form: str  # of the whole poem, though these may be only some of its stanzas
    unspoken: list[str]
    source: Poem | None = None
    typed: given.Poem | None = None  # if it was pasted: with its title, and what was left out


@dataclass(frozen=True)
class Hearing:
    poems: list[HeardPoem]
    comparison: AmongPoets | None  # none if nothing could be pronounced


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
    poem = replace(_hear(snapshot, [stanza.lines for stanza in typed.stanzas]), typed=typed)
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
    texts = dict(Line.objects.within(poem.pk, page).values_list("position", "text"))
    shown = [(stanza, part) for stanza in stanzas if (part := overlap(stanza.span, page))]
    labels: list[Sequence[Hashable]] = []
    for stanza, part in shown:
        # The detector would hear a cut stanza in part, but heard it whole for its suggestion.
        known = stanza.stored or (stanza.suggested if part != stanza.span else ())
        labels.append(known[part.start - stanza.span.start : part.stop - stanza.span.start])
    heard = _hear(snapshot, [[texts.get(at, "") for at in part] for _, part in shown], labels)
    for number, found in enumerate(heard.stanzas):
        labels[number] = labels[number] or [("detected", name) for name in found.poem_scheme]
    schemes = relabelled(labels)
    return HeardPoem(
        [
            replace(found, poem_scheme=scheme, is_whole=part == stanza.span)
            for (stanza, part), found, scheme in zip(shown, heard.stanzas, schemes, strict=True)
        ],
        form_name(schemes) if len(page) == poem.line_count else outlined_form(stanzas),
        heard.unspoken,
        poem,
    )


def _hear(
    snapshot: Snapshot, stanzas: Sequence[Sequence[str]], known: Sequence[Sequence[Hashable]] = ()
) -> HeardPoem:
    """The detector is not asked if every stanza's labels are `known`."""
    said = iter(snapshot.pronouncer.read_all(line for stanza in stanzas for line in stanza))
    spoken = [list(islice(said, len(stanza))) for stanza in stanzas]
    if known and all(known):
        readings = chain.from_iterable(map(rhymed_readings, spoken, known))
        labels = chain.from_iterable(relabelled(known))
    else:
        detected = detect_any_layout(spoken, current_model()).stanzas
        readings = chain.from_iterable(found.readings for found in detected)
        labels = chain.from_iterable(found.poem_scheme for found in detected)
    heard = []
    for texts, lines in zip(stanzas, spoken, strict=True):
        words = [_as_rhymed(line, next(readings)) for line in lines]
        heard_lines = list(map(HeardLine, texts, map(SpokenLine, words)))
        poem_scheme = tuple(islice(labels, len(lines)))
        heard.append(HeardStanza(heard_lines, poem_scheme, find_echoes(words)))
    unspoken = (piece for stanza in spoken for line in stanza for piece in line.unspoken)
    form = form_name([stanza.poem_scheme for stanza in heard])
    return HeardPoem(heard, form, list(dict.fromkeys(unspoken)))


def _as_rhymed(line: SpokenLine, reading: Phones) -> tuple[Word, ...]:
    return (*line.words[:-1], *(replace(word, readings=(reading,)) for word in line.words[-1:]))
