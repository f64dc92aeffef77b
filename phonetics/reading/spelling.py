"""Elided, old and British spellings, and today's American words that they may stand for."""

import re

Rules = list[tuple[re.Pattern[str], str]]

_C = "[b-df-hj-np-tv-xz]"
_V = "[aeiouy]"


def _rules(*rules: tuple[str, str]) -> Rules:
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]


# Printers once had u and v, and i and j, as two shapes of one letter.
_LETTER_SHAPES = _rules(
    ("vv", "w"),
    (f"^v(?={_C})", "u"),  # vnto
    ("(?<=[aeio])u(?=[aei])", "v"),  # haue
    ("^i(?=u|o[uy])", "j"),  # ioy
)
# Habits that seldom turn one of today's words into another. They apply in this order.
_SURE = _LETTER_SHAPES + _rules(
    (f"(?<=[lrdnub])u(?={_V})", "v"),  # selues
    (f"(?<={_V})u(?=[oy']|$)", "v"),  # fauour, heau'n
    (f"(^|(?<=^[aeiu][nbd])|(?<=^sub|^con|^per)|(?<=^re|^ma))i(?={_V})", "j"),  # subiect
    # Elisions
    ("(?<=[eo])('e?r|e'r)e?", "ver"),  # o'er, e're
    ("(?<=[wchs]ou)'d", "ld"),  # wou'd
    ("(?<=[pkshfxc])'t$|(?<=...[bgmnlrsvzwy])(?<![aeiou][nlr])d$", "'d"),  # plac't, seemd
    ("(?<=.)'(?=.)(?!d$|s$)", "e"),  # heav'n
    ("(?<=.)'(?=[rnl].)", "o"),  # am'rous
    ("(?<=.)'(?=[nlct].)", "i"),  # med'cine
    ("(?<=.)'(?=r.)", "u"),  # nat'ral
    ("(?<=.)'(?=.)(?!d$|s$)", ""),  # wand'ring, once spelled without its e
    (f"(?<={_C})(?=r(ing|ed|ous|est|eth)$)", "e"),  # wandring
    ("(?<=[vtkpd])(?=n(ing|ed|ly)$)", "e"),  # threatning
    # British
    ("(?<=..)our", "or"),
    (f"(?<={_C})re(?=s?$)", "er"),
    ("(?<=[ei])nce(?=s?$|less)", "nse"),
    ("(?<=..[iy])s(?=e[sdr]?$|ing|ation)", "z"),
    ("(?<=..)gue(?=s?$)", "g"),
    # Old
    ("(?<=..)ie(?=$|ng)", "y"),  # beautie
    ("(?<=.)y(?=.)|^y(?=[^aeiou])", "i"),  # tyme
    (f"(?<=[aeo])i(?=e|$|{_C})", "y"),  # daies
    ("(?<=[aeiou](ss|ll|ff|ck))e$|(?<=[aeiou][wy])e$", ""),  # kisse
    (r"([bdgmnprt])\1e$", r"\1"),  # sunne
    (f"(?<={_C}{_C})(?<!{_C}[lr])(?<![nrd][cg]|th|tt|.s)e(?=$|ly$|ness|less|ful)", ""),  # selfe
    (f"(?<={_V}{_V}[bdfklmnprt])e(?=$|ly$|ness|less|ful|ment)", ""),  # queene
    (f"({_V}{_C}+[eo][rm]|x)e$", r"\1"),  # mothere
    (f"({_V}.*{_V})ll(?=s?$|ed$|ing$|ers?$|ous)", r"\1l"),  # cruell
    ("(?<=..i)ck(?=s?$)", "c"),  # musick
    ("(?<=[nr])ck", "k"),  # thinck
    ("aun(?=[cdtgs])", "an"),  # daunce
    ("(?<=...)cio(?=n|us)", "tio"),  # pacion
    ("(?<=...)tious", "cious"),  # pretious
    ("(?<=.[pkhx])t$", "ed"),  # fixt
    ("(?<=.[eio])st$", "ssed"),  # kist
    ("(?<=[aeiou])pt$", "pped"),  # stopt
)
# Trusted only when they lead straight to a common word.
_LOOSE = _rules(
    ("(?<=[aeiou])([lsf])(?=$|ness)", r"\1\1"),  # wil
    (r"(?<=[aeiou])([lnpt])\1(?=[aeiou])", r"\1"),  # pitty
    ("(?<=..i)que(?=s?$)", "c"),  # publique
    (f"(?<=...)[ao]e(?={_C}.)", "e"),  # mediaeval
    ("(?<=.)ou(?=[nrl]|$)", "ow"),  # croun
    ("(?<=.)ou(?=d)", "oo"),  # bloud
    ("(?<=.)ow(?=[nrld])", "ou"),  # sownd
    ("(?<=.)ea(?=[^d])", "ee"),  # chear
    ("(?<=.)(ee|ie)(?=.)", "ea"),  # neer
    ("(?<=.)(ei|ee)(?=[vfl])", "ie"),  # feild
    ("ew(?=e?s?$)", "ue"),  # subdew
    ("^ver(?=t)", "vir"),  # vertue
    ("^i(?=[nm]....)", "e"),  # intreat
    ("(?<=[aeiou])z(?=e)", "s"),  # surprize
)
_FOR_GUESSING = _rules(
    ("èd", "id"),
    ("(?<=[^aeiou])y'd$", "ied"),
    ("(?<=[^e])'d$|(?<=[pkshfxc])'t$", "ed"),
    ("(?<=[^aeiou])'(?=[rn])", "e"),
    ("'(?!s$)", ""),
    ("(?<=[nl]ess)e$", ""),
    ("(?<=..ful)l$", ""),
)
_MOST_CHANGES = 4
_MOST_RESPELLINGS = 64


def respellings(spelling: str) -> dict[str, int]:
    """Other spellings of a word, each with the number of changes that lead to it.

    >>> respellings("selfe")["self"], respellings("vnkinde")["unkind"]
    (1, 2)
    """
    return _apply(_SURE, {spelling: 0})


def loose_respellings(sure: dict[str, int]) -> dict[str, int]:
    return _apply(_LOOSE, dict(sure))


def _apply(rules: Rules, found: dict[str, int]) -> dict[str, int]:
    for pattern, replacement in rules:
        for old in list(filter(pattern.search, found)):
            if found[old] < _MOST_CHANGES and len(found) < _MOST_RESPELLINGS:
                found.setdefault(pattern.sub(replacement, old), found[old] + 1)
    return found


def modernised(spelling: str) -> str:
    """The spelling to guess from, where no known word is near.

    >>> modernised("vnreau'd")
    'unreaved'
    """
    for pattern, replacement in _FOR_GUESSING + _LETTER_SHAPES:
        spelling = pattern.sub(replacement, spelling)
    return spelling
