from corpus.snapshot import take_snapshot
from tests.small import store_verse
from webui.serving.warming import read_poets_words


def test_a_stored_line_needs_no_guess_once_the_poets_words_are_read(db, monkeypatch):
    store_verse("the snorvish moon", "a glimbrous tune")
    snapshot = take_snapshot()
    snapshot.pronouncer._remembered.clear()
    read_poets_words(snapshot)
    guessed = []
    monkeypatch.setattr("phonetics.pronouncer.guess", lambda words: guessed.extend(words) or [])
    words = snapshot.pronouncer.read("the snorvish moon").words
    assert (words[1].source, guessed) == ("guessed", [])
