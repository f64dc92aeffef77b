"""A small dictionary and a few poems, for tests that build an index of their own."""

from corpus.formats.poems import Poem, Stanza
from corpus.poems.importing import store_poems


def small_dictionary(dictionary, every=40):
    return {word: dictionary[word] for word in list(dictionary)[::every]}


def store_verse(*lines, poet="A test", collection="Tests", scheme=""):
    poem = Poem(poet, lines[0], (Stanza(lines, tuple(scheme)),))
    return store_poems([("test.txt", poem)], collection)
