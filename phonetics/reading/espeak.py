"""eSpeak NG, from its wheel: a first opinion on a spelling, and a voice for any phones."""

import atexit
import ctypes
import io
import os
import re
import shutil
import tempfile
import threading
import wave
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import espeakng_loader

from phonetics.ipa import from_ipa
from phonetics.phones import Phones, stress_of, without_stress

# From speak_lib.h.
_SYNCHRONOUS, _DONT_EXIT = 2, 0x8000
_UTF8, _PHONEME_INPUT = 1, 0x100
_IPA_WITH_DOTS = 2 | ord(".") << 8
_BY_CHARACTER, _RATE = 1, 1
_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)

_LONGEST_PATH = 140  # bytes: it adds a folder's name to its data path, and cuts that at 160
_SAMPLE_RATE = 22050
_WORDS_A_MINUTE = 140
_NAMES = """
    AA A:  AE a  AH V  AH0 @  AO O:  AW aU  AY aI  EH E  ER 3:  ER0 3  EY eI  IH I  IY i:  IY0 i
    OW oU  OY OI  UH U  UW u:  CH tS  DH D  HH h  JH dZ  NG N  SH S  TH T  Y j  ZH Z
"""
_MNEMONICS = dict(zip(_NAMES.split()[::2], _NAMES.split()[1::2], strict=True))
_STRESS_MARKS = {"0": "%", "1": "'", "2": ",", "": ""}
# Its R is made to open a syllable. One that closes a syllable is part of the vowel.
_R_COLOURED = {"A:": "A@", "O:": "O@", "E": "e@", "I": "i@3", "i:": "i@3", "U": "U@", "aI": "aI3"}
_VOWEL_AND_R = re.compile(rf"(?<=[%',])({'|'.join(_R_COLOURED)})\|r(?!\|[%',])")
# Where its habits of transcription differ from CMUdict's.
_HABITS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\(.*?\)", ""),  # a change of language
        (r"(ɚ|ɜː|ɹ)\.ɹ", r"\1"),
        (r"oː?(?=\.?ɹ)", "ɔ"),
    ]
]

# The library keeps its state in globals.
_lock = threading.Lock()


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(espeakng_loader.get_library_path())
    library.espeak_Initialize(_SYNCHRONOUS, 0, os.fsencode(_data_path()), _DONT_EXIT)
    if library.espeak_SetVoiceByName(b"en-us"):
        raise RuntimeError(f"eSpeak NG found no voice in {espeakng_loader.get_data_path()}")
    library.espeak_SetParameter(_RATE, _WORDS_A_MINUTE, 0)
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    return library


def _data_path() -> Path:
    """The wheel's data, or a link to it where its own path is too long."""
    data = Path(espeakng_loader.get_data_path())
    if len(os.fsencode(data)) <= _LONGEST_PATH:
        return data
    folder, maker = Path(tempfile.mkdtemp(prefix="espeak-")), os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == maker:  # a forked process leaves it for the others
            shutil.rmtree(folder, ignore_errors=True)

    link = folder / data.name
    link.symlink_to(data)
    return link


def transcribe(spelling: str) -> Phones:
    """What eSpeak's rules make of one word of lower-case ASCII letters and apostrophes."""
    text = ctypes.c_char_p(spelling.encode())
    with _lock:
        ipa = _library().espeak_TextToPhonemes(ctypes.byref(text), _UTF8, _IPA_WITH_DOTS).decode()
    for habit, replacement in _HABITS:
        ipa = habit.sub(replacement, ipa)
    return from_ipa(ipa, strict=False)


def speak(words: Iterable[Phones]) -> bytes:
    """A WAV file of exactly these phones."""
    text = " ".join(map(_mnemonics, words)).encode()
    chunks = []

    def collect(samples: int | None, count: int, _events: int | None) -> int:
        if samples:
            chunks.append(ctypes.string_at(samples, 2 * count))
        return 0

    callback = _Callback(collect)
    size, flags = ctypes.c_size_t(len(text) + 1), _UTF8 | _PHONEME_INPUT
    with _lock:
        _library().espeak_SetSynthCallback(callback)
        _library().espeak_Synth(text, size, 0, _BY_CHARACTER, 0, flags, None, None)
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, _SAMPLE_RATE, 0, "NONE", ""))
        sound.writeframes(b"".join(chunks))
    return file.getvalue()


def _mnemonics(phones: Phones) -> str:
    text = "|".join(
        _STRESS_MARKS[stress_of(phone)]
        + (_MNEMONICS.get(phone) or _MNEMONICS.get(without_stress(phone)) or phone.lower())
        for phone in phones
    )
    return f"[[{_VOWEL_AND_R.sub(lambda match: _R_COLOURED[match[1]], text)}]]"
