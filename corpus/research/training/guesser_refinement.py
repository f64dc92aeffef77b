"""Go on fitting the guesser to the learned and technical words that CMUdict lacks.

They come from us_gold.json in the wheel of misaki 0.9.4 (hexgrad, Apache 2.0). The test words, in
pronunciations.tsv, are left out.
"""

import json
from pathlib import Path

import numpy as np
import torch

from corpus.research.training import guesser_network
from phonetics.dictionary import packaged_dictionary
from phonetics.ipa import from_ipa
from phonetics.phones import Phones
from phonetics.reading.guesser import WEIGHTS_FILE
from phonetics.reading.letters import AS_NUMBER
from phonetics.wordlists import UNLISTED, word_levels

EPOCHS = 2
_TO_IPA = {"A": "eɪ", "I": "aɪ", "O": "oʊ", "W": "aʊ", "Y": "ɔɪ", "ᵊ": "ə", "əɹ": "ɚ", "ʔn": "tən"}


def misaki_words(path: Path) -> dict[str, list[Phones]]:
    words = {}
    for word, written in json.loads(path.read_text(encoding="utf-8")).items():
        if isinstance(written, str) and word.islower():
            for own, ipa in _TO_IPA.items():
                written = written.replace(own, ipa)
            words[word] = [from_ipa(written if "t" in word else written.replace("ɾ", "d"))]
    return words


def stubs(word: str) -> set[str]:
    """A word and its inflections share one of these."""
    return {word} | {word[:-cut] for cut in (1, 2, 3) if len(word) - cut >= 5}


def main(lexicon: Path, test_words: Path) -> None:
    torch.manual_seed(0)
    rows = test_words.read_text(encoding="utf-8").splitlines()
    barred = {stub for row in rows for stub in stubs(row.split("\t")[0])}
    dictionary = packaged_dictionary()
    new = {
        word: readings
        for word, readings in misaki_words(lexicon).items()
        if word not in dictionary and barred.isdisjoint(stubs(word))
    }
    print(f"{len(new):,} new words", flush=True)
    # A share of CMUdict stays in, so that its conventions are not forgotten.
    mixed = new | dict(list(dictionary.items())[::2])
    with np.load(WEIGHTS_FILE) as weights:
        shares, odds = weights["shares"], weights["odds"]
        network = guesser_network.Network(len(shares))
        network.load_state_dict(
            {name: torch.tensor(weights[name]) for name in network.state_dict()}
        )
    levels = word_levels() | dict.fromkeys(new, UNLISTED)
    groups = guesser_network.aligned(guesser_network.readable(mixed), odds, levels)
    guesser_network.fit(
        network, guesser_network.labelled(groups, shares @ AS_NUMBER), EPOCHS, 0.004
    )
    guesser_network.save(WEIGHTS_FILE, network, shares, odds)
