"""Guess the phones of words that are neither known nor derived."""

from collections.abc import Sequence

from phonetics.espeak import transcribe
from phonetics.phones import Phones


def guess(spellings: Sequence[str]) -> list[Phones]:
    return [transcribe(spelling) for spelling in spellings]
