"""Stored weights mean nothing once the features that they weigh have changed.

If a test here fails, raise the format's number and add a row for it. Never change an old row.
"""

import numpy as np
import pytest

from corpus.index.versions import FORMAT
from phonetics.phones import pack
from phonetics.schemes.bands import Layout, pairs_in
from phonetics.schemes.context import Context
from phonetics.schemes.model import DETECTOR_FORMAT
from phonetics.schemes.wordpairs import SLOTS, score_words
from phonetics.spaces import DIMENSIONS, ear, paper

DETECTOR_FEATURES = {1: (106, 916.265, -5.386)}
SPACE_FEATURES = {1: {"ear": (128, 1800, 146.5, -9.433), "paper": (50, 1600, 67.0, -6.754)}}

STANZAS = [
    ["night", "day", "light", "away"],
    ["love", "singing", "prove", "bringing"],
    ["memory", "sea", "orange", "hands", "stand", "sea"],
]


def fingerprint(features):
    """A matrix's width, and two sums that change with any value or its place."""
    weights = np.cos(np.arange(features.size)).reshape(features.shape)
    return features.shape[1], float(np.abs(features).sum()), float((features * weights).sum())


def test_the_detectors_features_are_those_of_its_format(pronouncer):
    layout = Layout([[[line.end for line in pronouncer.read_all(ends)] for ends in STANZAS]])
    made_up_weights = np.sin(np.arange(SLOTS)).astype(np.float32)
    context = Context(layout, score_words(layout, made_up_weights))
    found = fingerprint(context.describe(*pairs_in(layout.in_stanza)))
    assert found == pytest.approx(DETECTOR_FEATURES[DETECTOR_FORMAT], abs=0.01)


@pytest.mark.parametrize(("name", "space"), [("ear", ear), ("paper", paper)])
def test_the_spaces_features_are_those_of_the_indexs_format(dictionary, name, space):
    sounds = [pack(dictionary[word][0]) for stanza in STANZAS for word in stanza]
    found = (DIMENSIONS[name], *fingerprint(space.count(sounds).toarray()))
    assert found == pytest.approx(SPACE_FEATURES[FORMAT][name], abs=0.01)
