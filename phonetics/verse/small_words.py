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

# Finer classes, for the scanner, which learns how readily each takes a beat. They also hold the
# words that are neither grammar nor quite content.
_CLASSES = {
    "article": "a an the",
    "conjunction": "and or nor but if as than that so yet though tho' while since lest because",
    "preposition": """at by for from in of on to with through thro' till 'til o'er ere like into
        unto upon over under among amid against before between without within""",
    "subject": "i we you ye thou he she it they",
    "object": "me us thee him them 'em",
    "possessive": "my our your thy his her its their thine mine",
    "question": "who whom whose which what when where why how whence",
    "pointer": "there this these those here then now thus such",
    "auxiliary": """am is are was were be been art wert has have had hath hast do does did doth dost
        can could may might must shall shalt should will wilt would canst didst""",
    "contraction": """i'm i've i'll i'd you're you've you'll you'd he's he'd he'll she's she'd
        she'll it's we're we'll we've we'd they're they'll they'd that's there's
        'tis 'twas 'twere""",
    "quantity": "all no not some each one more most much too both none",
    "particle": "up down out off forth back",
    "cry": "o oh ah lo",
}
_CLASS_OF = {word: name for name, words in _CLASSES.items() for word in words.split()}


def word_class(key: str) -> str:
    return _CLASS_OF.get(key, "content")
