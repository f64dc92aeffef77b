"""Rhyme schemes: their notation, their detection, and doubts about them."""
