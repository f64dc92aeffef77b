"""Elided, old and British spellings, and today's American words that they may stand for."""

import re

_C = "[b-df-hj-np-tv-xz]"
_V = "[aeiouy]"


def _rules(*rules: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]


# Printers once had u and v, and i and j, as two shapes of one letter.
_LETTER_SHAPES = _rules(
    ("vv", "w"),
    ("^v(?=[b-df-hj-np-tv-xz])", "u"),  # vnto
    ("(?<=[aeio])u(?=[aei])", "v"),  # haue
)
_RESPELLINGS = _LETTER_SHAPES + _rules(
    (f"(?<=[lrdnub])u(?={_V})", "v"),  # selues
    (f"(?<={_V})u(?=[oy']|$)", "v"),  # fauour, heau'n
    (f"(^|(?<=^[aeiu][nbd])|(?<=^sub)|(?<=^con)|(?<=^re)|(?<=^ma))i(?={_V})", "j"),  # ioy
    # Elisions
    ("(?<=[eo])'(?=e[rn])|(?<=[eo]e)'(?=r)", "v"),  # o'er
    ("(?<=.)'(?=.)", "e"),  # heav'n
    ("(?<=.)'(?=[rnl].)", "o"),  # am'rous
    ("(?<=.)'(?=[nlct].)", "i"),  # med'cine
    ("(?<=.)'(?=r.)", "u"),  # nat'ral
    ("(?<=.)'(?=.)", ""),  # ha's
    (f"(?<={_C})(?=r(ing|ed|ous|est|eth|y)$)", "e"),  # wandring
    ("(?<=[vtkpd])(?=n(ing|ed|ly)$)", "e"),  # threatning
    # British
    ("(?<=..)our", "or"),
    (f"(?<={_C})re(?=s?$)", "er"),
    ("(?<=[ei])nce(?=s?$|less)", "nse"),
    ("(?<=..[iy])s(?=e[sdr]?$|ing|ation)", "z"),
    (f"(?<=.)[ao]e(?={_C}.)", "e"),
    ("(?<=..)gue(?=s?$)", "g"),
    # Old
    ("(?<=..)ie(?=$|ng)", "y"),  # beautie
    ("(?<=.)y(?=.)", "i"),  # tyme
    (f"(?<=[aeo])i(?=e|$|{_C})", "y"),  # daies
    ("(?<=[aeiou]..)(?<=ss|ll|ff|ck)e$|(?<=[aeiou][wy])e(?=s?$)", ""),  # kisse, dayes
    (rf"({_C})\1e(?=s?$)", r"\1"),  # sunne
    (f"(?<={_C}{_C})(?<!{_C}[lr])(?<![nrd][cg])(?<!th)e(?=s?$|ly$|ness|less|ful)", ""),  # selfe
    (f"(?<={_V}{_V}[bdfklmnprt])e(?=s?$|ly$|ness|less|ful)", ""),  # queene
    (f"({_V}{_C}+[eo][rnlm]|[aeiou]th|[aiou]r|x|[eo](?=e))e(?=s?$)", r"\1"),  # mothere
    (f"({_V}.*{_C}{_V}+)([lt])\\2(?=s?$|ed$|ing$|ers?$|ous|y$)", r"\1\2"),  # cruell
    (f"(?<={_V})([lsf])(?=$|ness)", r"\1\1"),  # wil
    ("(?<=..i)ck(?=s?$)|(?<=..i)que(?=s?$)", "c"),  # musick
    ("(?<=[nr])ck", "k"),  # thinck
    ("aun(?=[cdtgs])", "an"),  # daunce
    ("(?<=.)ou(?=[nrl]|d|$)", "ow"),  # croun
    ("(?<=.)ow(?=[nrld])", "ou"),  # sownd
    ("(?<=.)ea(?=.)", "ee"),  # chear
    ("(?<=.)(ee|ie)(?=.)", "ea"),  # neer
    ("(?<=.)(ei|ee)(?=[vfl])", "ie"),  # feild
    ("^i(?=[nm]...)", "e"),  # intreat
    ("^e(?=[nm]...)", "i"),  # enflame
    ("(?<=...)cio(?=n|us)", "tio"),  # pacion
    ("(?<=...)tious", "cious"),  # pretious
    ("(?<=.[pkshfx])t$|(?<=.[pkshfx])'t$", "ed"),  # fixt
    ("(?<=[aeiou])st$", "ssed"),  # kist
    ("(?<=[aeiou])pt$", "pped"),  # stopt
    ("(?<=[aeiou][a-z])(?<=[bgmnlrvzwy])d$", "ed"),  # seemd
    ("(?<=..i)n'?$", "ng"),  # lovin'
)
_FOR_GUESSING = _LETTER_SHAPES + _rules(
    ("èd$", "id"),
    ("(?<=[^aeiou])y'd$", "ied"),
    ("(?<=[^e])'d$", "ed"),
    ("(?<=[^aeiou])'(?=[rn])", "e"),
    ("'(?!s$)", ""),
    ("nesse$", "ness"),
    ("lesse$", "less"),
)
_MOST_CHANGES = 4
_MOST_RESPELLINGS = 64


def respellings(spelling: str) -> dict[str, int]:
    """Other spellings of a word, each with the number of changes that lead to it.

    >>> respellings("selfe")["self"], respellings("vnkinde")["unkind"]
    (1, 2)
    """
    found = {spelling: 0}
    for pattern, replacement in _RESPELLINGS:
        for old in list(filter(pattern.search, found)):
            if found[old] < _MOST_CHANGES and len(found) < _MOST_RESPELLINGS:
                found.setdefault(pattern.sub(replacement, old), found[old] + 1)
    return found


def modernised(spelling: str) -> str:
    """The spelling to guess from, where no known word is near.

    >>> modernised("vnreau'd")
    'unreaved'
    """
    for pattern, replacement in [*_FOR_GUESSING, *_LETTER_SHAPES]:
        spelling = pattern.sub(replacement, spelling)
    return spelling
