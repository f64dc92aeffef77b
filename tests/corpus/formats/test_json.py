import json
import tracemalloc
from io import BytesIO

import pytest

from corpus.formats import json_records
from corpus.formats.files import VerseFile
from corpus.research.datasets import packaged_pronouncer
from phonetics.errors import InputError
from tests.corpus.formats.reading import FIRST, SECOND, read, verse

FERRY = {"title": "The Ferry", "author": "Poet One", "lines": [*FIRST, "", *SECOND]}
LAKE = {"title": "The Lake", "author": "Poet Two", "lines": list(SECOND), "linecount": "2"}
RECORDS = {
    "poetrydb": LAKE,
    "jsonl": {"title": "The Lake", "stanzas": [{"lines": SECOND}]},
    "ndjson": {"s": SECOND[0], "gid": "7"},
}
LAYOUTS = {
    "pretty array": lambda records: json.dumps(records, indent=2),
    "array on one line": lambda records: json.dumps(records, ensure_ascii=False),
    "one on each line": lambda records: "".join(json.dumps(record) + "\n" for record in records),
    "pretty objects": lambda records: "\n".join(json.dumps(r, indent=1) for r in records),
}
each_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
each_record = pytest.mark.parametrize("record", RECORDS.values(), ids=RECORDS)


def read_all(text):
    file = VerseFile(BytesIO(text.encode()), "poems")
    return list(file.poems(packaged_pronouncer())), file.left_out


@each_layout
def test_poetrydb(layout):
    poems = read(layout([FERRY, LAKE]))
    assert verse(poems) == [("The Ferry", [FIRST, SECOND]), ("The Lake", [SECOND])]
    assert [poem.poet for poem in poems] == ["Poet One", "Poet Two"]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_single_object(indent):
    assert verse(read(json.dumps(LAKE, indent=indent))) == [("The Lake", [SECOND])]


def test_a_poems_lines_are_read_as_verse_text_and_placed_at_its_record():
    song = LAKE | {"title": 1914, "lines": ["[Chorus]", *SECOND]}
    _, poem = read(json.dumps([LAKE, song], indent=1))
    assert verse([poem]) == [("1914", [SECOND])]
    assert {poem.stanzas[0].source_line, *(found.line for found in poem.problems)} == {11}


@each_layout
@each_record
@pytest.mark.parametrize("bad", [{"title": "Empty"}, {"s": 1, "lines": [1], "stanzas": 1}, None])
def test_one_bad_record_is_reported_and_skipped(layout, record, bad):
    poems, (problem,) = read_all(layout([record, bad, record]))
    assert sum(poem.lines.count(SECOND[0]) for poem in poems) == 2
    assert problem.message.startswith("Record 2 ")


@each_record
@pytest.mark.parametrize("place", range(3))
def test_one_damaged_line_is_reported_and_skipped(record, place):
    lines = [json.dumps(record) + "\n"] * 3
    lines[place] = lines[place][:12] + "\n"
    poems, (problem,) = read_all("".join(lines))
    assert sum(poem.lines.count(SECOND[0]) for poem in poems) == 2
    assert (problem.line, "damaged" in problem.message) == (place + 1, True)


def test_a_record_over_the_limit_is_reported_and_skipped(monkeypatch):
    monkeypatch.setattr(json_records, "LONGEST_RECORD", 200)
    poems, (problem,) = read_all(LAYOUTS["one on each line"]([{"s": "la " * 99_000}, {"s": "la"}]))
    assert (poems[0].lines, "over the limit of 200" in problem.message) == (["la"], True)


@each_layout
@each_record
def test_a_file_that_is_cut_short_is_refused(layout, record):
    with pytest.raises(InputError, match="cut short"):
        read(layout([record] * 3)[:-9])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"status":404,"reason":"Not found"}', r"PoetryDB’s answer .*\(404, Not found\)"),
        ('[{"title": "The Lake", "author": "Poet Two"}]', 'The Lake.* no verse under "lines"'),
        ('{"s": "a line"}\nx\ny\n', "Most of it cannot be read: 2 of 3 records. Record 2, on line"),
        ('[\n{"lines": ["a line"]}\n{"lines": ["a line"]}\n]', "JSON is damaged on line 3"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize("indents", [[2], [0, None], "2"])
def test_indents_that_do_not_fit_are_reported(indents):
    (poem,) = read(json.dumps({"stanzas": [{"lines": FIRST, "indents": indents}]}))
    assert (poem.stanzas[0].indents, "indents" in poem.all_problems[0].message) == ((), True)


@pytest.mark.slow
def test_memory_stays_flat_as_an_array_on_one_line_grows_tenfold():
    def peak(count):
        file = VerseFile(BytesIO(json.dumps([LAKE | {"x": "x" * 2000}] * count).encode()), "poems")
        pronouncer = packaged_pronouncer()
        tracemalloc.start()
        try:
            assert sum(1 for _ in file.poems(pronouncer)) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(2000) < 1.5 * peak(200)
