"""Find the words, phrases and lines that sound like a query."""

from phonetics.errors import InputError
from phonetics.phones import Sound, pack
from phonetics.verse.line import SpokenLine

MOST_PHONES = 160  # about five lines of verse; aligning costs the product of two lengths


def sound_of(spoken: SpokenLine) -> Sound:
    if len(sound := pack(spoken.phones)) > MOST_PHONES:
        raise InputError(
            f"That is too long: it has {len(sound)} sounds, and the limit is {MOST_PHONES}."
        )
    return sound
