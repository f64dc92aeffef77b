"""The CPU time of the costliest requests, and what other visitors feel of a flood of them."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil

from benchmarks import costliest
from benchmarks.bench import Client, Queries, chicago_site, show

SHOWN = 12
IN_FLIGHT = 12
SECONDS = 12
PAUSE = 0.05  # between the other visitor's requests
NO_LIMIT = "1000000/minute"  # the rate limit would soon end the flood that we want to measure
_LARGEST = "SELECT {} FROM corpus_poem GROUP BY 1 ORDER BY sum(line_count) DESC LIMIT 1"


def cpu_times(site):
    """Of each web process, and each process of Postgres."""
    times = {}
    for service in map(site.service, ("site", "database")):
        for process in service.children():
            with suppress(psutil.NoSuchProcess):
                times[process.pid] = sum(process.cpu_times()[:2])
    return times


def cpu_seconds(site, path, parameters):
    before = cpu_times(site)
    Client(site).ask(path, **parameters)
    return sum(seconds - before.get(pid, 0) for pid, seconds in cpu_times(site).items())


def flood(site, name, request, flooders, other="127.0.0.3"):
    """Each of the flooders' addresses is one request, sent again as soon as it is answered."""
    path, parameters = request
    is_over, queries = threading.Event(), Queries(seed=len(name))

    def keep_asking(address):
        while not is_over.is_set():
            try:
                Client(site, address=address).ask(path, **parameters)
            except AssertionError as refusal:
                assert refusal.args[0][1] == 429, refusal
                time.sleep(PAUSE)

    with ThreadPoolExecutor(len(flooders)) as pool:
        floods = [pool.submit(keep_asking, address) for address in flooders]
        client, words, others = Client(site, address=other), [], []
        try:
            time.sleep(1)
            end = time.monotonic() + SECONDS
            while time.monotonic() < end:
                words.append(client.ask("/words", q=queries.word()))
                others.append(client.ask("/" if len(others) % 2 else "/health"))
                time.sleep(PAUSE)
        finally:
            is_over.set()
    for each in floods:
        each.result()
    show(f"{name}: word search", words)
    show(f"{name}: / and /health", others)


def main():
    with chicago_site(SOUNDALIKE_RATE_LIMIT=NO_LIMIT) as site:
        verse = [
            text for (text,) in site.sql("SELECT text FROM corpus_line ORDER BY id LIMIT 2000")
        ]
        [(poet,)], [(poem,)] = (site.sql(_LARGEST.format(column)) for column in ("poet_id", "id"))
        requests = {
            f"{path} {name}": (path, parameters)
            for name, path, parameters in costliest.requests(verse, poet, poem)
        }
        costs = {name: cpu_seconds(site, *request) for name, request in requests.items()}
        print(f"The costliest {SHOWN} of {len(costs)} requests, in the web server and Postgres:")
        for name in sorted(costs, key=costs.get, reverse=True)[:SHOWN]:
            print(f"{name:<48} {costs[name]:5.2f} s of CPU", flush=True)

        one = ["127.0.0.2"] * IN_FLIGHT
        phrases = requests["/api/phrases short words, any stress"]
        flood(site, "Phrases", phrases, one)
        flood(site, "Walks", requests["/api/walk rhymed"], one)
        flood(site, "Poems", requests["/studio/patterns echoes"], one)
        flood(site, "Quick searches", ("/", {"q": "a tin an it in a sit at a ten"}), one)
        flood(site, "Six addresses", phrases, [f"127.0.1.{n}" for n in range(1, 7)] * 4)
        flood(site, "All on 127.0.0.1", phrases, ["127.0.0.1"] * IN_FLIGHT, other="127.0.0.1")


if __name__ == "__main__":
    main()
