import pytest

from tests.corpus.formats.spreadsheet.sheets import CART, KILN, OWL, Sheet, cell

QUATRAINS = [KILN + OWL, CART + KILN]
TERCETS = [(*KILN, OWL[0]), (*CART, OWL[1])]


def schemes(sheet):
    return [("".join(stanza.scheme), "".join(stanza.poem_scheme)) for stanza in sheet.stanzas]


def in_a_cell(stanzas, typed):
    return Sheet([["poem", "scheme"], [cell(*stanzas), typed]])


def by_line(lines, marks):
    rows = (["Kiln", line, mark] for line, mark in zip(lines, marks, strict=True))
    return Sheet([["title", "line", "rhyme"], *rows])


@pytest.mark.parametrize("typed", ["abab", "A B A B", "1 2 1 2", "1212", "a-b-a-b"])
def test_a_scheme_in_a_cell(typed):
    assert schemes(in_a_cell(QUATRAINS[:1], typed)) == [("abab", "")]


@pytest.mark.parametrize("typed", ["abab cdcd", "ABAB-CDCD", "ababcdcd", "abab", "abab*"])
def test_each_stanza_has_its_own_labels(typed):
    sheet = in_a_cell(QUATRAINS, typed)
    assert schemes(sheet) == [("abab", "")] * 2 and not sheet.read[0].all_problems


def test_rhymes_across_stanzas():
    lines = [*TERCETS[0], "", *TERCETS[1]]
    stanza_rows = [["Kiln", 1, cell(TERCETS[0]), "aba"], ["Kiln", 2, cell(TERCETS[1]), "bcb"]]
    for sheet in (
        in_a_cell(TERCETS, "aba bcb"),
        by_line(lines, [*"aba", "", *"bcb"]),
        by_line(lines, ["aba bcb", *[""] * 6]),
        Sheet([["title", "stanza", "text", "scheme"], *stanza_rows]),
    ):
        assert schemes(sheet) == [("aba", "aba"), ("aba", "bcb")]


def test_labels_that_start_again_do_not_link_stanzas():
    assert schemes(by_line([*KILN, "", *OWL], [*"aa", "", *"aa"])) == [("aa", "")] * 2


def test_a_blank_label_is_an_unrhymed_line():
    assert schemes(by_line(QUATRAINS[0], ["", "B", "", "B"])) == [("abcb", "")]


def test_labels_stay_with_their_lines_when_rows_are_left_out():
    lines = ["[Verse 1]", *KILN, "[Chorus]", *OWL, KILN[0]]
    sheet = by_line(lines, ["", "a", "a", "", "b", "b", "a"])
    assert [len(stanza.scheme) for stanza in sheet.stanzas] == [len(s.lines) for s in sheet.stanzas]
    labels = [label for s in sheet.stanzas for label in s.poem_scheme or s.scheme]
    assert (sheet.lines, labels) == ([*KILN, *OWL, KILN[0]], [*"aabba"])


def test_a_scheme_of_the_wrong_length_is_kept_and_flagged():
    sheet = in_a_cell(QUATRAINS[:1], "aabbcc")
    assert (schemes(sheet), sheet.read[0].all_problems[0].line) == ([("aabbcc", "")], 2)


def test_only_the_stanza_that_a_scheme_does_not_fit_is_flagged():
    sheet = in_a_cell(QUATRAINS, "aabb ccd")
    assert [len(stanza.problems) for stanza in sheet.stanzas] == [0, 1]


def test_words_are_not_a_scheme():
    sheet = Sheet([["poem", "scheme"], [cell(KILN), "aa"], [cell(KILN + OWL), "none"]])
    assert schemes(sheet) == [("aa", ""), ("", "")]
    assert "not a rhyme scheme" in sheet.stanzas[1].problems[0].message
    assert schemes(by_line(KILN + OWL, ["night", "light", "box", "fox"])) == [("", "")]


def test_a_scheme_that_fits_neither_the_poem_nor_a_stanza_is_flagged_once():
    sheet = in_a_cell(QUATRAINS, "ababcdcdee")
    assert schemes(sheet) == [("", "")] * 2
    (problem,) = sheet.read[0].all_problems
    assert problem.message == "The scheme is for 10 lines, but there are 8."


def test_numbers_for_labels_in_several_stanzas():
    assert schemes(in_a_cell([KILN, OWL], "1122")) == [("aa", "")] * 2
