"""The saved measurements, as marks for the templates to draw.

Places are in per cent of a drawing, which then stretches while its lettering keeps its size.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corpus.measurements.report import Report

_TOP_RATING = 4  # Vitz and Winkler's listeners rated from 0 to 4


@dataclass(frozen=True)
class Scatter:
    title: str
    measure: str
    correlation: float
    points: list[tuple[float, float, str]]
    trend: tuple[float, float, float, float]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


@dataclass(frozen=True)
class Bars:
    title: str
    rows: list[tuple[str, float]]  # labels and percentages


def last_phone_bars(report: Report) -> Bars:
    """The second paper's figure 1."""
    shares = report.details["last_k"]["measured"]
    rows = [(f"last {k}" if k > 1 else "last one", round(100 * share, 1)) for k, share in shares]
    return Bars("How many of two rhymed words’ last sounds are the same", rows)


def rhyme_kind_bars(report: Report) -> list[Bars]:
    """The second paper's figure 2, as published and as measured here."""
    kinds = report.details["kinds"]
    return [
        Bars(title, [(kind, round(100 * share, 1)) for kind, share in kinds[key].items()])
        for key, title in (
            ("published", "As the paper gives it"),
            ("paper", "The paper’s definitions, measured here"),
            ("gpoet", "GPoeT’s definitions, measured here"),
            ("soundalike", "Soundalike’s kinds"),
        )
    ]


def scatters(report: Report) -> list[Scatter]:
    """For each standard word, the listeners against the cosine and against their own authors."""
    return [
        _scatter(each["standard"], measure, each["words"], each[key], each["heard"], least)
        for each in report.details["experiments"]
        for key, measure, least in (
            ("cosine", "Parrish’s cosine", -0.5),
            ("predicted", "Vitz and Winkler’s rule", 0),
        )
    ]


def _scatter(
    title: str, measure: str, words: list[str], xs: list[float], ys: list[float], least: float
) -> Scatter:
    def across(values: Sequence[float]) -> list[float]:
        return [round(12 + 83 * (value - least) / (1 - least), 1) for value in values]

    def down(values: Sequence[float]) -> list[float]:
        return [round(87 - 82 * value / _TOP_RATING, 1) for value in values]

    ends = [min(xs), max(xs)]
    (x1, x2), (y1, y2) = across(ends), down(np.polyval(np.polyfit(xs, ys, 1), ends).tolist())
    x_marks, y_marks = np.arange(least, 1.1, 0.5).tolist(), range(_TOP_RATING + 1)
    return Scatter(
        title,
        measure,
        float(np.corrcoef(xs, ys)[0, 1]),
        list(zip(across(xs), down(ys), words, strict=True)),
        (x1, y1, x2, y2),
        list(zip(across(x_marks), (f"{mark:g}" for mark in x_marks), strict=True)),
        list(zip(down(y_marks), map(str, y_marks), strict=True)),
    )
