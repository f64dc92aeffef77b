"""Hear a sonnet alike with and without the blank lines between its parts."""

from itertools import accumulate, chain, pairwise

from phonetics.schemes.detector import SpokenPoem, detect
from phonetics.schemes.model import SchemeModel
from phonetics.schemes.results import PoemDetection
from phonetics.verse.fixed_forms import SONNET_LINES

# After which lines a sonnet is broken: nowhere, as the English do it, and as the Italians do.
_LAYOUTS = ((), (4, 8, 12), (8,), (4, 8, 11))
_USUAL_BREAKS = set(chain.from_iterable(_LAYOUTS))


def detect_any_layout(poem: SpokenPoem, model: SchemeModel | None = None) -> PoemDetection:
    """The detector leans on stanza breaks, so what may be a sonnet is tried in each usual layout.

    The result has the poem's lines in order, though perhaps in other stanzas.
    """
    *breaks, length = accumulate(map(len, poem or [()]))
    if length != SONNET_LINES or not _USUAL_BREAKS.issuperset(breaks):
        return detect([poem], model)[0]
    lines = list(chain.from_iterable(poem))
    layouts = {}
    for layout in (*_LAYOUTS, tuple(breaks)):
        parts = pairwise([0, *layout, SONNET_LINES])
        layouts[layout] = [lines[start:stop] for start, stop in parts]
    heard = dict(zip(layouts, detect(layouts.values(), model), strict=True))
    sonnets = [heard[layout] for layout in _LAYOUTS if heard[layout].form.endswith("sonnet")]
    # One of a named kind goes before one that merely has fourteen rhymed lines.
    return min(sonnets, key=lambda found: found.form == "sonnet", default=heard[tuple(breaks)])
