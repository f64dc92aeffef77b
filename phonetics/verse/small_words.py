"""The small words that speech passes over, though the dictionary stresses them."""

_GRAMMAR_WORDS = """
    a an the and or nor but if as than that so yet
    at by for from in of on to with through till 'til
    i me my we us our you your ye thou thee thy he him his she her it its they them their
    who whom whose which what when where there this these those
    am is are was were be been art wert has have had hath hast do does did doth dost
    can could may might must shall shalt should will wilt would
    i'm i've i'll i'd you're you've you'll he's she's it's we're we'll they're 'tis 'twas
"""
GRAMMAR_WORDS = frozenset(_GRAMMAR_WORDS.split())

# Those that can lean on the word before them at a line's end, so that `know it` rhymes with `poet`.
_ENCLITICS = """
    it me thee you ye him her us them em 'em one is was be not on in of to for at all so too then
    there now sir man out up 't 's
"""
ENCLITICS = frozenset(_ENCLITICS.split())
