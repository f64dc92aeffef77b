import pytest

from corpus.formats import tei
from corpus.formats.poems import Poem, Stanza
from phonetics.schemes.notation import label
from tests.corpus.formats.reading import read, schemes
from tests.corpus.formats.tei.documents import document, lines
from tests.needs import public_data


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f'<lg rhyme="abab">{lines(4)}</lg>', ["abab"]),
        (f'<lg rhyme="aa">{lines(4)}</lg>', ["aabb"]),
        (f'<lg rhyme="-a-a">{lines(4)}</lg>', ["abcb"]),
        (f'<lg rhyme="XaXa">{lines(4)}</lg>', ["abcb"]),
        (f'<lg rhyme="a-b-a-b">{lines(4)}</lg>', ["abab"]),
        (f'<lg rhyme="1 2 1 2">{lines(4)}</lg>', ["abab"]),
        (f'<div rhyme="aa"><lg>{lines(4)}</lg><lg>{lines(2)}</lg></div>', ["aabb", "aa"]),
        (f'<div rhyme="aa">{lines(4)}</div>', ["aabb"]),
        (f'<div rhyme="aa"><lg rhyme="ab">{lines(2)}</lg><lg>{lines(2)}</lg></div>', ["ab", "aa"]),
        (f'<lg rhyme="ababcc"><lg>{lines(4)}</lg><lg>{lines(2)}</lg></lg>', ["abab", "aa"]),
        (
            '<lg><l><rhyme label="p">a</rhyme></l><l>b</l><l><rhyme label="p">c</rhyme></l></lg>',
            ["aba"],
        ),
    ],
)
@pytest.mark.parametrize("namespace", ["", ' xmlns="http://www.tei-c.org/ns/1.0"'])
def test_schemes(body, expected, namespace):
    (poem,) = read(document(body, namespace))
    assert (poem.poet, poem.title, schemes([poem])) == ("Poet One", "Book", expected)
    assert not poem.all_problems


def test_a_scheme_of_the_wrong_length_is_kept_and_flagged():
    poems = read(document(f'\n<lg rhyme="aabbcc">{lines(4)}</lg>'))
    assert (schemes(poems), [found.line for found in poems[0].all_problems]) == (["aabbcc"], [2])


def test_an_export_never_uses_x_as_a_label():
    scheme = ("X", "X", *(label(line // 2) for line in range(60)))
    text = "".join(tei.write([Poem("", "", (Stanza(("a line",) * 62, scheme),))]))
    assert "x" not in text.partition('rhyme="')[2].partition('"')[0].lower()


def test_real_files():
    def poems_in(folder):
        return [poem for path in public_data(folder).iterdir() for poem in read(path.read_bytes())]

    assert sum(len(poem.all_problems) for poem in poems_in("tei/epg64")) == 9
    (elegy,) = (poem for poem in poems_in("tei/gray") if poem.title.startswith("Elegy"))
    assert schemes([elegy]) == ["abab"] * 32
    assert elegy.lines[0] == "The curfew tolls the knell of parting day,"
