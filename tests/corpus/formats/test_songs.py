import pytest

from tests.corpus.formats.reading import BUS, OWL, TEA, read, typed, verse

SUNG = {
    "lrc": "[ar:Poet One]\n[ti:The Owl]\n[al:Night]\n[by:a fan]\n[00:05.10]{}\n[00:09.40] {}",
    "lrc with word times": "[ti:The Owl]\n[ar:Poet One]\n[00:05]<00:05.10>{}\n[00:09]{} <00:12.00>",
    "chordpro": (
        "{{title: The Owl}}\n{{artist: Poet One}}\n{{key: G}}\n\n"
        "{{sov}}\n[G]{} [D7]\n{}[Em/B]\n{{eov}}"
    ),
    "chordpro with a tab": (
        "# mine\n{{t:The Owl}}\n{{lyricist: Poet One}}\n{}\n{}\n{{sot}}\nslide up\n{{eot}}"
    ),
    "chords above": "The Owl\nby Poet One\nCapo 2\n\n[Intro] G  D\n\nG   Cadd9 | F#m\n{}\nD\n{}",
    "a transcript": "# The Owl\nAuthor: Poet One\n0:05 {}\n0:09 {}",
}


@pytest.mark.parametrize("way", SUNG)
def test_tags_times_and_chords_are_no_verse(way):
    (poem,) = read(SUNG[way].format(*OWL))
    assert (poem.poet, verse([poem])) == ("Poet One", [("The Owl", [OWL])])


def test_a_chord_inside_a_word_leaves_it_whole():
    assert (
        read("The [G]ket[Am7]tle sings,\nthe [C]kettle stops.")[0].lines[0] == "The kettle sings,"
    )


def test_a_line_under_several_times_is_sung_at_each():
    text = f"[00:01][01:00]{OWL[0]}\n[00:05][01:05]{OWL[1]}\n[00:20]\n[00:30]{BUS[0]}"
    assert verse(read(text)) == [("", [OWL, (BUS[0], *OWL)])]


@pytest.mark.parametrize(
    "label",
    ["[Verse 1: Singer]", "[Pre-Chorus]", "[Hook]", "Chorus:", "CHORUS", "Verse 2", "(Chorus x2)"],
)
def test_labels_part_stanzas_and_are_reported(label):
    (poem,) = read(f"{label}\n{typed(OWL)}\n{label}\n{typed(BUS)}")
    assert verse([poem]) == [("", [OWL, BUS])]
    assert [problem.line for problem in poem.problems] == [1, 4]


def test_a_timed_line_is_never_a_title():
    (poem,) = read(f"[ti:Owl]\n[00:01]{OWL[0]}\n[00:03]\n[00:05]Oh Maria\n[00:06]\n[00:09]{OWL[1]}")
    assert poem.lines == [OWL[0], "Oh Maria", OWL[1]]


def test_a_poem_may_be_called_bridge():
    poems = read(f"Bridge\n\n{typed(OWL)}\n\nKettle\n\n{typed(TEA)}")
    assert verse(poems) == [("Bridge", [OWL]), ("Kettle", [TEA])]


def test_words_that_look_like_chords_or_times_stay():
    lines = ["A", "small", "thing at", "3:15 in the morning."]
    assert read(typed(["It was", *lines]))[0].lines[1:] == lines
