"""Time the searches over HTTP, beside one exact pgvector scan.

With `soundalike up` running, and the same environment: `python -m benchmarks.search [SEED]`.
No query is sent twice, and each kind is timed in turn with the others, so that all share the noise.
"""

import http.client
import os
import random
import sys
import time
from collections import defaultdict
from urllib.parse import urlencode

import django
import numpy as np

QUERIES = 300


def main(seed: int) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "webui.settings")
    django.setup()
    from django.conf import settings

    from corpus.index.nearest import exactly_nearest, random_line
    from corpus.snapshot import snapshot
    from phonetics.phones import pack

    now, chance = snapshot(), random.Random(seed)
    lexicon, space = now.lexicon, now.index.word_space("ear")
    common = sorted({lexicon.words[row] for row in np.flatnonzero(lexicon.is_common)})
    words = iter(chance.sample(common, 4 * QUERIES))
    server = http.client.HTTPConnection("127.0.0.1", int(settings.PORT))
    times = defaultdict(list)

    def ask(name: str, path: str, query: str) -> None:
        start = time.perf_counter()
        server.request("GET", f"/api/{path}?{urlencode({'q': query})}")
        response = server.getresponse()
        body = response.read()
        times[name].append(time.perf_counter() - start)
        assert response.status == 200, (query, body)

    def scan(word: str) -> None:
        vector = space.embed([pack(now.pronouncer.pronounce(word).phones)])[0]
        start = time.perf_counter()
        exactly_nearest(now, "words", "ear", vector, 20)
        times["exact scan"].append(time.perf_counter() - start)

    for _ in range(QUERIES):
        ask("words", "words", word := next(words))
        ask("rhymes", "rhymes", next(words))
        ask("phrases", "phrases", f"{next(words)} {next(words)}")
        line = random_line(chance).text.split()
        line[chance.randrange(len(line))] = word
        ask("lines", "lines", " ".join(line))
        ask("lines, from four words", "lines", " ".join(random_line(chance).text.split()[-4:]))
        scan(word)

    for name, seconds in times.items():
        p50, p95 = np.percentile(seconds, [50, 95]) * 1000
        print(f"{name:<24} p50 {p50:6.1f} ms   p95 {p95:6.1f} ms")
    ratio = np.median(times["exact scan"]) / np.median(times["words"])
    print(f"A word search is {ratio:.1f} times as fast as an exact scan.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 0)
