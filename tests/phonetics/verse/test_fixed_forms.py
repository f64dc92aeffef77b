import pytest

from phonetics.verse.fixed_forms import form_name, in_metre
from phonetics.verse.scansion.metres import Metre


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


@pytest.mark.parametrize(
    ("form", "metre", "name"),
    [
        ("unrhymed", Metre("iambic", (5,)), "blank verse"),
        ("unrhymed", Metre("trochaic", (4,)), "unrhymed"),
        ("unrhymed", None, "unrhymed"),
        ("couplets", Metre("iambic", (5,)), "heroic couplets"),
        ("couplets", Metre("iambic", (4,)), "couplets"),
        ("alternating quatrains", Metre("iambic", (4, 3)), "common metre"),
        ("limerick", Metre("anapestic", (3, 3, 2, 2, 3)), "limerick"),
        ("limerick", Metre("iambic", (5,)), "quintain"),
    ],
)
def test_metre_tells_forms_of_one_scheme_apart(form, metre, name):
    assert in_metre(form, metre) == name
