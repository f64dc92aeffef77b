"""The costliest input that we know of for each public address, within the stated limits."""

import random
from itertools import product
from string import ascii_lowercase

from phonetics.batching import batches
from phonetics.dictionary import packaged_dictionary
from phonetics.pronouncer import MOST_NEW_LETTERS
from phonetics.studio.tint import MAX_DIFFERENT_WORDS
from phonetics.studio.walk import MAX_RHYMED_STEPS, MAX_STEPS

FIVE_LINES = (
    "Of man's first disobedience, and the fruit of that forbidden tree whose mortal taste "
    "brought death into the world, and all our woe, with loss of Eden, till one greater man "
    "restore us, and regain the blissful seat, sing"
)
SHORT_WORDS = "a tin an it in a sit at a ten as is " * 6  # each stretch is near many other words
WEAK_TAIL = "/T IH1 " + "T AH0 " * 49 + "/"
NUMBERS = "777777777777 " * 153  # the most phones for a character
ALL_KINDS = {"rel_rhy": "nation", "rel_nry": "nation", "rel_cns": "nation", "rel_hom": "nation"}
STARS = "*?" * 19 + "*q"
LONG = {"limit": 1000}
RHYMED = {"steps": MAX_RHYMED_STEPS, "seed": 1, "chance": 1, "scheme": "aaaaabbbbb"}


def invented(characters, letters):
    """Words that must be guessed, and are new each time. `letters` lists their lengths."""
    text, count = "", 0
    while len(text) < characters:
        count += 1
        pairs = (random.choice("bdfgklmnprstvz") + random.choice("aeiou") for _ in range(32))
        text += "".join(pairs)[: letters[count % len(letters)]] + " "
    return text[:characters]


def unknown():
    return invented(2000, range(2, 25))


def filled(text, characters):
    """With the dictionary's shortest words after it, and in as many lines as a poem may have."""
    known = [word for word in packaged_dictionary() if word.isalpha() and len(word) < 5]
    words = text.split() + random.sample(known, len(known)) * 2
    return "\n".join(map(" ".join, batches(words, 7)))[:characters].rpartition(" ")[0]


