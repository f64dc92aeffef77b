import gzip
import io
import os
from pathlib import Path

import pytest

from corpus.poems import backup_files
from phonetics.errors import InputError

RECORDS = [
    {"dictionary": {"a": [["AH0"]]}},
    {"rows": [{"model": "corpus.poet"}, {"model": "corpus.poet"}]},
    {"lines": [[1, "so"], [2, "go"]]},
    {"lines": [[3, "slow"]]},
]


@pytest.fixture
def backup(tmp_path):
    backup_files.write(path := tmp_path / "backup", RECORDS)
    return path


def lines_of(path):
    return gzip.decompress(path.read_bytes()).decode().splitlines(keepends=True)


def read(lines):
    return list(backup_files.read(io.StringIO("".join(lines))))


def test_a_backup_ends_with_its_counts(backup):
    lines = lines_of(backup)
    assert lines[0] == '{"soundalike backup": 2}\n'
    assert lines[-1] == '{"counts": {"dictionary": 1, "corpus.poet": 2, "lines": 3}}\n'
    assert read(lines) == RECORDS


@pytest.mark.parametrize("kept", range(1, 6))
def test_a_cut_after_any_record_is_found(backup, kept):
    with pytest.raises(ValueError, match="cut short"):
        read(lines_of(backup)[:kept])


@pytest.mark.parametrize(
    ("lost", "cause"),
    [(1, "1 of dictionary, not 0"), (2, "2 of corpus.poet, not 0"), (3, "3 of lines, not 1")],
)
def test_a_record_lost_from_the_middle_is_found(backup, lost, cause):
    lines = lines_of(backup)
    del lines[lost]
    with pytest.raises(ValueError, match=cause):
        read(lines)


def test_two_backups_in_one_file_are_refused(backup):
    with pytest.raises(ValueError, match="goes on after"):
        read(lines_of(backup) * 2)


@pytest.mark.parametrize(
    "content",
    [b"The Tide\n", gzip.compress(b'{"s": "a line"}'), gzip.compress(b"\xff\xfe"), b"\x1f\x8b"],
    ids=["poems", "packed poems", "packed bytes", "a scrap"],
)
@pytest.mark.parametrize("name", ["poems.txt", "link"])
def test_a_file_that_is_no_backup_is_not_overwritten(tmp_path, content, name):
    (poems := tmp_path / "poems.txt").write_bytes(content)
    (tmp_path / "link").symlink_to(poems)
    with pytest.raises(InputError, match="is no backup, so it was not overwritten"):
        backup_files.write(tmp_path / name, RECORDS)
    assert poems.read_bytes() == content
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_only_a_plain_file_is_replaced(tmp_path, make):
    make(path := tmp_path / "special")
    mode = path.stat().st_mode
    with pytest.raises(InputError, match="a folder or a device"):
        backup_files.write(path, RECORDS)
    assert path.stat().st_mode == mode


def test_a_device_is_not_taken_for_an_empty_file():
    with pytest.raises(InputError, match="a folder or a device"):
        backup_files._check_replaceable(Path(os.devnull))  # not `write`, which could replace it


@pytest.mark.parametrize("kept", [None, -20, 0], ids=["whole", "cut short", "empty"])
def test_a_backup_or_an_empty_file_is_overwritten(backup, kept):
    backup.write_bytes(backup.read_bytes()[:kept])
    backup_files.write(backup, RECORDS[:1])
    assert read(lines_of(backup)) == RECORDS[:1]


def test_a_link_to_a_backup_stays_a_link(backup):
    (link := backup.with_name("latest")).symlink_to(backup)
    backup_files.write(link, RECORDS[:1])
    assert link.is_symlink() and read(lines_of(backup)) == RECORDS[:1]


def test_a_failure_leaves_the_old_backup_and_no_draft(backup):
    def failing():
        yield RECORDS[0]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        backup_files.write(backup, failing())
    assert (list(backup.parent.iterdir()), read(lines_of(backup))) == ([backup], RECORDS)
