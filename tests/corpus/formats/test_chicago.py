import pytest

from corpus.formats.chicago_files import read_pinned
from tests.corpus.formats.reading import read, schemes, verse


def stanza(header, lines):
    return f"AUTHOR A\nTITLE T\n{header}\n\n" + "a line\n" * lines


@pytest.mark.parametrize(
    ("header", "lines", "scheme"),
    [
        ("RHYME a a *", 6, "aabbcc"),
        ("RHYME a b c b *", 8, "abcbdefe"),
        (" RHYME  a A a X", 4, "aAaX"),
        ("RHYME abab", 4, "abab"),
        ("RHYME", 2, ""),
    ],
)
def test_schemes(header, lines, scheme):
    (poem,) = read(stanza(header, lines))
    assert (schemes([poem]), poem.all_problems) == ([scheme], [])


@pytest.mark.parametrize("headers", ["RHYME a b\nRHYME-POEM c d", "RHYME-POEM c d\nRHYME a b"])
def test_the_poems_scheme_stands_before_or_after(headers):
    (found,) = read(stanza(headers, 2))[0].stanzas
    assert (found.scheme, found.poem_scheme) == (("a", "b"), ("c", "d"))


def test_a_scheme_of_the_wrong_length_is_kept_and_flagged():
    poems = read(stanza("RHYME a a b b c c", 4))
    (problem,) = poems[0].all_problems
    assert schemes(poems) == ["aabbcc"]
    assert (problem.line, problem.message) == (3, "The scheme is for 6 lines, but there are 4.")


def test_odd_headers_lose_no_line():
    poems = read("TITLE T\n\nno header\n\nRHYME a a\nRHYME a a\none\ntwo\n\nthree\nfour\n")
    assert verse(poems) == [("T", [("no header",), ("one", "two", "three", "four")])]
    assert sorted(problem.line for problem in poems[0].all_problems) == [3, 5, 6]


def test_numbers_in_the_margin_are_no_part_of_a_line():
    (poem,) = read("TITLE Sonnet  5\nRHYME a b\npass'd along      230 \nin 1914\n")
    assert (poem.title, poem.lines) == ("Sonnet 5", ["pass'd along", "in 1914"])


def test_indents_count_from_the_poems_margin_and_past_line_numbers():
    (poem,) = read("TITLE T\nRHYME a b a\n    one\n      two\n10  three\nRHYME a\n\t\tfour\n")
    assert [found.indents for found in poem.stanzas] == [(0, 2, 0), (4,)]


def test_a_pinned_files_stanzas_each_have_their_own_margin():
    (poem,) = read_pinned("byron", b"TITLE T\nRHYME a\none\nRHYME a b\n     two\n       three\n")
    assert [found.indents for found in poem.stanzas] == [(), (0, 2)]
