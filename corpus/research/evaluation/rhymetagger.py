"""Run RhymeTagger (Plecháč 2018), the peer of the scheme detector, without the network."""

import shutil
from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec
from itertools import islice
from unittest.mock import patch

from phonetics.batching import batches
from phonetics.schemes.notation import Scheme, canonical

_STANZAS_A_CALL = 100  # it is fastest on many, but hands them all to eSpeak as one argument


def is_installed() -> bool:
    return bool(find_spec("rhymetagger") and shutil.which("espeak-ng"))


class Peer:
    def __init__(self) -> None:
        from rhymetagger import RhymeTagger

        with patch("nltk.download"):
            self._tagger = RhymeTagger()
        self._tagger.load_model("en", verbose=False)

    def schemes(self, stanzas: Sequence[Sequence[str]]) -> list[Scheme]:
        from nltk.tokenize import word_tokenize

        schemes = []
        # Splitting a line into sentences would need a download.
        with patch("nltk.tokenize.word_tokenize", partial(word_tokenize, preserve_line=True)):
            for batch in batches(map(list, stanzas), _STANZAS_A_CALL):
                rhymes = self._tagger.tag(batch, output_format=3)
                labels = (rhyme or -line for line, rhyme in enumerate(rhymes))
                schemes += [canonical(islice(labels, len(stanza))) for stanza in batch]
        return schemes
