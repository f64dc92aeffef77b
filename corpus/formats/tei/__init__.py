"""Verse in TEI: P5 with or without its namespace, and P4."""

from corpus.formats.tei.reading import read
from corpus.formats.tei.tree import declared_encoding
from corpus.formats.tei.writing import write

__all__ = ["declared_encoding", "read", "write"]
