"""Mixed searches from 16 clients: at a steady rate, flat out, and during a reindex."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from benchmarks.bench import Client, Queries, chicago_site, show

CLIENTS = 16
SECONDS = 20
MIX = ["words"] * 4 + ["rhymes"] * 3 + ["lines"] * 2 + ["next-line"]


def hold(site, name, rate=None):
    """Any answer but a 200 ends the run. At a set rate, a request is timed from when it was due."""
    queries = Queries(seed=len(name))
    words, lines = cycle(list(queries.words)), cycle(list(queries.lines))
    start = time.perf_counter()

    def ask_for_a_while(number):
        client, seconds = Client(site), []
        for kind in cycle(MIX[number % len(MIX) :] + MIX[: number % len(MIX)]):
            now = time.perf_counter()
            due = start + (number + len(seconds) * CLIENTS) / rate if rate else now
            if max(now, due) > start + SECONDS:
                return seconds
            time.sleep(max(due - now, 0))
            client.ask(f"/api/{kind}", q=next(lines if "line" in kind else words))
            seconds.append(time.perf_counter() - due)
        return seconds

    with ThreadPoolExecutor(CLIENTS) as pool:
        seconds = [one for many in pool.map(ask_for_a_while, range(CLIENTS)) for one in many]
    show(f"{name}: {len(seconds) / SECONDS:.0f} a second, no error", seconds)


def main():
    with chicago_site() as site:
        hold(site, "Steady", 150)
        hold(site, "Flat out")
        reindex = site.spawn("reindex", stdout=subprocess.DEVNULL)
        while reindex.poll() is None:
            hold(site, "During a reindex")
        assert reindex.returncode == 0


if __name__ == "__main__":
    main()
