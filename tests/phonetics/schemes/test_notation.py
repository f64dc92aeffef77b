import pytest
from hypothesis import given
from hypothesis import strategies as st

from phonetics.errors import InputError
from phonetics.schemes.notation import (
    canonical,
    format_scheme,
    parse_scheme,
    parse_stanza,
    rhyme_groups,
    successive_pairs,
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("abab", "abab"),
        ("A B A B", "abab"),
        ("Abab", "abab"),
        ("1 2 1 2", "abab"),
        ("1212", "abab"),
        ("10, 11, 10, 11", "abab"),
        ("a-b-a-b", "abab"),
        (" c d c d\n", "abab"),
        ("abab cdcd ee", "ababcdcdee"),
        ("abab-cdcd", "ababcdcd"),
        ("-a-a", "abcb"),
        ("XaXa", "abcb"),
        ("aa-a", "aaba"),
        ("---", "abc"),
        ("a a *", "aabbcc"),
        ("xaxa*", "abcbdefe"),
    ],
)
def test_ways_to_type_a_scheme(typed, meant):
    assert parse_scheme(typed, len(meant)) == tuple(meant)
    if "*" not in typed:
        assert parse_stanza(typed, 20) == tuple(meant)


@pytest.mark.parametrize(
    ("typed", "reason"), [("*", "one letter"), ("a!", "cannot hold"), ("ab-b-", "at most 4 lines")]
)
def test_a_stanza_of_any_length_is_refused_with_its_reason(typed, reason):
    with pytest.raises(InputError, match=reason):
        parse_stanza(typed, 4)


@pytest.mark.parametrize(
    ("typed", "lines", "reason"),
    [
        ("aabbcc", 4, "for 6 lines, but there are 4"),
        ("a-b-a-b", 7, "for 4 lines, but there are 7"),
        ("aa*", 5, "does not repeat evenly in 5 lines"),
        ("", 4, "one letter for each line"),
        ("*", 4, "one letter for each line"),
        ("ab<b", 4, "cannot hold '<'"),
    ],
)
def test_refusals_say_why(typed, lines, reason):
    with pytest.raises(InputError, match=reason):
        parse_scheme(typed, lines)


@given(st.integers(0, 60), st.lists(st.integers(0, 70), min_size=1, max_size=40))
def test_a_formatted_scheme_reads_back(distinct, more):
    scheme = canonical([*range(distinct), *more])
    assert parse_scheme(format_scheme(scheme), len(scheme)) == scheme


@given(st.text("abxXz12-* ,é", max_size=8), st.integers(1, 6))
def test_anything_typed_fits_or_is_refused(typed, lines):
    try:
        scheme = parse_scheme(typed, lines)
    except InputError:
        return
    assert len(scheme) == lines
    assert scheme == canonical(scheme)


def test_groups_and_pairs_leave_out_unrhymed_lines():
    assert rhyme_groups("abcbb") == [[1, 3, 4]]
    assert successive_pairs("abcbb") == [(1, 3), (3, 4)]
