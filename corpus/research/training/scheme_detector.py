"""Fit the shipped scheme detector to all but the test poets."""

from corpus.research.datasets import TEST_POETS, chicago, packaged_pronouncer
from phonetics.schemes.fitting import fit
from phonetics.schemes.model import SHIPPED_WEIGHTS


def main() -> None:
    pronouncer = packaged_pronouncer()
    poems = [
        [(pronouncer.read_all(stanza.lines), stanza.scheme) for stanza in poem.stanzas]
        for poet, poem in chicago()
        if poet not in TEST_POETS
    ]
    SHIPPED_WEIGHTS.write_bytes(fit(poems, print).to_bytes())
