from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from corpus.formats.limits import LONGEST_POEM, LONGEST_STANZA
from corpus.formats.poems import Poem, Problem, Stanza, annotated
from corpus.models import StagedPoem
from corpus.poems import reshaping
from corpus.poems.importing import indents_of
from corpus.poems.staged_poems import fields_of, poem_of
from phonetics.errors import InputError
from phonetics.schemes.notation import rhyme_groups

UP = Stanza(("the kite went up", "above the cup"), ("a", "a"), ("a", "a"), indents=(0, 2))
DOWN = Stanza(("and then came down", "upon the town"), ("a", "a"), ("a", "a"))
KITE = Poem("Poet One", "The Kite", (UP, DOWN))


def random_poem(random, numbers):
    def texts(most):
        return tuple(f"line {next(numbers)}" for _ in range(random.randint(1, most)))

    def maybe(choices, lines):
        return tuple(random.choices(choices, k=len(lines))) if random.random() < 0.6 else ()

    (title,) = texts(1)
    verses = [texts(4) for _ in range(random.randint(0, 3))]
    stanzas = tuple(
        Stanza(lines, maybe("ab", lines), maybe("abc", lines), indents=maybe([0, 2, 6], lines))
        for lines in verses
    )
    return Poem("", title, stanzas, texts(3) if not stanzas or random.random() < 0.2 else ())


def amend(random, poems):
    """Any amendment that is not asked to drop a title."""
    at = random.randrange(len(poems))
    poem, action = poems[at], random.choice(["split", "merge", "verse", "title"])
    if action == "split":
        poems[at : at + 1] = reshaping.split(poem, random.randint(0, 4))
    elif action == "verse" or (action == "merge" and poem.title):
        poems[at] = reshaping.title_as_verse(poem, random.random() < 0.5)
    elif action == "merge" and at:
        poems[at - 1 : at + 1] = [reshaping.merged(poems[at - 1], poem)]
    elif action == "title" and not poem.title:
        poems[at] = reshaping.first_line_as_title(poem)


def words(poems):
    return [text for poem in poems for text in (poem.title, *poem.lines) if text]


def marks(poems, lines):
    """The indents and the rhymes of these lines."""
    found = set()
    for poem in poems:
        found |= {
            pair for pair in zip(poem.lines, indents_of(poem), strict=True) if pair[0] in lines
        }
        for stanza in poem.stanzas:
            for kind, scheme in enumerate([stanza.scheme, stanza.poem_scheme]):
                assert len(scheme) in (0, len(stanza.lines))
                for group in rhyme_groups(scheme):
                    rhyming = frozenset(stanza.lines[line] for line in group) & lines
                    found |= {(kind, rhyming)} if len(rhyming) > 1 else set()
    return found


@pytest.mark.parametrize("seed", range(40))
def test_no_amendment_loses_a_line_a_rhyme_or_an_indent(seed):
    random, numbers = Random(seed), count()
    poems = [random_poem(random, numbers) for _ in range(5)]
    for _ in range(40):
        before = list(poems)
        with suppress(InputError):
            amend(random, poems)
        assert words(poems) == words(before)
        verse = set(words(poems)) - {poem.title for poem in before + poems}
        assert marks(poems, verse) == marks(before, verse)
        assert all(poem.lines and all(stanza.lines for stanza in poem.stanzas) for poem in poems)
        assert [poem_of(StagedPoem(**fields_of(poem))) for poem in poems] == poems


def test_a_merge_makes_no_rhyme_between_two_poems():
    whole = reshaping.merged(KITE, KITE)
    assert ["".join(stanza.poem_scheme) for stanza in whole.stanzas] == ["aa", "aa", "bb", "bb"]


def test_a_merge_undoes_a_split():
    assert reshaping.merged(*reshaping.split(KITE, 1), were_one=True) == KITE


def test_a_split_shares_out_the_problems():
    stanzas = (replace(UP, source_line=3), replace(DOWN, source_line=8))
    early, late = Problem(1, "A date."), Problem(10, "A label.")
    parts = reshaping.split(Poem("", "", stanzas, problems=(early, late)), 1)
    assert [part.problems for part in parts] == [(early,), (late,)]


def test_a_scheme_written_without_the_title_fits_once_that_is_taken_out():
    misread = Poem("", "", (annotated(("The Kite", *DOWN.lines), ("a", "a"), 1),))
    (stanza,) = reshaping.first_line_as_title(misread).stanzas
    assert (stanza.lines, stanza.scheme, stanza.problems) == (DOWN.lines, ("a", "a"), ())


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda: reshaping.split(KITE, 0), "between two"),
        (lambda: reshaping.split(KITE, 2), "between two"),
        (lambda: reshaping.title_as_verse(replace(KITE, title=""), True), "no title"),
        (lambda: reshaping.first_line_as_title(Poem("", "", (), ("alone",))), "only line"),
        (lambda: reshaping.renamed(KITE, "la" * 1001, ""), "at most 2,000"),
        (lambda: reshaping.renamed(KITE, "", "é" * 1001), "2,002 bytes"),
        (lambda: reshaping.merged(KITE, Poem("", "", (), ("la",) * LONGEST_POEM)), "100,000"),
        (
            lambda: reshaping.title_as_verse(
                Poem("", "La", (Stanza(("la",) * LONGEST_STANZA),)), False
            ),
            "A stanza would be over",
        ),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_reason(change, reason):
    with pytest.raises(InputError, match=reason):
        change()
