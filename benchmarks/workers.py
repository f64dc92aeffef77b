"""A reindex by one worker and by two, which share no folder and reach their servers over TCP."""

import subprocess
import tempfile
from pathlib import Path

from tests.separate_servers import separate_servers
from tests.sites import Site

STAGES = """
    SELECT (ARRAY['fit', 'embed', 'link', 'switch'])[stage + 1],
           extract(epoch FROM max(finished) - min(started))
    FROM corpus_job WHERE version_id = (SELECT max(id) FROM corpus_indexversion)
    GROUP BY stage ORDER BY stage
"""


def main():
    with tempfile.TemporaryDirectory() as folder, separate_servers(Path(folder)) as settings:
        settings |= {"SOUNDALIKE_PROCESSES": "1", "SOUNDALIKE_FIRST_POEMS": "chicago"}
        sites, workers = [Site(Path(folder, name), **settings) for name in "ab"], []
        sites[0].run("prepare")
        try:
            for site in sites:
                workers.append(site.spawn("worker", stderr=subprocess.DEVNULL))
                site.run("chicago")
                for _ in range(2):  # the first warms the new worker
                    site.run("reindex")
                stages = ", ".join(f"{name} {seconds:.1f} s" for name, seconds in site.sql(STAGES))
                print(f"{len(workers)} at work: {stages}", flush=True)
        finally:
            for worker in workers:
                worker.terminate()
                worker.wait()


if __name__ == "__main__":
    main()
