"""What the ranking knows of a word as a rhyme for another, as numbers."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from phonetics.lexicon import Rows
from phonetics.phones import Phones, pack, syllable_count
from phonetics.rhyme.endings import Ending
from phonetics.rhyme.heuristics import EndingMatch
from phonetics.rhyme.usage import Usage
from phonetics.rhyme.vocabulary import Vocabulary, last_letters, last_phones, spelled_endings
from phonetics.wordlists import NAME, UNLISTED

# With `rare`, every word is described as if it were this common.
_EVERYDAY_ZIPF, _EVERYDAY_LEVEL = 4.0, 20


def describe(
    vocabulary: Vocabulary,
    usage: Usage,
    word: str,
    phones: Phones,
    is_variant: bool,
    rows: Rows,
    agreement: EndingMatch,
    rare: bool = False,
) -> NDArray[np.float32]:
    """A row of features for each candidate, as a rhyme for one reading of a word."""
    end = agreement.end
    columns: list[ArrayLike] = [
        *_sound(vocabulary, phones, agreement, rows),
        is_variant,
        *_spelling(vocabulary, word, rows),
        *_standing(vocabulary, word, rows, rare),
        *_precedent(vocabulary, usage, word, end, rows),
    ]
    features = np.empty((len(columns), len(rows)), np.float32)
    for place, column in enumerate(columns):
        features[place] = column
    return features.T


def _sound(
    vocabulary: Vocabulary, phones: Phones, agreement: EndingMatch, rows: Rows
) -> list[ArrayLike]:
    end, weak, ids = agreement.end, agreement.weak, vocabulary.ending_of[rows]
    shared = _shared(vocabulary.last_phones[rows], last_phones([pack(phones)]))
    syllables = vocabulary.syllables[rows]
    return [
        agreement.ending,
        agreement.vowel,
        agreement.consonants,
        agreement.last_syllable,
        agreement.coda,
        np.minimum(agreement.distance, 3),
        shared / 3,
        shared > len(end.tail) + 1,  # the consonant before the vowel is the same too
        shared >= len(phones),
        min(len(end.tail), 6) / 3,
        np.minimum(vocabulary.tail_lengths[ids], 6) / 3,
        len(end.weak) == 1,
        len(end.weak) > 1,
        weak == 1,
        weak > 1,
        np.minimum(syllables, 5) / 2,
        min(syllable_count(phones), 5) / 2,
        vocabulary.is_variant[rows],
        np.log1p(len(vocabulary.by_ending.rows(end))) / 3,
    ]


def _spelling(vocabulary: Vocabulary, word: str, rows: Rows) -> list[ArrayLike]:
    theirs, ours = vocabulary.last_letters[rows], last_letters([word])
    return [
        _shared(theirs, ours) / 3,
        *(theirs[:, place] == ours[0, place] for place in range(3)),
        theirs[:, 1] == ord("'"),
        ours[0, 1] == ord("'"),
    ]


def _standing(vocabulary: Vocabulary, word: str, rows: Rows, rare: bool) -> list[ArrayLike]:
    row = vocabulary.row_of.get(word)
    levels = np.full(len(rows), _EVERYDAY_LEVEL) if rare else vocabulary.levels[rows]
    zipf = np.full(len(rows), _EVERYDAY_ZIPF) if rare else vocabulary.zipf[rows]
    return [
        zipf / 3,
        np.maximum(zipf - 5.5, 0),  # few lines end in `the` or `of`
        levels / 50,
        levels == NAME,
        levels == UNLISTED,
        vocabulary.in_dictionary[rows],
        0 if row is None else vocabulary.zipf[row] / 3,
        row is not None and vocabulary.in_dictionary[row],
    ]


def _precedent(
    vocabulary: Vocabulary, usage: Usage, word: str, end: Ending, rows: Rows
) -> list[ArrayLike]:
    row = vocabulary.row_of.get(word, -1)
    words = vocabulary.word_of[rows]
    our_ending, endings = vocabulary.by_ending.number(end), vocabulary.by_ending.of_row[rows]
    by_syllable, by_vowel = vocabulary.by_last_syllable, vocabulary.by_vowel
    our_syllable, syllables = by_syllable.number(end), by_syllable.of_row[rows]
    counts: list[ArrayLike] = [
        usage.words.look_up(row, words),
        usage.word_to_ending.look_up(row, endings),
        usage.ending_to_word.look_up(our_ending, words),
        usage.endings.look_up(our_ending, endings),
        usage.syllables.look_up(our_syllable, syllables),
        usage.vowels.look_up(by_vowel.number(end), by_vowel.of_row[rows]),
        usage.spellings.look_up(
            spelled_endings(last_letters([word]))[0], vocabulary.spelled_endings[rows]
        ),
        usage.uses[rows],
        usage.partners[rows],
        usage.partners[row] if row >= 0 else 0,
        usage.ending_totals[endings],
        usage.ending_totals[our_ending],
        usage.syllable_totals[syllables],
        usage.syllable_totals[our_syllable],
    ]
    return [*(np.log1p(count) / 3 for count in counts), np.log1p(usage.size) / 10]


def _shared(theirs: NDArray[np.uint8], ours: NDArray[np.uint8]) -> NDArray[np.intp]:
    """How many bytes from the start each row has in common with ours."""
    differs = np.ones((len(theirs), theirs.shape[1] + 1), bool)
    differs[:, :-1] = (theirs != ours) | (ours == 0)
    return np.asarray(differs.argmax(axis=1))
