import pytest

from phonetics.verse.fixed_forms import form_name


@pytest.mark.parametrize(
    ("scheme", "name"),
    [
        ("aabbccdd", "couplets"),
        ("aabbcccddee", "couplets"),
        ("aa bb cc", "couplets"),
        ("abcb defe", "ballad"),
        ("abababcc", "ottava rima"),
        ("abababcc dededeff", "ottava rima"),
        ("ababbcc", "rhyme royal"),
        ("ababbcbcc dedeefeff", "Spenserian stanzas"),
        ("aabba", "limerick"),
        ("aba bcb cdc ded e", "terza rima"),
        ("aba bcb cdc ded ee", "terza rima sonnet"),
        ("aba aba aba aba aba abaa", "villanelle"),
        ("ababcdcdefefgg", "Shakespearean sonnet"),
        ("abab bcbc cdcd ee", "Spenserian sonnet"),
        ("abbaabba cdcdcd", "Petrarchan sonnet"),
        ("abbacddceffegg", "sonnet"),
        ("aaaaa", "monorhyme"),
        ("abcd efg", "unrhymed"),
        ("abcabbd", ""),
        ("aa bcbc deed", ""),
        ("a", ""),
        ("", ""),
    ],
)
def test_names(scheme, name):
    assert form_name([tuple(stanza) for stanza in scheme.split()]) == name
