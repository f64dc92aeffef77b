"""The memory that it takes to store a file, and one ten times its size. Indexing is in `scale`."""

import gzip
import resource
import time
from itertools import islice
from tempfile import TemporaryFile

from django.db import transaction

from benchmarks.bench import chicago_site
from corpus.research.datasets import dataset


def store_lines(count):
    """What a worker does with a file, rolled back."""
    from corpus.models import Upload  # needs Django to be set up
    from corpus.poems import receiving, staging, uploading

    with TemporaryFile() as file, transaction.atomic():
        with gzip.open(dataset("lines/gutenberg-1.ndjson.gz")) as lines:
            file.writelines(islice(lines, count))
        receiving.receive(upload := Upload(label="Benchmark"), [("lines", file)])
        upload.previews = staging.read_unread(upload)
        uploading.import_file(upload, 0)
        transaction.set_rollback(True)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{count:,} lines stored: peak {megabytes:.0f} MB, {time.process_time():.1f} s of CPU")


def main():
    with chicago_site() as site:
        for count in (30_000, 300_000):
            code = f"from benchmarks.importing import store_lines; store_lines({count})"
            print(site.run("shell", "--no-imports", "-c", code).stdout, end="", flush=True)


if __name__ == "__main__":
    main()
