"""Our library beside its peers, in CPU time. `soundalike evaluate schemes` has RhymeTagger."""

import time

import numpy as np
import pronouncing
from annoy import AnnoyIndex
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from benchmarks.bench import Queries, show
from corpus.chicago_corpus import read_corpus
from corpus.evaluation.report import dataset
from corpus.evaluation.rhymed_words import rhymer_from
from corpus.index.codes import Codebook
from phonetics.dictionary import packaged_dictionary
from phonetics.lexicon import Lexicon
from phonetics.phones import pack
from phonetics.pronouncer import Pronouncer
from phonetics.rhyme.ranking import Query
from phonetics.spaces import fit

QUERIES = 100
SHORTLIST = 170


def each(name, answer, queries):
    answer(queries[0])  # loads what it needs
    answers, seconds = [], []
    for query in queries:
        start = time.process_time()
        answers.append(answer(query))
        seconds.append(time.process_time() - start)
    show(name, seconds)
    return answers


def rhymes(pronouncer, words):
    rhymer = rhymer_from([], Lexicon(pronouncer.dictionary), pronouncer)
    each("Ranked rhymes", lambda w: rhymer.rhymes(Query.of(pronouncer.pronounce(w)), 30), words)
    each("pronouncing, perfect only and unranked", pronouncing.rhymes, words)


def nearest_lines(sounds, queries):
    space = fit("ear", sounds)
    vectors, points = space.embed(sounds), space.embed(queries)

    start = time.process_time()
    codebook = Codebook.fit(vectors)
    codes = np.frombuffer(codebook.encode(vectors), np.uint8).reshape(len(vectors), -1)
    scanner = codebook.scanner(np.arange(len(vectors)), codes)
    built = time.process_time()
    annoy = AnnoyIndex(vectors.shape[1], "euclidean")
    for row, vector in enumerate(vectors):
        annoy.add_item(row, vector.tolist())
    annoy.build(20, n_jobs=1)
    print(f"Built in {built - start:.1f} s, and Annoy in {time.process_time() - built:.1f} s")

    def ours(point):
        rows = scanner.shortlist(point, SHORTLIST)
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
    poems = read_corpus(dataset("chicago/english_raw"))
    corpus = sorted(set(sounds_of(line for _, poem in poems for line in poem.lines)))
    nearest_lines(corpus, sounds_of(queries.line() for _ in range(QUERIES)))


if __name__ == "__main__":
    main()
