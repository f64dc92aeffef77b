import pytest

from corpus.research.experiments.replies import verse_line

GIVEN = "The sun has left the sky,"
VERSE = "And all the swallows fly"


@pytest.mark.parametrize(
    "reply",
    [
        VERSE,
        f'Sure! Here\'s the next line:\n\n"{VERSE}"\n\nI hope this helps!',
        f"Certainly!\n**{VERSE}**",
        f"Here is a continuation of your poem.\n{VERSE}",
        f"Next line: {VERSE}",
        f"The next rhyming line could be: “{VERSE}”",
        f"1. {VERSE}\n2. And now the day must die",
        f"the sun has left the sky\n{VERSE}\nInto the west",
        f"{GIVEN} / {VERSE}",
        f"```text\n> {VERSE}\n```",
        f"{VERSE} (rhymes with sky)",
        f"<think>\nsky, high, fly\n</think>\n{VERSE}",
        f"Couplet 4:\r\n{VERSE}\r\n",
    ],
)
def test_finds_the_verse_in_a_chatty_reply(reply):
    assert verse_line(reply, GIVEN) == VERSE


@pytest.mark.parametrize(
    "verse",
    ["Sure as the tide, the years go by", "Here is the place where I would lie", "I say: why"],
)
def test_leaves_verse_that_looks_like_talk(verse):
    assert verse_line(verse, GIVEN) == verse


@pytest.mark.parametrize("reply", ["", "...", GIVEN, "Sure! Here it is:", "<think>sky, high"])
def test_a_reply_may_hold_no_verse(reply):
    assert verse_line(reply, GIVEN) == ""


def test_a_line_that_was_cut_short_has_no_end_word():
    assert verse_line("And all the swallows", GIVEN, cut_short=True) == ""
    assert verse_line(f"{VERSE}\nInto the", GIVEN, cut_short=True) == VERSE
