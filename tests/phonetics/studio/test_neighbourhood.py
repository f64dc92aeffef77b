from itertools import combinations
from math import dist

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from phonetics.studio.neighbourhood import lay_out


@settings(max_examples=25)
@given(st.lists(st.text("abc", min_size=1, max_size=45), min_size=1, max_size=30))
def test_labels_stay_on_the_page_and_apart(words):
    vectors = np.random.default_rng(0).normal(size=(len(words), 8))
    labels = lay_out(words, vectors, 340, 480)

    def half(label):
        return len(label.word) * label.size / 4

    assert dist((labels[0].x, labels[0].y), (170, 240)) < 6
    assert all(half(label) < label.x < 340 - half(label) for label in labels)
    for a, b in combinations(labels, 2):
        assert abs(a.x - b.x) > half(a) + half(b) or abs(a.y - b.y) > (a.size + b.size) / 2


def test_a_label_is_joined_to_the_likest_nearer_one():
    vectors = np.array([[0, 0], [1, 0], [0, 1], [2, 0], [0, 2]], np.float32)
    assert [label.parent for label in lay_out("abcde", vectors, 400, 400)] == [0, 0, 0, 1, 2]
