"""The ways to train a line model, from the paper's to ours."""

from dataclasses import dataclass

# Chosen on poets held out from training, none of them a test poet.
STEPS = 3000
TEMPERATURE = 0.5


@dataclass(frozen=True)
class Recipe:
    name: str
    backwards: bool = False  # write the rhyme first, while the given line is fresh
    both_ways: bool = False  # learn each pair in both orders
    good_pairs_only: bool = False  # leave out eye rhymes, repeated words and rare ones
    drills: int = 0  # examples of the end words alone, for each one of whole lines


PAPER = Recipe("paper")
BACKWARDS = Recipe("backwards", backwards=True, both_ways=True)
MENDED = Recipe("mended", backwards=True, both_ways=True, good_pairs_only=True, drills=2)
RECIPES = {recipe.name: recipe for recipe in (MENDED, PAPER, BACKWARDS)}
