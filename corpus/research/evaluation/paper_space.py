"""Repeat Parrish's experiments in the `paper` space, on her dictionary."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from corpus.measurements.report import Figure, Report
from corpus.research.datasets import dataset, table
from phonetics.dictionary import Dictionary, read_dictionary
from phonetics.lexicon import Lexicon
from phonetics.phones import pack
from phonetics.pronouncer import Pronouncer
from phonetics.spaces import Space, fit, paper
from phonetics.studio.arithmetic import calculate
from phonetics.studio.atlas import Atlas

PUBLISHED_CORRELATIONS = {"sit": 0.646, "plant": 0.776, "wonder": 0.958}

TABLES_2_AND_3 = {
    "sub + marine": "submarine",
    "miss + sieve": "missive",
    "fizz + theology": "physiology",
    "curiously - lee": "curious",
    "wordsworth - word": "disregards",
    "ingredient - reed": "insignia",
    "decide : decision :: explode : ?": "explosion",
    "glory : glorify :: liquid : ?": "liquefied",
    "bite : bitten :: shake : ?": "shaken",
    "leaf : leaves :: calf : ?": "calves",
    "foot : feet :: tooth : ?": "teeth",
    "automaton : automata :: criterion : ?": "criteria",
    "four : fourteen :: nine : ?": "nineteen",
    "light : slide :: lack : ?": "slag",
    "whisky : whimsy :: frisky : ?": "flimsy",
    "could : stood :: calling : ?": "stalling",
}


def evaluate() -> Report:
    dictionary = read_dictionary(dataset("cmudict-0.7b-with-vitz-nonce"))
    lexicon = Lexicon(dictionary)
    space = fit("paper", lexicon.readings)
    experiments = list(_experiments(space, dictionary))
    sums = list(_sums(Atlas(lexicon, space), Pronouncer(dictionary)))

    first = sum(row["found"][0] == row["published"] for row in sums)
    top_three = sum(row["published"] in row["found"] for row in sums)
    figures = [
        Figure("Features", paper.feature_count(lexicon.readings), "d", "949", {"Parrish": 949}),
        *(
            Figure(
                f"Correlation with Vitz and Winkler's listeners: {each['standard']}",
                each["cosine_r"],
                ".3f",
                "within 0.02 of Parrish",
                {"Parrish": PUBLISHED_CORRELATIONS[each["standard"]]},
            )
            for each in experiments
        ),
        Figure("Of the 16 rows of tables 2 and 3, found first", first, "d", "14"),
        Figure("Of the 16 rows of tables 2 and 3, found in the top 3", top_three, "d", "16"),
    ]
    return Report("Parrish's space", figures, {"experiments": experiments, "sums": sums})


def _experiments(space: Space, dictionary: Dictionary) -> Iterator[dict[str, Any]]:
    ratings = table("vitz-winkler.csv")
    for standard in PUBLISHED_CORRELATIONS:
        rows = [row for row in ratings if row["word2"] == standard]
        words = [row["word1"] for row in rows]
        vectors = space.embed([pack(dictionary[word][0]) for word in (standard, *words)])
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        cosines = vectors[1:] @ vectors[0]
        heard = [float(row["obtained"]) for row in rows]
        predicted = [1 - float(row["vw_predicted"]) for row in rows]
        yield {
            "standard": standard,
            "words": words,
            "heard": heard,
            "cosine": [round(value, 3) for value in cosines.tolist()],
            "cosine_r": round(float(np.corrcoef(cosines, heard)[0, 1]), 4),
            "predicted": [round(value, 3) for value in predicted],
        }


def _sums(atlas: Atlas, pronouncer: Pronouncer) -> Iterator[dict[str, Any]]:
    for expression, published in TABLES_2_AND_3.items():
        found = [match.word for match in calculate(atlas, pronouncer, expression, 3).matches]
        yield {"expression": expression, "published": published, "found": found}
