from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.formats import tei
from corpus.formats.poems import Poem

TAGS = [
    *("div", 'div type="poem"', 'div type="part"', "lg", 'lg part="F"', 'lg rhyme="aa"', "lg"),
    *("p", "ab", "sp", "q", "quote", "cit", "note", "front", "floatingText", "body", "text", "hi"),
    *("app", "lem", "rdg", "choice", "del", "add", "head", "byline", "label", "list", "gap"),
]
LEAVES = ["<l>@</l>", "<l>@</l>", '<l part="F">@</l>', "<head>II</head>", "<head>A</head>"]
LEAVES += ["<lb/>", "<pb/>", "some words", "\n", "<l/>", '<l copyOf="#a"/>']


def element(tag, children):
    return f"<{tag}>{''.join(children)}</{tag.split()[0]}>"


markup = st.recursive(
    st.sampled_from(LEAVES),
    lambda inner: st.builds(element, st.sampled_from(TAGS), st.lists(inner, max_size=4)),
    max_leaves=10,
)


@settings(max_examples=200)
@given(st.lists(markup, max_size=3))
def test_each_line_is_read_once_or_something_is_reported(parts):
    first, *rest = element("TEI", parts).split("@")
    words = [f"line{number}x" for number, _ in zip(count(), rest)]
    text = first + "".join(word + after for word, after in zip(words, rest, strict=True))
    kept, is_reported = "", False
    for found in tei.read([text]):
        if isinstance(found, Poem):
            assert found.lines and all(found.lines)
            kept += " ".join(found.lines)
        is_reported |= not isinstance(found, Poem) or bool(found.problems)
    assert all(kept.count(word) == 1 or (is_reported and word not in kept) for word in words)
