"""Guess the phones of a spelling: eSpeak NG proposes, and a small network corrects it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phonetics.phones import PHONE_CODES, SYMBOLS, Phones, is_vowel, unpack
from phonetics.reading.espeak import transcribe
from phonetics.reading.letters import (
    AS_NUMBER,
    LETTERS,
    Codes,
    Floats,
    by_length,
    encode,
    fits,
    share_out,
)
from phonetics.syllables import with_primary_stress

WEIGHTS_FILE = Path(__file__).with_name("guesser.npz")
# The network is told what kind of word it reads. Any word that the dictionary lacks is rare.
COMMON, RARE, NAMES = range(3)
_BATCH = 256
_LONGEST = 24  # letters. It saw hardly any longer word, and each length is a slow pass of its own.


def guess(spellings: Sequence[str]) -> list[Phones]:
    """One reading for each word of lower-case ASCII letters and apostrophes."""
    guesses = [transcribe(spelling) for spelling in spellings]
    for group in by_length(spellings):
        # eSpeak spells out what cannot be read as a word, such as "xkcd", and is right to.
        group = [at for at in group if _is_readable(spellings[at], guesses[at])]
        for start in range(0, len(group), _BATCH):
            batch = group[start : start + _BATCH]
            letters = encode([spellings[at] for at in batch])
            hints = share_out(letters, [guesses[at] for at in batch], _weights()["odds"])
            for at, shares in zip(batch, _predict(letters, hints).astype(np.uint8), strict=True):
                phones = unpack(shares[shares > 0].tobytes())
                if any(map(is_vowel, phones)):
                    guesses[at] = phones
    return list(map(with_primary_stress, guesses))


def _is_readable(spelling: str, hint: Phones) -> bool:
    has_vowel = not set(spelling).isdisjoint("aeiouy")
    return len(spelling) <= _LONGEST and has_vowel and fits(spelling, hint)


@cache
def _weights() -> dict[str, NDArray[Any]]:
    with np.load(WEIGHTS_FILE) as arrays:
        return {
            name: array if name == "shares" else array.astype(np.float32)
            for name, array in arrays.items()
        }


def _predict(letters: Codes, hints: Codes) -> Codes:
    """Each letter's share of the phones, chosen greedily from left to right."""
    weights = _weights()
    words, length = letters.shape
    kind = weights["kind.weight"][np.full_like(letters, RARE)]
    hinted = weights["hint.weight"][hints].reshape(words, length, -1)
    encoded = np.concatenate([weights["letter.weight"][letters], hinted, kind], 2).swapaxes(0, 1)
    for layer in ("l0", "l1"):
        forward, backward = _Lstm("encoder", layer), _Lstm("encoder", f"{layer}_reverse")
        encoded = np.concatenate([forward.run(encoded), backward.run(encoded[::-1])[::-1]], 2)
    decoder, labels = _Lstm("decoder", "l0"), [np.zeros(words, np.intp)]
    width = encoded.shape[2]  # the decoder's input is the letter, then the previous output
    leanings = _leanings(letters, hints).swapaxes(0, 1)
    for letter, leaning in zip(decoder.weigh(encoded), leanings, strict=True):
        previous = weights["previous.weight"][labels[-1]] @ decoder.on_input[width:]
        scores = decoder.step(letter + previous) @ weights["output.weight"].T
        labels.append((scores + weights["output.bias"] + leaning).argmax(axis=1))
    shares: Codes = weights["shares"][np.transpose(labels[1:])]
    return shares


def _leanings(letters: Codes, hints: Codes) -> Floats:
    """What is added to the log odds of each output, for each letter.

    CMUdict's words are well worn, and it writes AH0 for most of their weak vowels. Rare words are
    said nearer to their spelling. So lean toward eSpeak, away from AH0, and toward IH0 for an i.
    """
    shares = _weights()["shares"]
    agrees = (PHONE_CODES[hints] @ AS_NUMBER)[..., None] == PHONE_CODES[shares] @ AS_NUMBER
    has_ah, has_ih = ((shares == SYMBOLS.index(weak)).any(axis=1) for weak in ("AH0", "IH0"))
    is_i = (letters == LETTERS.index("i")) | (letters == LETTERS.index("y"))
    leanings: Floats = agrees.astype(np.float32) - has_ah + (is_i[..., None] & has_ih)
    return leanings


@cache
def _lstm_weights(name: str, layer: str) -> tuple[Floats, Floats, Floats]:
    ih, hh, bias_ih, bias_hh = (
        _weights()[f"{name}.{part}_{layer}"]
        for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
    )
    return ih.T.copy(), hh.T.copy(), bias_ih + bias_hh


class _Lstm:
    """One pass of one layer over a batch. Sequences are indexed by letter, then by word."""

    def __init__(self, name: str, layer: str) -> None:
        self.on_input, self.on_state, self.bias = _lstm_weights(name, layer)
        self.state: Floats = np.zeros((1, len(self.on_state)), np.float32)
        self.cell = self.state

    def run(self, inputs: Floats) -> Floats:
        return np.array([self.step(weighed) for weighed in self.weigh(inputs)])

    def weigh(self, inputs: Floats) -> Floats:
        """What the inputs add to the gates, for all letters in one product."""
        length, words, width = inputs.shape
        weighed: Floats = inputs.reshape(-1, width) @ self.on_input[:width]
        weighed += self.bias
        return weighed.reshape(length, words, -1)

    def step(self, weighed: Floats) -> Floats:
        gates = (weighed + self.state @ self.on_state).reshape(len(weighed), 4, -1).swapaxes(0, 1)
        let_in, keep, let_out = 0.5 + 0.5 * np.tanh(0.5 * gates[[0, 1, 3]])  # the logistic function
        self.cell = keep * self.cell + let_in * np.tanh(gates[2])
        state: Floats = let_out * np.tanh(self.cell)
        self.state = state
        return state
