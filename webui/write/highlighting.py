"""Mark up a heard poem, so that the style sheet can light any one of its devices."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from urllib.parse import quote

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from corpus.poems.analysis import HeardLine, HeardPoem, HeardStanza
from phonetics.caching import remember
from phonetics.ipa import to_ipa
from phonetics.schemes.notation import Scheme, relabelled
from phonetics.verse.devices import Place
from phonetics.verse.fixed_forms import SONNET_LINES
from phonetics.verse.scansion.faults import Fault
from webui.desk.diagrams import HUES

_address = cache(reverse)
_STRESS_MARKS = str.maketrans("-+", "×/")


@dataclass(frozen=True)
class LitLine:
    label: str
    hue: int
    html: SafeString
    syllables: int  # that the metre counts
    fault: Fault | None


def light(poem: HeardPoem) -> list[tuple[HeardStanza, list[LitLine]]]:
    return [
        (stanza, _light_stanza(stanza, letters))
        for stanza, letters in zip(poem.stanzas, _letters(poem), strict=True)
    ]


def _letters(poem: HeardPoem) -> list[Scheme]:
    """They start afresh in each stanza, unless stanzas share rhymes or make up one sonnet."""
    schemes = [stanza.poem_scheme for stanza in poem.stanzas]
    if poem.form.endswith("sonnet") and sum(map(len, schemes)) == SONNET_LINES:
        return relabelled(schemes)
    labels = [name for scheme in schemes for name in set(scheme)]
    shares_rhymes = len(set(labels)) < len(labels)
    return schemes if shares_rhymes else [stanza.scheme for stanza in poem.stanzas]


def _light_stanza(stanza: HeardStanza, scheme: Scheme) -> list[LitLine]:
    spans: defaultdict[Place, list[str]] = defaultdict(list)  # the opening tags around a word
    lit: Counter[str] = Counter()
    for echo in stanza.echoes:
        device, hue = echo.device.split()[-1], lit[echo.device] % HUES
        sound = to_ipa(echo.sound).strip("ˈˌ")
        span = format_html('<span class="{} hue-{}" data-sound="{}">', device, hue, sound)
        lit[echo.device] += 1
        for place in echo.places:
            spans[place].insert(0, span)
    hues = {label: place % HUES for place, label in enumerate(dict.fromkeys(scheme))}
    lines = []
    for number, (line, label) in enumerate(zip(stanza.lines, scheme, strict=True)):
        html, scansion = _html(line, number, spans), line.scansion
        lines.append(LitLine(label, hues[label], html, len(scansion.positions), scansion.fault))
    return lines


def _html(line: HeardLine, number: int, spans: dict[Place, list[str]]) -> SafeString:
    parts: list[str] = []
    stresses, done = line.scansion.word_stresses, 0
    for at, word in enumerate(line.spoken.words):
        around = spans.get((number, at), [])
        parts += [
            escape(line.text[done : word.start]),
            _opening_link(word.key, stresses.get(word.start, "")),
        ]
        parts += [*around, escape(word.text), "</span>" * len(around), "</a>"]
        done = word.end
    return mark_safe("".join(parts) + escape(line.text[done:]))


@remember(megabytes=5)
def _opening_link(key: str, stresses: str) -> SafeString:
    marks = stresses.translate(_STRESS_MARKS)
    return format_html('<a href="{}?q={}" data-stress="{}">', _address("words"), quote(key), marks)
