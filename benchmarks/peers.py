"""Our library beside its peers, in one process."""

import time
from functools import partial

import numpy as np
import pronouncing
from annoy import AnnoyIndex
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from wordfreq import word_frequency

from benchmarks.bench import Queries, each, show, timed
from corpus.index.codes import Codebook, shortlist
from corpus.poems.chicago_corpus import read_corpus
from corpus.research.datasets import dataset
from corpus.research.evaluation import rhymetagger
from corpus.research.evaluation.rhymed_words import rhymer_from
from phonetics.batching import batches
from phonetics.dictionary import packaged_dictionary
from phonetics.lexicon import Lexicon
from phonetics.phones import pack
from phonetics.pronouncer import Pronouncer
from phonetics.rhyme.ranking import Query
from phonetics.schemes.detector import detect
from phonetics.spaces import fit

QUERIES = 100
SHORTLIST = 170


def rhymes(pronouncer, words):
    words = [word for word in words if word in pronouncer.dictionary]  # all that the peer takes
    rhymer = rhymer_from([], Lexicon(pronouncer.dictionary), pronouncer)

    def perfect(word):
        return [rhymer.vocabulary.ending_as(phones) for phones in pronouncer.dictionary[word]]

    def by_frequency(word):
        return sorted(pronouncing.rhymes(word), key=lambda rhyme: -word_frequency(rhyme, "en"))

    each("Every perfect rhyme, familiar first", perfect, words)
    each("pronouncing, in alphabetical order", pronouncing.rhymes, words)
    each("pronouncing, sorted by frequency", by_frequency, words)
    each(
        "The 30 best rhymes of all kinds",
        lambda word: rhymer.rhymes(Query.of(pronouncer.pronounce(word)), 30),
        words,
    )


def schemes(dictionary, queries):
    """From text to scheme, with no word pronounced beforehand."""

    def ours(stanzas):
        pronouncer = Pronouncer(dictionary)
        lines = pronouncer.read_all(line for stanza in stanzas for line in stanza)
        return detect([stanza] for stanza in batches(lines, 4))

    if not rhymetagger.is_installed():
        print("RhymeTagger is left out: it needs the program espeak-ng.")
        return
    peer = rhymetagger.Peer()
    for count in (1, 100):
        calls = [list(batches(queries.passage(4 * count).splitlines(), 4)) for _ in range(5)]
        for name, tag in ("The detector", ours), ("RhymeTagger", peer.schemes):
            # By the clock, since RhymeTagger runs eSpeak in another process.
            show(f"{name}, {count} quatrains", [timed(partial(tag, call)) for call in calls][1:])


def nearest_lines(sounds, queries):
    space = fit("ear", sounds)
    vectors, points = space.embed(sounds), space.embed(queries)

    start = time.process_time()
    codebook = Codebook.fit(vectors, len(vectors))
    codes = np.frombuffer(codebook.encode(vectors), np.uint8).reshape(len(vectors), -1)
    scanner = codebook.scanner(np.arange(len(vectors)), codes)
    built = time.process_time()
    annoy = AnnoyIndex(vectors.shape[1], "euclidean")
    for row, vector in enumerate(vectors):
        annoy.add_item(row, vector.tolist())
    annoy.build(20, n_jobs=1)
    print(f"Built in {built - start:.1f} s, and Annoy in {time.process_time() - built:.1f} s")

    def ours(point):
        rows = shortlist([scanner], point, SHORTLIST)
        return rows[np.argsort(-(vectors[rows] @ point))[:10]]

    exact = each("Exact numpy scan", lambda p: np.argpartition(vectors @ -p, 10)[:10], points)
    for name, search in [
        ("Codes, then exact ranking", ours),
        ("Annoy", lambda point: annoy.get_nns_by_vector(point, 10)),
        ("Annoy, search_k 50,000", lambda point: annoy.get_nns_by_vector(point, 10, 50_000)),
    ]:
        found = each(name, search, points)
        print(f"  recall@10 {np.mean(list(map(np.isin, exact, found))):.3f}")
    each(
        "rapidfuzz, edit distance over every line",
        lambda sound: process.extract(sound, sounds, scorer=Levenshtein.distance, limit=10),
        queries,
    )


def main():
    pronouncer, queries = Pronouncer(packaged_dictionary()), Queries()

    def sounds_of(lines):
        return [pack(line.phones) for line in pronouncer.read_all(lines) if line.words]

    rhymes(pronouncer, [queries.word() for _ in range(QUERIES)])
    schemes(pronouncer.dictionary, queries)
    poems = read_corpus(dataset("chicago/english_raw"))
    corpus = sorted(set(sounds_of(line for _, poem in poems for line in poem.lines)))
    nearest_lines(corpus, sounds_of(queries.line() for _ in range(QUERIES)))


if __name__ == "__main__":
    main()
