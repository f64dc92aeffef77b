"""The commands, from an empty home. The servers' programs are installed before the clock starts."""

import tempfile
from pathlib import Path

from benchmarks.bench import timed
from corpus.evaluation.report import dataset
from tests.sites import Site
from webui.launcher.programs import program


def clock(name, action):
    print(f"{name:<48} {timed(action):6.1f} s", flush=True)


def main():
    program("postgres")
    with tempfile.TemporaryDirectory() as folder:
        site, backup = (
            Site(Path(folder, "home"), SOUNDALIKE_FIRST_POEMS="chicago"),
            f"{folder}/backup",
        )
        try:
            clock("first up", lambda: site.start().wait_until_ready())
            site.stop()
            clock(
                "later up, to its first answer",
                lambda: site.start().wait_until_ready().get("/words", q="moon"),
            )
            clock("reindex", lambda: site.run("reindex"))
            for book in ("frost_29345-8.txt", "whitman_1322.txt"):
                clock(
                    f"import {book}", lambda book=book: site.run("import", dataset(f"books/{book}"))
                )
            for kind in ("chicago", "tei", "jsonl", "pairs", "vectors"):
                clock(f"export {kind}", lambda kind=kind: site.run("export", "--format", kind))
            clock("backup", lambda: site.run("backup", backup))
        finally:
            site.stop()
        clock(
            "restore into an empty home", lambda: Site(Path(folder, "new")).run("restore", backup)
        )


if __name__ == "__main__":
    main()
