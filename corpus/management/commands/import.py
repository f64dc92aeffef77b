from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.template.defaultfilters import pluralize

from corpus import jobs
from corpus.formats.files import FORMATS
from corpus.formats.poems import clean
from corpus.index.building import wait_for_build
from corpus.management.waiting import cancelling, going_on
from corpus.models import Upload
from corpus.poems import uploading
from phonetics.errors import InputError


class Command(BaseCommand):
    help = "Import files or folders of poems, and return when their lines can be searched."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument(
            "--collection", default="", help="by default, named for the first file or folder"
        )
        parser.add_argument("--poet", default="", help="for poems whose file names none")
        parser.add_argument("--format", choices=FORMATS, help="by default, told by the content")

    def handle(self, paths: list[Path], collection: str, poet: str, **options: Any) -> None:
        files = [file for path in paths for file in uploading.files_under(path)]
        if not files:
            raise InputError("No .txt, .xml, .csv, .jsonl or .ndjson files were found there.")
        upload = Upload(
            label=uploading.label_for(paths[0].resolve().name),
            collection_name=clean(collection),
            poet=clean(poet),
            format=options["format"] or "",
        )
        uploading.stage(upload, _opened(files))
        job = uploading.begin(upload)
        with cancelling(job, "The import"):
            reports = jobs.result_of(job, self.stdout.write)
        for report in reports:
            self._show(report)
        with going_on("Indexing", done="The import has finished."):
            wait_for_build(self.stdout.write)
        if refused := sum("refusal" in report for report in reports):
            raise InputError(f"Not imported: {refused} of {len(reports)} files.")

    def _show(self, report: dict[str, Any]) -> None:
        name = report["name"]
        if "refusal" in report:
            self.stderr.write(f"{name}: refused. {report['refusal']}")
            return
        poems = f"{report['poems']:,} poem{pluralize(report['poems'])}"
        lines = f"{report['lines']:,} line{pluralize(report['lines'])}"
        self.stdout.write(
            f"{name}: added {poems} ({lines}) to “{report['collection']}”; "
            f"{report['poems_already_there']:,} already there; {report['flagged']:,} flagged."
        )
        for problem in report["problems"]:
            self.stdout.write(f"  {name}: {problem}")


def _opened(paths: list[Path]) -> Iterator[uploading.NamedFile]:
    for path in paths:
        try:
            file = path.open("rb")
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error
        with file:
            if not file.seekable():
                raise InputError(f"{path} is a pipe. Save it as a file first.")
            yield path.name, file
