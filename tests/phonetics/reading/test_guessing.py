import io
import wave
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from phonetics.phones import SYMBOLS, is_vowel, unpack
from phonetics.reading import guesser
from phonetics.reading.espeak import speak, transcribe
from phonetics.reading.guesser import RARE, guess
from phonetics.reading.letters import encode, share_out
from phonetics.syllables import with_primary_stress


def samples(sound):
    with wave.open(io.BytesIO(sound)) as file:
        return np.frombuffer(file.readframes(file.getnframes()), np.int16)


@pytest.mark.parametrize(
    ("spelling", "phones"),
    [
        ("behoof", "B IH0 HH UW1 F"),
        ("frabble", "F R AE1 B AH0 L"),
        ("xkcd", "EH2 K S K EY2 S IY2 D IY1"),
    ],
)
def test_guesses(spelling, phones):
    assert " ".join(guess([spelling])[0]) == phones


def test_letters_take_their_own_phones(dictionary):
    [shares] = share_out(encode(["taxes"]), dictionary["taxes"][:1], guesser._weights()["odds"])
    named = [" ".join(unpack(bytes(share.tolist()))).strip() for share in shares]
    assert named == ["T", "AE1", "K S", "AH0", "Z"]


def test_espeak_can_be_shared_by_threads():
    words = ["bouba", "kiki", "frumious", "vorpal"] * 50
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(transcribe, words)) == list(map(transcribe, words))


def test_every_phone_can_be_heard():
    for symbol in SYMBOLS[1:]:
        phones = (symbol,) if is_vowel(symbol) else (symbol, "AA1")
        assert np.abs(samples(speak([phones]))).max() > 1000, symbol


def test_speaks_a_line_to_its_end(dictionary):
    word = dictionary["yesterday"][0]
    lengths = [len(samples(speak([word] * count))) for count in (10, 100)]
    assert lengths[1] > 8 * lengths[0]


@pytest.mark.slow
def test_numpy_runs_the_network_as_torch_does():
    import torch

    from corpus.research.training.guesser_network import Network

    weights = guesser._weights()
    network = Network(len(weights["shares"])).eval()
    network.load_state_dict({name: torch.tensor(weights[name]) for name in network.state_dict()})
    words = ["frumious", "jabberer", "brilligs"]
    letters = encode(words)
    hints = share_out(letters, list(map(transcribe, words)), weights["odds"])
    shares = guesser._predict(letters, hints)
    labels = (shares[:, :, None] == weights["shares"]).all(axis=3).argmax(axis=2)
    scores = network(*map(torch.tensor, (letters, hints, [RARE] * len(words), labels)))
    scores += torch.tensor(guesser._leanings(letters, hints))
    assert scores.argmax(dim=2).tolist() == labels.tolist()


def test_a_word_longer_than_any_real_one_is_left_to_espeak():
    word = "bakedimo" * 4
    assert guess([word]) == [with_primary_stress(transcribe(word))]