def new_words(letters):
    """Nearly as many as a text may have, of each kind that is slow to work out."""
    yield "long unknown", invented(letters, range(2, 25))
    yield "short unknown", invented(letters * 6 // 5, [5])
    yield "numbers", " ".join(str(random.getrandbits(39)) for _ in range(letters // 12))


def requests(verse, poet, poem):
    """Names, paths and parameters. `verse` is real lines, `poet` and `poem` are large ones' ids."""
    for path in ("/api/words", "/words"):
        wide = {"q": FIVE_LINES, "more": 1, "rare": 1, "paper": 1, "lean": "end", **LONG}
        yield "five lines", path, wide
        yield "five lines, a pattern", path, wide | {"spelling": "*?*?*"}
        yield "stars", path, {"q": "cat", "spelling": STARS, "paper": 1, **LONG}
    for path in ("/api/phrases", "/phrases", "/"):
        for name, q in (("five lines", FIVE_LINES), ("short words", SHORT_WORDS)):
            yield name, path, {"q": q, **LONG}
            yield f"{name}, any stress", path, {"q": q, "stress": "*", **LONG}
        yield "stars", path, {"q": SHORT_WORDS, "stress": "*?" * 19 + "*1", **LONG}
        yield "one line", path, {"q": SHORT_WORDS[:50], "stress": "*", **LONG}
    for path, by in product(("/api/lines", "/lines"), ("whole", "ending")):
        yield by, path, {"q": FIVE_LINES, "by": by, **LONG}
        yield f"{by}, a poet", path, {"q": "of the and to", "by": by, "poet": poet, **LONG}
        yield f"{by}, weak tail", path, {"q": WEAK_TAIL, "by": by, "syllables": 9, **LONG}
    rhyming = ("/api/rhymes", "/rhymes", "/api/phrase-rhymes", "/api/next-line", "/next-line")
    for path in rhyming:
        for name, q in (("weak tail", WEAK_TAIL), ("numbers", NUMBERS), ("unknown", unknown())):
            yield name, path, {"q": q, "more": 1, "rare": 1, **LONG}
        yield "many rhymes", path, {"q": "to me", "more": 1, "rare": 1, **LONG}
    for path in ("/api/rhymes", "/rhymes"):
        yield "stars", path, {"q": "to read it", "spelling": STARS, "rare": 1, **LONG}
        yield "a poet", path, {"q": "me", "poet": poet, "show": "poets", **LONG}
    yield "long lines", "/api/next-line", {"q": "the day", "syllables": 40, **LONG}
    guessed = [invented(190, range(2, 25)) for _ in range(38)]
    for name, then in (("unknown", guessed), ("numbers", [NUMBERS[:190]] * 38)):
        draft = {"q": "day", "then": then, "scheme": ascii_lowercase + "ABCDEFGHIJKLMN"}
        yield f"a draft, {name}", "/next-line", draft
        yield f"a rhymed draft, {name}", "/next-line", draft | {"scheme": "aa"}
    for path in ("/api/compare", "/compare"):
        yield "five lines", path, {"a": FIVE_LINES, "b": SHORT_WORDS}
    for path in ("/api/pronounce", "/pronounce", "/api/average", "/studio/average", "/studio/map"):
        yield "unknown", path, {"q": unknown(), "rare": 1, **LONG}
        yield "numbers", path, {"q": NUMBERS, "rare": 1, **LONG}
        yield "short words", path, {"q": "a " * 1000, "rare": 1, **LONG}
    yield "500 phones", "/pronounce.wav", {"q": "oy " * 500}
    yield "one letter", "/api/complete", {"q": "s", **LONG}
    yield "one letter", "/datamuse/sug", {"s": "s", "max": 1000}
    described = {"max": 1000, "md": "rsf", "ipa": 1}
    yield "every constraint", "/datamuse/words", {"sl": FIVE_LINES, **ALL_KINDS, **described}
    for name, q in (("many rhymes", "to read it"), ("weak tail", WEAK_TAIL)):
        yield name, "/datamuse/words", {"sl": FIVE_LINES, "rel_nry": q, "sp": "*", **described}
    yield "stars", "/datamuse/words", {"sp": STARS, **described}
    for path in ("/api/arithmetic", "/studio/arithmetic"):
        yield (
            "unknown",
            path,
            {"q": invented(200, range(3, 19)).replace(" ", "+")[:-1] + "a", **LONG},
        )
    for path in ("/api/blend", "/studio/blend"):
        yield "unknown", path, {"a": unknown(), "b": unknown(), "steps": 20, "rare": 1}
    for path in ("/api/tint", "/studio/tint"):
        tint = {"toward": "kiki", "rare": True, "strength": 3}
        for name, text in new_words(MOST_NEW_LETTERS - 100):
            words = filled(text, 20_000).split()[:MAX_DIFFERENT_WORDS]
            yield name, path, {"text": " ".join(words * 2)[:20_000].rpartition(" ")[0], **tint}
    for path in ("/api/analyze", "/studio/patterns"):
        yield "verse", path, {"text": "\n".join(verse[:2000])[:50_000]}
        for name, text in new_words(MOST_NEW_LETTERS - 100):
            yield name, path, {"text": filled(text, 50_000)}
        yield "one-line stanzas", path, {"text": "\n\n".join(line[-22:] for line in verse[:2000])}
        yield "echoes", path, {"text": ("b c d p t v " * 2 + "\n") * 2000}
        yield "one number", path, {"text": "777777777777 " * 3800}
    for path in ("/api/walk", "/studio/walk"):
        yield "plain", path, {"steps": MAX_STEPS, "seed": 1}
        yield "chance", path, {"steps": MAX_STEPS, "seed": 1, "chance": 1, "space": "paper"}
        yield "chance, a poet", path, {"steps": MAX_STEPS, "seed": 1, "chance": 1, "poet": poet}
        yield "chance, a length", path, {"steps": MAX_STEPS, "seed": 1, "chance": 1, "syllables": 8}
        yield "few rhymes", path, RHYMED | {"scheme": "aa", "poet": poet, "syllables": 12}
        yield "couplets, a poet", path, RHYMED | {"scheme": "aa", "poet": poet}
        yield (
            "long words, couplets",
            path,
            RHYMED | {"through": "words", "scheme": "aaa", "syllables": 5},
        )
        yield "couplets", path, RHYMED | {"scheme": "aa"}
        yield "rhymed", path, RHYMED
        yield "one rhyme, a poet", path, RHYMED | {"scheme": "a" * 20, "poet": poet}
        yield "rhymed, to a goal", path, RHYMED | {"syllables": 10, "q": "sea", "toward": "orange"}
        yield "words", path, RHYMED | {"through": "words", "scheme": "aa"}
        yield "long words", path, RHYMED | {"through": "words", "scheme": "a" * 20, "syllables": 4}
    yield "the last page", "/api/stanzas", {"offset": 10_000, **LONG}
    pages = ["/", "/health", "/api/status", "/api/openapi.json", "/how-it-works", "/poets"]
    pages += [f"/poets/{poet}", f"/poems/{poem}"]
    for path in (*pages, f"/poets/{poet}/patterns", f"/poems/{poem}/patterns"):
        yield "", path, {}
