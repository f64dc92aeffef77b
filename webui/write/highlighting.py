"""Mark up a heard poem, so that the style sheet can light any one of its devices."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from urllib.parse import quote

from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from corpus.poems.analysis import HeardLine, HeardPoem, HeardStanza
from phonetics.ipa import to_ipa
from phonetics.schemes.notation import Scheme, relabelled
from phonetics.verse.devices import Place
from phonetics.verse.fixed_forms import SONNET_LINES, heading_lines
from webui.desk.diagrams import HUES

_STRESS_MARKS = str.maketrans("012", "×/\\")

Highlight = tuple[str, int, str]  # a device, a hue, and the sound that is shared


@dataclass(frozen=True)
class LitLine:
    label: str
    hue: int
    html: SafeString
    syllables: int


def light(poem: HeardPoem) -> list[tuple[HeardStanza, list[LitLine]]]:
    return [
        (stanza, _light_stanza(stanza, letters))
        for stanza, letters in zip(poem.stanzas, _letters(poem), strict=True)
    ]


def _letters(poem: HeardPoem) -> list[Scheme]:
    """They start afresh in each stanza, unless stanzas share rhymes or make up one sonnet."""
    schemes = [stanza.poem_scheme for stanza in poem.stanzas]
    heading = heading_lines(schemes)
    if poem.form.endswith("sonnet") and sum(map(len, schemes[heading:])) == SONNET_LINES:
        return [*[("",)] * heading, *relabelled(schemes[heading:])]
    labels = [name for scheme in schemes for name in set(scheme)]
    shares_rhymes = len(set(labels)) < len(labels)
    return schemes if shares_rhymes else [stanza.scheme for stanza in poem.stanzas]


def _light_stanza(stanza: HeardStanza, scheme: Scheme) -> list[LitLine]:
    highlights: defaultdict[Place, list[Highlight]] = defaultdict(list)
    lit: Counter[str] = Counter()
    for echo in stanza.echoes:
        highlight = (
            echo.device.split()[-1],
            lit[echo.device] % HUES,
            to_ipa(echo.sound).strip("ˈˌ"),
        )
        lit[echo.device] += 1
        for place in echo.places:
            highlights[place].append(highlight)
    search = reverse("words")
    hues = {label: place % HUES for place, label in enumerate(dict.fromkeys(scheme))}
    return [
        LitLine(label, hues[label], _html(line, number, highlights, search), line.spoken.syllables)
        for number, (line, label) in enumerate(zip(stanza.lines, scheme, strict=True))
    ]


def _html(
    line: HeardLine, number: int, highlights: dict[Place, list[Highlight]], search: str
) -> SafeString:
    parts, done = [], 0
    stresses = line.spoken.word_stresses
    for at, word in enumerate(line.spoken.words):
        inner = word.text
        for highlight in highlights.get((number, at), ()):
            inner = format_html(
                '<span class="{} hue-{}" data-sound="{}">{}</span>', *highlight, inner
            )
        marks = stresses[at].translate(_STRESS_MARKS)
        parts.append((line.text[done : word.start], search, quote(word.key), marks, inner))
        done = word.end
    words = format_html_join("", '{}<a href="{}?q={}" data-stress="{}">{}</a>', parts)
    return format_html("{}{}", words, line.text[done:])
