"""Which format a text is in, by how it starts and by its file's name."""

import re

from corpus.formats import chicago, front_matter, gutenberg, spreadsheet

_JSON_KEYS = {  # the first of these keys in a file tells its format
    "s": "ndjson",
    "stanzas": "jsonl",
    "loose_lines": "jsonl",
    "lines": "poetrydb",
    "author": "poetrydb",
    "reason": "poetrydb",
}
_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx")
_SONG_SUFFIXES = (".lrc", ".cho", ".chopro", ".chordpro", ".crd")


def recognise(top: str, name: str) -> str:
    start, name = top.lstrip(), name.removesuffix(".gz")
    if name.endswith(_MARKDOWN_SUFFIXES) or front_matter.is_in(top):
        return "gutenberg" if gutenberg.is_in(top) else "markdown"
    if name.endswith(_SONG_SUFFIXES):
        return "plain"
    if re.match(r"<(?:\?xml|!|[\w:.]+(?:\s+[\w:]+=|>\s*<))", start) or name.endswith(".xml"):
        return "tei"
    if re.match(r'\[?\s*\{\s*"', start) or name.endswith((".jsonl", ".ndjson", ".json")):
        key = re.search(rf'"({"|".join(_JSON_KEYS)})"\s*:', start)
        return _JSON_KEYS[key[1]] if key else "jsonl"
    if chicago.is_in(top):
        return "chicago"
    if gutenberg.is_in(top):
        return "gutenberg"
    if name.endswith((".csv", ".tsv")):
        return "csv"
    return "csv" if spreadsheet.has_headings(start.partition("\n")[0]) else "plain"
