"""Time and memory from Chicago's 0.1 million lines to 1.1 and 3.1 million. Needs 15 GB of disk."""

import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from tempfile import NamedTemporaryFile

import psutil

from benchmarks.bench import SETTLING_SECONDS, Client, Queries, chicago_site, show, timed
from benchmarks.pages import time_lists, time_searches
from corpus.research.datasets import dataset
from tests.sites import eventually

CORRECTION = """
from django.contrib.auth.models import User
from corpus.pronouncing.corrections import correct
correct(User.objects.first(), {!r}, "B UW1 B AH0")
"""


@contextmanager
def peak_memory(site):
    """Prints the most that any one process of the worker, and of the web server, has held."""
    peaks, done = Counter(), threading.Event()

    def watch():
        while not done.wait(1):
            for name in ("worker", "site"):
                with suppress(psutil.Error):
                    sizes = [child.memory_info().rss for child in site.service(name).children()]
                    peaks[name] = max(peaks[name], *sizes)

    threading.Thread(target=watch).start()
    try:
        yield
    finally:
        done.set()
    print("Peak memory:", ", ".join(f"{name} {size / 1e6:,.0f} MB" for name, size in peaks.items()))


def time_small_changes(site):
    """Until the job is done, and then the first search of lines."""
    queries = Queries(seed=site.get("/api/status").json()["lines"])
    with NamedTemporaryFile("w", encoding="utf-8", suffix=".txt") as poem:
        print(queries.passage(14), file=poem, flush=True)
        site.run("import", poem.name)
        show("import of 14 lines, its job", last_job(site, "import_files"))
    show("and the next search", [Client(site).ask("/api/lines", q=queries.line())])
    site.run("shell", "--no-imports", "-c", CORRECTION.format(queries.word()))
    show("a correction, its job", last_job(site, "apply_correction"))
    time.sleep(SETTLING_SECONDS)


def last_job(site, function):
    last = f"SELECT max(id) FROM corpus_job WHERE function LIKE '%{function}'"
    seconds = f"SELECT date_part('epoch', finished - started) FROM corpus_job WHERE id = ({last})"
    return eventually(lambda: list(filter(None, site.sql(seconds)[0])), 300)


def grow(site, *arguments):
    with peak_memory(site):
        seconds = timed(lambda: site.run(*arguments))
        [(size,)] = site.sql("SELECT pg_size_pretty(pg_database_size(current_database()))")
        lines = site.get("/api/status").json()["lines"]
        print(f"\n{arguments[0]}: {seconds:,.0f} s, to {lines:,} lines in {size}", flush=True)
        time.sleep(2 * SETTLING_SECONDS)
        time_searches(site)
        time_lists(site)
        time_small_changes(site)
    print(site.run("evaluate", "recall").stdout, flush=True)


def main():
    first, *others = sorted(dataset("lines").iterdir())
    with chicago_site() as site:
        grow(site, "reindex")
        grow(site, "import", first, "--collection", "Gutenberg")
        grow(site, "import", *others, "--collection", "Gutenberg")


if __name__ == "__main__":
    main()
