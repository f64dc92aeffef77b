"""The pinned files of the Chicago Rhyming Poetry Corpus, and how to read each one's bytes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from corpus.formats import chicago
from corpus.formats.poems import Poem, Problem, Stanza, from_margin

COMMIT = "ba25424061778b97b7bcb1dac5b19beac257c8c2"

SHA256 = {
    "brooke": "c0c93a297f53eaec960236478ef6008834e812295c665e71d8bdf29627bb1596",
    "byron": "4b6bd253a571a5eefe2ae9637629055926bb0324b806cc805ed70b1e150f9347",
    "chesterton": "eb8bedb112a189ad6808b4d2815d1e1e315d4891d26638266896f8e3241a4e8a",
    "coleridge": "fffa57427002743336024c7fc367e4650ab6cdd75d303b3fbcb6006bf788da6c",
    "constable": "a31511c3a00bcf316cea10eda2edf3879d12ecd7740055e6ca18a63c12f69440",
    "crosland": "ac5f81fb0873ed21af8e273908ba1403592b806d082acd907dec9e14aa240213",
    "daniel": "397d2fb27ef774c95db60b3ff2c12d66c8c8bdb1c6a60e16dd0fc73a3799d5c3",
    "drayton": "ac5c76d9abed3854fc330b30d8c31102aa21540797c51638a3c8a5e2feac41d8",
    "dryden": "9a85fbc0c3ca66a9d0e576e8e60fed993224827ec06d09866382c0fb6a47b5ff",
    "finch": "4762bc09a52a1c6b96d15803a754fbe5939badcaf241d0d1eab737a8776ac102",
    "fletcher": "16c6195c18cc3a74e31ce2defbb290242be26b35137679a00e2eea628baf952f",
    "goldsmith": "e145e157aaa87ab1b2ebae11c6379560d6e48ead6461cbdc7bfa2c78cb10b8ff",
    "griffin": "5579736f90112a9500b4dbe4a93becac67c42f2dd707f50fbbe0436e9e43c644",
    "housman": "2e43541436faf7bf2a7c514f2227715b0c2b8e139b59d81028c852be77bc2391",
    "jonson": "47d7df3c871305ee7d21b11bbeb73abb4c56630b61443b8cb79388e8eed90f43",
    "kipling": "afd4d4eaa1ed1e179c2bea1524ec5fa5357b6b859e1b58bde7670cb2ad8df391",
    "lodge": "b955093184bcd009ea7a5b3c7d09a51130c882169523b43ae9a6651ed4e8ee43",
    "lovelace": "6c50d961db9bf0ecc1668eb0666dc3b7f4324e9cc50fc843d13efe49f9e6ab19",
    "milton": "8d454c6b9251fb7d92cc41d459b30064e32a0309d50c1e8626394a69973f5013",
    "more": "ffb2329bcb0f120b65f52733fb68371cdb89fc3a0d830b561137d9c4a94136d6",
    "pope": "ca11f6b7eb2ba925450f7cd4928d7906ec14c9298d6d79da46b17604a5ae3492",
    "prior": "6f6e77e5901a268e5b2583efee048ed0dffb94bba6d386c2e120167ae0d4aaa3",
    "shakespeare": "3b71ee5d0736da1aa0980cb8d621b52f135003f18a73dcfcafaca189d1972b82",
    "shelley": "d5ace1256fb706f75a31a9af8a08a12e5c3b117b84bb1cea2cb7b4c2e7334523",
    "sidney": "8528e4e87b432e51272f4ea878278fac80dc571ed23186ecf9cd571b9278513c",
    "smith": "141372f90cc598958cdb348097fd8e0b5f60bc7f8ddf3782937f63af2867b1c5",
    "spenser": "33e47a465f900c07bc25350c794a5301e506f71b5b0f0290fa741dd67e9bffd9",
    "swift": "2786d337920715b6f1d2f6493fb6b0215c8e5c6aea418902263e7682fea0f5f0",
    "thomas": "f6179c4da1af020b307ed91fbec952b132e3d05d449d6df40f48f5b2127af972",
    "turner": "c09a74320eaaa87b8b678e1918da58f4a8a478009021dda935ed672a6233b447",
    "wordsworth": "02fea56fc315bc43badb7b19da98e91ae77438f887243a9af329be3dc65af13d",
    "wyatt": "3c011707cf971b29ebd1cc0c764abf28d1d23c4a90ca8d39604523216ae1c5b4",
}

# Detectors guess these wrong, so they are stated. The other files are UTF-8.
_MAC_ROMAN = {"brooke", "byron", "drayton", "kipling", "shelley"}

# Bytes that are not in their file's encoding, and what they stood for.
_REPAIRS: dict[str, dict[bytes, str]] = {
    "drayton": {"æ".encode(): "æ", "Æ".encode(): "Æ"},
    "finch": {b"told\xe2\n": "told–\n"},
    "housman": {b"\x1b$(C(+\x1b(B": "Œ", b"\x1bN|": "ü"},
    "jonson": {
        b"\x1bNF": "Æ",
        b"\x1bNf": "æ",
        b"\x1bNk": "ë",
        b"\x81\xc6": "Æ",
        b"\x81\xe6": "æ",
        b"\x81\xeb": "ë",
        b"\x93\xa9\xab": "œ",
    },
    "prior": {
        "â€”".encode(): "—",
        "â€¢".encode(): "•",
        "â– ".encode(): "■",
        "Â£".encode(): "£",
        "Â«".encode(): "«",
    },
    "sidney": {b"\n\x80\x83": "\n"},
    "spenser": {"√Ø".encode(): "ï", "≈ì".encode(): "œ", "¨i".encode(): "ï"},
}

# Numbers of footnotes and of lines that have run into the verse.
_STRAY_NUMBERS = {"more": r"(?<=[^\d ])\d+", "daniel": r" \d+$", "spenser": r" \d+$"}

# The RHYME headers, by line, that are known not to fit the verse under them.
_WRONG_SCHEMES = {"prior": {568}, "thomas": {930, 937, 944}}


def encoding_of(name: str) -> str:
    return "mac_roman" if name in _MAC_ROMAN else "utf-8"


def read_pinned(name: str, content: bytes) -> Iterator[Poem]:
    """The poems of the pinned file with this stem."""
    encoding = encoding_of(name)
    for damaged, meant in _REPAIRS.get(name, {}).items():
        content = content.replace(damaged, meant.encode(encoding))
    for poem in chicago.read(content.decode(encoding).split("\n")):
        yield replace(poem, stanzas=tuple(_mended(name, stanza) for stanza in poem.stanzas))


def _mended(name: str, stanza: Stanza) -> Stanza:
    (stanza,) = from_margin([stanza])  # indents are true within a stanza, but the margins wander
    if numbers := _STRAY_NUMBERS.get(name):
        stanza = replace(stanza, lines=tuple(re.sub(numbers, "", line) for line in stanza.lines))
    if stanza.source_line not in _WRONG_SCHEMES.get(name, ()):
        return stanza
    problem = Problem(stanza.source_line, "The corpus's scheme does not match these rhymes.")
    return replace(stanza, problems=(*stanza.problems, problem))
