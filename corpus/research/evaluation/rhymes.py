"""Is the word that a poet chose among the first rhymes offered?"""

from corpus.measurements.report import Figure, Report
from corpus.research.datasets import TEST_POETS, packaged_pronouncer
from corpus.research.evaluation.rhymed_words import pairs_by_poet, partners, rhymer_from
from phonetics.lexicon import Lexicon
from phonetics.rhyme.ranking import Query, Rhymer
from phonetics.verse.line import SpokenLine, Word

TOP = 30


def evaluate() -> Report:
    pronouncer = packaged_pronouncer()
    lexicon, pairs = Lexicon(pronouncer.dictionary), pairs_by_poet(pronouncer)
    asked = partners(pair for poet in TEST_POETS for pair in pairs.pop(poet))
    others = [pair for own in pairs.values() for pair in own]
    return Report(
        "Rhymes, on the test poets, whose own rhymes the ranking does not see",
        [
            Figure("Distinct ordered pairs", sum(len(wanted) for _, wanted in asked), ",.0f"),
            Figure(
                f"The poet's rhyme word is in the top {TOP}",
                _found(rhymer_from(others, lexicon, pronouncer), asked),
                target="75%",
                others={"pronouncing (recorded)": 0.285, "sorted by frequency (recorded)": 0.568},
            ),
            Figure(
                "The same, with no corpus at all",
                _found(rhymer_from([], lexicon, pronouncer), asked),
            ),
        ],
    )


def _found(rhymer: Rhymer, asked: list[tuple[Word, set[str]]]) -> float:
    hits = sum(
        rhyme.word in wanted
        for word, wanted in asked
        for rhyme in rhymer.rhymes(Query.of(SpokenLine((word,))), TOP)
    )
    return hits / sum(len(wanted) for _, wanted in asked)
