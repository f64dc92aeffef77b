import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.formats import chicago, jsonl, tei
from corpus.formats.poems import DEEPEST_INDENT, Poem, Stanza, clean, from_margin
from corpus.poems.chicago_corpus import read_corpus
from phonetics.schemes.notation import label
from tests.corpus.formats.reading import essence, read
from tests.needs import public_data

each_format = pytest.mark.parametrize("format", [chicago, tei, jsonl])

AWKWARD = [
    *("RHYME a a *", "TITLE", "\\AUTHOR x", "LOOSE-LINES", "<l>&amp;]]>", "a , b", "Gray, Thomas"),
    *("*** START OF THE PROJECT GUTENBERG EBOOK", '"s": 1'),
    *("ſo ﬁne", "[…]", "II.", "By the same", "Chorus"),
]
names = (st.text(max_size=12) | st.sampled_from(AWKWARD)).map(clean)
lines = names.filter(bool)
labels = st.sampled_from(["a", "b", "w", "x", "X", "A", "a1", "7"])


@st.composite
def stanzas(draw):
    verse = tuple(draw(st.lists(lines, min_size=1, max_size=5)))
    fitting = st.lists(labels, min_size=len(verse), max_size=len(verse))
    any_length = st.lists(labels, max_size=9) | st.just([label(n // 2) for n in range(60)])
    indents = st.lists(st.integers(0, DEEPEST_INDENT), min_size=len(verse), max_size=len(verse))
    return Stanza(
        verse,
        tuple(draw(fitting | any_length)),
        tuple(draw(fitting | st.just([]))),
        indents=tuple(draw(indents | st.just([]))),
    )


poems = st.builds(
    Poem,
    names,
    names,
    st.lists(stanzas(), max_size=3).map(from_margin),
    st.lists(lines, max_size=2).map(tuple),
).filter(lambda poem: poem.lines)


def assert_comes_back(format, poems):
    found = read("".join(format.write(poems)))
    assert essence(found) == essence(poems)
    assert indents_of(found) == indents_of(poems)


def indents_of(poems):
    return [stanza.indents for poem in poems for stanza in poem.stanzas]


@each_format
@settings(max_examples=60)
@given(st.lists(poems, min_size=1, max_size=3))
def test_any_poems(format, poems):
    assert_comes_back(format, poems)


@each_format
def test_the_whole_corpus(format):
    poems = [poem for _, poem in read_corpus(public_data("chicago/english_raw"))]
    assert_comes_back(format, poems)
