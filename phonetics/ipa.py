"""Between ARPAbet and the International Phonetic Alphabet, for General American."""

import re
import unicodedata

from phonetics.caching import remember
from phonetics.errors import InputError
from phonetics.phones import Phones, is_vowel, stresses, without_stress
from phonetics.syllables import syllables

# The first spelling of a phone is the one written; all are read.
_TABLE = """
    AA ɑ ɒ a     AE æ        AH ʌ ə ɐ    AO ɔ        AW aʊ æʊ    AY aɪ ʌɪ    EH ɛ
    ER ɝ ɚ ɜ ɜɹ ɜr           EY eɪ e     IH ɪ ᵻ ɨ    IY i        OW oʊ əʊ o  OY ɔɪ oɪ
    UH ʊ         UW u ʉ      B b         CH tʃ ʧ     D d         DH ð        F f
    G ɡ g        HH h        JH dʒ ʤ     K k x c     L l ɫ ɬ     M m         N n
    NG ŋ         P p         R ɹ r       S s         SH ʃ        T t ɾ ʔ     TH θ
    V v          W w ʍ       Y j         Z z         ZH ʒ
"""
_SPELLINGS = {phone: ipa.split() for phone, ipa in re.findall("([A-Z]+)([^A-Z]+)", _TABLE)}
_PHONES = {ipa: phone for phone, spellings in _SPELLINGS.items() for ipa in spellings}
_WEAK = {"AH0": "ə", "ER0": "ɚ"}
_STRESS_MARKS = {"1": "ˈ", "2": "ˌ"}
_STRESSES = {"ˈ": "1", "'": "1", "’": "1", "ˌ": "2"}
_SYMBOL = re.compile("|".join(sorted(_PHONES, key=len, reverse=True)) + "|.", re.DOTALL)
_SYLLABIC = re.compile("(.)\u0329")
_DETAIL = re.compile("[ːˑ:ʰʲʷ()\u0300-\u036f]")  # finer than ARPAbet can write


@remember(megabytes=10)
def to_ipa(phones: Phones) -> str:
    """
    >>> to_ipa(("AH0", "B", "AH1", "V")), to_ipa(("K", "AE1", "T"))
    ('əˈbʌv', 'kæt')
    """
    parts = syllables(phones)
    written = ""
    for syllable in parts:
        mark = _STRESS_MARKS.get(stresses(syllable), "") if len(parts) > 1 else ""
        for phone in syllable:
            symbol = mark + (_WEAK.get(phone) or _SPELLINGS[without_stress(phone)][0])
            # The T and SH of "nutshell" must not read as CH.
            fused = written and written[-1] + symbol[0] in _PHONES
            written += "." + symbol if fused else symbol
            mark = ""
    return written


def from_ipa(text: str, strict: bool = True) -> Phones:
    """Where no stress is marked, the first full vowel takes it. A sound that English lacks is
    refused if `strict`, and otherwise left out.

    >>> from_ipa("ˈsɪl.vɚ"), from_ipa("əbʌv")
    (('S', 'IH1', 'L', 'V', 'ER0'), ('AH0', 'B', 'AH1', 'V'))
    """
    broad = _DETAIL.sub("", _SYLLABIC.sub(r"ə\1", unicodedata.normalize("NFD", text.lower())))
    marked = "ˈ" in broad or "'" in broad or "’" in broad
    phones, stress = [], "0"
    for symbol in _SYMBOL.findall(broad):
        if symbol in _STRESSES:
            stress = _STRESSES[symbol]
        elif phone := _PHONES.get(symbol):
            if is_vowel(phone):
                if not marked and stress == "0" and symbol not in _WEAK.values():
                    marked, stress = True, "1"
                phone, stress = phone + stress, "0"
            phones.append(phone)
        elif strict and symbol not in ".-‿" and not symbol.isspace():
            raise InputError(f"“{symbol}” is not an English sound in IPA.")
    return tuple(phones)
