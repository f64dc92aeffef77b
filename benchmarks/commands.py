"""The commands, from an empty home. The servers' programs are installed before the clock starts."""

import tempfile
import time
from pathlib import Path

import httpx

from benchmarks.bench import SETTLING_SECONDS, admins_cookie, timed
from corpus.research.datasets import dataset
from tests.sites import Site, eventually
from webui.launcher.programs import program


def clock(name, action):
    print(f"{name:<48} {timed(action):6.1f} s", flush=True)


def upload(site, path):
    """As a curator does it: the form, the preview, and the report that ends the progress."""
    name, session = admins_cookie(site).split("=")
    with httpx.Client(base_url=site.url, cookies={name: session}, follow_redirects=True) as browser:
        form = {"csrfmiddlewaretoken": browser.get("/import").cookies["csrftoken"]}

        def import_it():
            preview = browser.post("/import", data=form, files={"file": path.read_bytes()}).url
            browser.post(preview, data=form)
            eventually(lambda: "already there" in browser.get(preview).text.lower())

        clock(f"upload {path.name}", import_it)


def main():
    program("postgres")
    with tempfile.TemporaryDirectory() as folder:
        site, backup = Site(f"{folder}/home", SOUNDALIKE_FIRST_POEMS="chicago"), f"{folder}/backup"

        def command(*arguments):
            name = " ".join(Path(argument).name for argument in arguments)
            clock(name, lambda: site.run(*arguments))

        try:
            clock("first up", lambda: site.start().wait_until_ready())
            site.stop()
            clock(
                "later up, to its first answer",
                lambda: site.start().wait_until_ready().get("/words", q="moon"),
            )
            time.sleep(SETTLING_SECONDS)
            command("reindex")
            for kind in ("chicago", "tei", "jsonl", "pairs", "vectors"):
                command("export", "--format", kind)
            command("backup", backup)
            for book in ("frost_29345-8.txt", "whitman_1322.txt"):
                command("import", dataset(f"books/{book}"))
            upload(site, dataset("books/dunbar_18338-8.txt"))
            command("refit")
        finally:
            site.stop()
        clock("restore into an empty home", lambda: Site(f"{folder}/new").run("restore", backup))


if __name__ == "__main__":
    main()
