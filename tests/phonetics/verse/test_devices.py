import pytest

from phonetics.verse.devices import find_echoes


@pytest.fixture
def found(pronouncer):
    def found(text, device):
        stanza = [pronouncer.read(line).words for line in text.splitlines()]
        return [
            " ".join(stanza[line][word].text for line, word in echo.places)
            for echo in find_echoes(stanza)
            if echo.device == device
        ]

    return found


@pytest.mark.parametrize(
    ("device", "text", "expected"),
    [
        (
            "alliteration",
            "The fair breeze blew, the white foam flew",
            ["fair foam flew", "breeze blew"],
        ),
        ("alliteration", "a knight at noon, a cat in the city", ["knight noon"]),
        ("alliteration", "the sea and then the sea", []),
        ("alliteration", "fair\nfoam", []),
        ("assonance", "the rain in a grave place", ["rain grave place"]),
        ("assonance", "a cat in a hat", []),
        ("consonance", "a stroke of luck", ["stroke luck"]),
        ("consonance", "he thinks it blank", ["thinks blank"]),
        ("consonance", "dogs and birds", []),
        (
            "internal rhyme",
            "Once upon a midnight dreary, while I pondered, weak and weary",
            ["dreary weary"],
        ),
        ("internal rhyme", "we saw the light\nat night we slept", ["light night"]),
        ("internal rhyme", "we saw the light\nand slept at night", []),
        ("internal rhyme", "night after night", []),
    ],
)
def test_devices_are_found_by_sound(found, device, text, expected):
    assert found(text, device) == expected


def test_far_words_of_one_long_line_do_not_echo(found):
    assert found("fair " + "and the " * 10 + "foam", "alliteration") == []
