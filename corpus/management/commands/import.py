from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import transaction
from django.template.defaultfilters import pluralize

from corpus import jobs
from corpus.formats import decoding
from corpus.formats.files import ENCODINGS, FORMATS
from corpus.formats.poems import clean
from corpus.index.building import wait_for_build
from corpus.management.waiting import cancelling, going_on
from corpus.models import StagedPoem, Upload
from corpus.poems import previewing, receiving, staging, uploading
from phonetics.batching import batches
from phonetics.errors import InputError

Report = dict[str, Any]


class Command(BaseCommand):
    help = "Import files or folders of poems, and return when their lines can be searched."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument(
            "--collection", default="", help="by default, named for the first file or folder"
        )
        parser.add_argument("--poet", default="", help="for poems whose file names none")
        parser.add_argument("--format", choices=FORMATS, help="by default, told by the content")
        parser.add_argument(
            "--encoding", help=f"such as {', '.join(ENCODINGS)}; by default, guessed"
        )
        parser.add_argument("--dry-run", action="store_true", help="list the poems, and store none")

    def handle(self, paths: list[Path], collection: str, poet: str, **options: Any) -> None:
        files = [file for path in paths for file in receiving.files_under(path)]
        if not files:
            raise InputError(f"No file there ends in any of {' '.join(receiving.SUFFIXES)}")
        upload = Upload(
            label=receiving.label_for(paths[0].resolve().name),
            collection_name=clean(collection),
            poet=clean(poet),
            format=options["format"] or "",
            encoding=decoding.named(options["encoding"]) if options["encoding"] else "",
        )
        reports = (self._dry_run if options["dry_run"] else self._import)(upload, files)
        if refused := sum("refusal" in report for report in reports):
            verdict = "Would not be imported" if options["dry_run"] else "Not imported"
            raise InputError(f"{verdict}: {refused} of {len(reports)} files.")

    def _import(self, upload: Upload, files: list[Path]) -> list[Report]:
        with transaction.atomic():
            receiving.receive(upload, _opened(files))
            job = uploading.begin(upload.pk)
        with cancelling(job, "The import"):
            reports: list[Report] = jobs.result_of(job, self.stdout.write)
        for report in reports:
            self._show_reading(report)
            if "refusal" not in report:
                self._show_outcome("added", report)
        with going_on("Indexing", done="The import has finished."):
            wait_for_build(self.stdout.write)
        return reports

    @transaction.atomic
    def _dry_run(self, upload: Upload, files: list[Path]) -> list[Report]:
        """The same reading as an import's, rolled back."""
        receiving.receive(upload, _opened(files))
        reports = upload.previews = staging.read_unread(upload)
        for number, report in enumerate(reports):
            self._show_reading(report)
            if "refusal" not in report:
                counts = self._list_poems(upload, number)
                self._show_outcome(
                    "would add", report | counts | uploading.doubts_in(upload, number)
                )
        self.stdout.write("This was a dry run, so nothing was stored.")
        transaction.set_rollback(True)
        return reports

    def _list_poems(self, upload: Upload, number: int) -> dict[str, int]:
        counts = {"poems": 0, "lines": 0, "poems_already_there": 0}
        rows = upload.poems.filter(file_number=number).defer("content").order_by("position")
        for batch in batches(rows.iterator(), previewing.MOST_COMPARED):
            twins = previewing.twins(upload, batch)
            for row in batch:
                self.stdout.write(f"  {_described(row)}: {_fate(twins.get(row.pk))}")
                if row.pk in twins:
                    counts["poems_already_there"] += 1
                else:
                    counts["poems"] += 1
                    counts["lines"] += row.line_count
        return counts

    def _show_reading(self, report: Report) -> None:
        if "refusal" in report:
            self.stderr.write(f"{report['name']}: refused. {report['refusal']}")
        else:
            encoding = f", in {report['encoding']}" if report["encoding"] else ""
            self.stdout.write(f"{report['name']}: read as {report['format']}{encoding}.")

    def _show_outcome(self, verb: str, report: Report) -> None:
        name = report["name"]
        size = f"{_counted(report['poems'], 'poem')} ({_counted(report['lines'], 'line')})"
        self.stdout.write(
            f"{name}: {verb} {size} to “{report['collection']}”; "
            f"{report['poems_already_there']:,} already there; {report['flagged']:,} flagged; "
            f"{report['doubtful']:,} doubtful; {report['left_out_count']:,} left out."
        )
        for kind, key in ("", "problems"), ("Doubtful: ", "doubts"), ("Left out: ", "left_out"):
            for sentence in report[key]:
                self.stdout.write(f"  {name}: {kind}{sentence}")


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{pluralize(number)}"


def _described(row: StagedPoem) -> str:
    title = f"“{row.title}”" if row.title else f"Untitled (“{row.first_line}”)"
    stanzas = f" in {_counted(row.stanza_count, 'stanza')}" if row.stanza_count else ""
    poet = f"by {row.poet}" if row.poet else "no poet"
    return f"{title}, {poet}, {_counted(row.line_count, 'line')}{stanzas}"


def _fate(twin: previewing.Twin | None) -> str:
    if twin is None:
        return "new"
    if twin.stored:
        return f"already there, in “{twin.stored.collection}”"
    return f"already in {twin.file_name}"


def _opened(paths: list[Path]) -> Iterator[receiving.NamedFile]:
    for path in paths:
        try:
            file = path.open("rb")
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error
        with file:
            if not file.seekable():
                raise InputError(f"{path} is a pipe. Save it as a file first.")
            yield path.name, file
