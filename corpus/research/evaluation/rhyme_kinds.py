"""Figures 1 and 2 of Doshi, Sparks and Youn, on all of Chicago's rhyming pairs."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from corpus.measurements.report import Figure, Report
from corpus.research.datasets import packaged_pronouncer
from corpus.research.evaluation.rhymed_words import pairs_by_poet
from phonetics.rhyme.kinds import KINDS, best_kind
from phonetics.rhyme.paper import gpoet_rhyme, last_k_similarity, paper_rhyme

PUBLISHED = {"perfect": 0.78, "assonant": 0.02, "consonant": 0.12, "none": 0.08}
PUBLISHED_LAST_PHONE = 0.90
LENGTHS = range(1, 7)


def evaluate() -> Report:
    by_poet = pairs_by_poet(packaged_pronouncer())
    pairs = [pair for own in by_poet.values() for pair in own]
    sounds = [(a.phones, b.phones) for a, b in pairs]
    last_k = [[k, round(fmean(last_k_similarity(a, b, k) for a, b in sounds), 4)] for k in LENGTHS]
    paper = _shares((paper_rhyme(a, b) for a, b in sounds), PUBLISHED)
    gpoet = _shares((gpoet_rhyme(a, b) for a, b in sounds), PUBLISHED)
    ours = _shares((best_kind(a.readings, b.readings) for a, b in pairs), KINDS)
    figures = [
        Figure("Rhyming pairs", len(pairs), ",.0f"),
        *(
            Figure(f"By the paper's definition: {kind}", paper[kind], others={"paper": share})
            for kind, share in PUBLISHED.items()
        ),
        Figure("The last phone is the same", last_k[0][1], others={"paper": PUBLISHED_LAST_PHONE}),
        *(Figure(f"By Soundalike's classifier: {kind}", share) for kind, share in ours.items()),
    ]
    details = {
        "last_k": {"measured": last_k},
        "kinds": {"published": PUBLISHED, "paper": paper, "gpoet": gpoet, "soundalike": ours},
    }
    return Report("Kinds of rhyme in Chicago, beside the second paper", figures, details)


def _shares(found: Iterable[str], kinds: Iterable[str]) -> dict[str, float]:
    counts = Counter(found)
    return {kind: round(counts[kind] / counts.total(), 4) for kind in kinds}
