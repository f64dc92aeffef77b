"""Does the search find what people heard, punned on, or judged alike?"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import correlation, fmean

from corpus.measurements.report import Figure, Report
from corpus.research.datasets import table
from corpus.research.evaluation.confusions import read_pairs
from corpus.search.comparing import compare
from corpus.search.similar_words import similar_words
from corpus.snapshot import Snapshot, take_snapshot
from phonetics.similarity.weights import fitted

# The words of Vitz and Winkler's experiments that CMUdict lacks.
_NONCE_WORDS = {
    "plast": "/P L AE1 S T/",
    "plint": "/P L IH1 N T/",
    "prant": "/P R AE1 N T/",
    "wuzder": "/W UW1 Z D ER0/",
    "wundle": "/W AH1 N D AH0 L/",
    "wunter": "/W AH1 N T ER0/",
    "chinning": "/CH IH1 N IH0 NG/",
    "belation": "/B IH0 L EY1 SH AH0 N/",
}
_PAPER, _EDITS = "paper's vectors (recorded)", "edit distance and frequency (recorded)"


def evaluate() -> Report:
    snapshot = take_snapshot()
    figures = [
        Figure(
            "What was heard is in the top 10 (cross-validated)",
            _in_top_ten(snapshot, "mishearings"),
            target="38%",
            others={_PAPER: 0.108, _EDITS: 0.305},
        ),
        Figure(
            "The pun's other word is in the top 10 (cross-validated)",
            _in_top_ten(snapshot, "puns"),
            target="65%",
            others={_PAPER: 0.249, _EDITS: 0.56},
        ),
        *_ratings(snapshot),
    ]
    return Report("Words that sound alike", figures)


def _in_top_ten(snapshot: Snapshot, name: str) -> float:
    """Each query is ranked with the weights that were fitted without its fold."""
    pairs, found = read_pairs(name), {}
    for query, fold in {pair.query: pair.fold for pair in pairs}.items():
        matches = similar_words(
            snapshot, snapshot.pronouncer.pronounce(query), 10, weights=fitted(fold)
        )
        found[query] = [match.word for match in matches]
    return fmean(pair.target in found[pair.query] for pair in pairs)


def _ratings(snapshot: Snapshot) -> list[Figure]:
    sets = defaultdict(list)
    for row in table("vitz-winkler.csv"):
        words = (_NONCE_WORDS.get(row[key], row[key]) for key in ("word1", "word2"))
        found = compare(snapshot, *map(snapshot.pronouncer.pronounce, words))
        measures = found.similarity, found.paper_cosine, -float(row["vw_predicted"])
        sets[row["word2"]].append((float(row["obtained"]), *measures))
    results = {}
    for standard, measured in sets.items():
        rated, *columns = zip(*measured, strict=True)
        results[f"  words set against “{standard}”"] = [correlation(rated, c) for c in columns]
    means = [fmean(column) for column in zip(*results.values(), strict=True)]
    overall = _correlations("Mean Pearson r with Vitz and Winkler's ratings", means, "0.92")
    return [overall, *(_correlations(name, values) for name, values in results.items())]


def _correlations(measure: str, values: Sequence[float], target: str = "") -> Figure:
    ours, paper, theirs = values
    return Figure(measure, ours, ".3f", target, {"paper's vectors": paper, "their metric": theirs})
