"""The measures of Doshi, Sparks and Youn, faults included, as their section 5 defines them.

They ignore stress, so `running` and `sitting` are a perfect rhyme here. The product's own
classifier is in `kinds`.
"""

from typing import Literal

from wordfreq import zipf_frequency

from phonetics.phones import Phones, is_vowel, unstressed
from phonetics.verse.line import Word

PaperKind = Literal["perfect", "assonant", "consonant", "none"]

# A rarer end word is likely to be a name or a model's invention.
LEAST_ZIPF = 2.5


def last_k_similarity(a: Phones, b: Phones, k: int) -> float:
    """The share of the last `k` places that hold the same phone in both words (section 5.1).

    A word of fewer than `k` phones has only as many places to compare.

    >>> last_k_similarity(("L", "AY1", "T"), ("N", "AY1", "T"), 2)
    1.0
    """
    places = list(zip(unstressed(a)[::-1][:k], unstressed(b)[::-1][:k], strict=False))
    return sum(x == y for x, y in places) / len(places) if places else 0.0


def paper_rhyme(a: Phones, b: Phones) -> PaperKind:
    """The paper's revised definition (section 5.2), by the last vowel and what follows it.

    >>> paper_rhyme(("S", "P", "AA1", "T"), ("K", "AH1", "T"))
    'consonant'
    """
    (vowel_a, coda_a), (vowel_b, coda_b) = last_syllable(a), last_syllable(b)
    if not vowel_a or not vowel_b:
        return "none"
    if vowel_a == vowel_b:
        return "perfect" if coda_a == coda_b else "assonant"
    # The paper says "if any" of a perfect rhyme's consonants alone.
    return "consonant" if coda_a and coda_a == coda_b else "none"


def gpoet_rhyme(a: Phones, b: Phones) -> PaperKind:
    """GPoeT's metric, which the paper extends: it knows no consonant rhymes."""
    kind = paper_rhyme(a, b)
    return "none" if kind == "consonant" else kind


def succeeds(given: Word, answer: Word) -> bool:
    """Whether a line that ends in `answer` is a good reply to one that ends in `given`."""
    return (
        answer.key != given.key
        and paper_rhyme(given.phones, answer.phones) == "perfect"
        and zipf_frequency(answer.key, "en") >= LEAST_ZIPF
    )


def last_syllable(phones: Phones) -> tuple[str, Phones]:
    """The last vowel without its stress, or "" if there is none, and the consonants after it."""
    for place in reversed(range(len(phones))):
        if is_vowel(phones[place]):
            return phones[place][:2], phones[place + 1 :]
    return "", phones
