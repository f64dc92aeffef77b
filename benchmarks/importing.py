"""Measure importing on the site that `soundalike up` is running, and leave its poems
as they were. Needs SOUNDALIKE_DATASETS.

    python -m benchmarks.importing
"""

import gzip
import os
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from tempfile import TemporaryFile

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "webui.settings"
django.setup()

from django.db import transaction  # noqa: E402

from corpus import jobs, removing, uploading  # noqa: E402
from corpus.evaluation.report import dataset  # noqa: E402
from corpus.formats.files import VerseFile  # noqa: E402
from corpus.importing import add_poems  # noqa: E402
from corpus.models import Collection, Upload  # noqa: E402

NAME = "Benchmark"


def upload_a_book() -> None:
    """From the preview until the worker has made the lines searchable."""
    (path,) = dataset("books").glob("whitman_*")
    start, upload = time.perf_counter(), Upload(label=NAME, collection_name=NAME)
    with path.open("rb") as file:
        uploading.stage(upload, [(path.name, file)])
    (report,) = jobs.result_of(uploading.begin(upload))
    print(f"{report['lines']:,} lines searchable after {time.perf_counter() - start:.1f} s")
    collection = Collection.objects.get(name=NAME)
    jobs.result_of(
        jobs.enqueue(removing.remove_collection, collection_id=collection.pk, reviews_agreed=0)
    )


def store_lines(count: int) -> str:
    """What a worker does with a file before indexing, in a process of its own and rolled back."""
    with TemporaryFile() as file, transaction.atomic():
        with gzip.open(dataset("lines/gutenberg-1.ndjson.gz")) as lines:
            file.writelines(islice(lines, count))
        add_poems(((NAME, poem) for poem in VerseFile(file, NAME).poems()), NAME)
        transaction.set_rollback(True)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{count:,} lines stored: peak {megabytes:.0f} MB, {time.process_time():.1f} s of CPU"


if __name__ == "__main__":
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
        print(*processes.map(store_lines, [30_000, 300_000]), sep="\n")
    upload_a_book()
