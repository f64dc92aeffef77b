"""What the site's benchmarks share: a running site, queries that it has not seen, and a clock."""

import http.client
import json
import os
import random
import re
import tempfile
import time
from contextlib import contextmanager
from urllib.parse import urlencode

import numpy as np

from corpus.research.datasets import dataset, poems_in
from tests.sites import Site

SETTLING_SECONDS = 15  # for the web processes to load the rarer pages' data
_SIGN_IN = """
from django.contrib.auth.models import User
from django.test import Client
client = Client(); client.force_login(User.objects.get(username="admin"))
print("sessionid=" + client.cookies["sessionid"].value)
"""


@contextmanager
def chicago_site(**environment):
    """A site with the Chicago corpus, in SOUNDALIKE_BENCH_HOME or else in a throw-away home."""
    with tempfile.TemporaryDirectory() as folder:
        home = os.environ.get("SOUNDALIKE_BENCH_HOME") or folder
        site = Site(home, SOUNDALIKE_FIRST_POEMS="chicago", **environment).start()
        try:
            site.wait_until_ready()
            time.sleep(SETTLING_SECONDS)
            yield site
        finally:
            site.stop()


class Queries:
    """Words and lines of the Gutenberg books, each handed out once."""

    def __init__(self, seed=0):
        self.verse = []
        for name in ("dickinson_12242-8.txt", "dunbar_18338-8.txt"):
            poems = poems_in(dataset(f"books/{name}"))
            self.verse += [line for poem in poems for line in poem.lines]
        self.chance = random.Random(seed)
        lines = sorted({line for line in self.verse if len(line.split()) > 3})
        words = sorted(set(re.findall(r"\b[a-z]{3,}\b", " ".join(lines).lower())))
        self.lines = iter(self.chance.sample(lines, len(lines)))
        self.words = iter(self.chance.sample(words, len(words)))

    def word(self):
        return next(self.words)

    def line(self):
        return next(self.lines)

    def passage(self, lines):
        start = self.chance.randrange(len(self.verse) - lines)
        return "\n".join(self.verse[start : start + lines])

    def text(self, words):
        return " ".join(self.passage(words // 3).split()[:words])


class Client:
    """An HTTP client with next to no overhead of its own."""

    def __init__(self, site, cookie="", address="127.0.0.1"):
        self.connection = http.client.HTTPConnection(
            "127.0.0.1", site.port, source_address=(address, 0)
        )
        self.cookie = cookie

    def ask(self, path, **parameters):
        """Returns the seconds that it took, and raises unless the answer is a 200.
        Parameters with a `text` are posted."""
        method, body, headers = "POST", urlencode(parameters, doseq=True), {"Cookie": self.cookie}
        if "text" not in parameters:
            method, path, body = "GET", f"{path}?{body}", None
        elif path.startswith("/api/"):
            body, headers["Content-Type"] = json.dumps(parameters), "application/json"
        else:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        start = time.perf_counter()
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        answer = response.read()
        assert response.status == 200, (path, response.status, answer[:200])
        return time.perf_counter() - start


def admins_cookie(site):
    return site.run("shell", "--no-imports", "-c", _SIGN_IN).stdout.strip()


def each(name, answer, queries):
    """Shows the CPU time of a call of the library, and returns its answers."""
    answer(queries[0])  # loads what it needs
    answers, seconds = [], []
    for query in queries:
        start = time.process_time()
        answers.append(answer(query))
        seconds.append(time.process_time() - start)
    show(name, seconds[1:])
    return answers


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def show(name, seconds):
    median, slow = np.percentile(seconds, [50, 95]) * 1000
    print(f"{name:<48} p50 {median:8.2f} ms   p95 {slow:8.2f} ms", flush=True)
    return median
