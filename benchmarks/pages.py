"""Each page and JSON path over HTTP, and an exact pgvector scan in the same run."""

import psycopg

from benchmarks.bench import Client, Queries, chicago_site, show, timed

SIGN_IN = """
from django.conf import settings; from django.test import Client
from django.contrib.auth.models import User
client = Client(); client.force_login(User.objects.get(username="admin"))
print("sessionid=" + client.cookies["sessionid"].value)
"""


def searches(queries):
    """For each: the JSON path, the page, how often to ask, and what."""
    word, line, seed = queries.word, queries.line, lambda: queries.chance.randrange(10**6)
    return {
        "words": ("/api/words", "/words", 300, lambda: {"q": word()}),
        "words, 500": ("/api/words", "", 20, lambda: {"q": word(), "limit": 500}),
        "rhymes": ("/api/rhymes", "/rhymes", 300, lambda: {"q": word()}),
        "lines": ("/api/lines", "/lines", 200, lambda: {"q": line()}),
        "lines by ending": ("/api/lines", "/lines", 40, lambda: {"q": line(), "by": "ending"}),
        "phrases": ("/api/phrases", "/phrases", 60, lambda: {"q": f"{word()} {word()}"}),
        "phrases, a whole line": ("/api/phrases", "", 20, lambda: {"q": line()[:45]}),
        "next line": ("/api/next-line", "/next-line", 100, lambda: {"q": line()}),
        "pronounce": ("/api/pronounce", "/pronounce", 40, lambda: {"q": line()}),
        "compare": ("/api/compare", "/compare", 40, lambda: {"a": line(), "b": line()}),
        "Datamuse": ("/datamuse/words", "", 40, lambda: {"sl": word()}),
        "arithmetic": (
            "/api/arithmetic",
            "/studio/arithmetic",
            40,
            lambda: {"q": f"{word()} + {word()}"},
        ),
        "map": ("", "/studio/map", 20, lambda: {"q": word()}),
        "walk of 100": ("/api/walk", "/studio/walk", 15, lambda: {"seed": seed(), "steps": 100}),
        "walk of 500": ("/api/walk", "", 3, lambda: {"seed": seed(), "steps": 500}),
    }


def tint(queries, words):
    text = " ".join(queries.passage(words // 3).split()[:words])
    return {"text": text, "toward": queries.word(), "strength": 0.8}


def time_searches(site, queries):
    client, medians = Client(site), {}
    for name, (json_path, page, times, query) in searches(queries).items():
        for kind, path, count in ("JSON", json_path, times), ("page", page, min(times, 40)):
            if path:
                seconds = [client.ask(path, **query()) for _ in range(count)]
                medians[name, kind] = show(f"{name}, {kind}", seconds)
    for words in (150, 1500):
        seconds = [client.ask("/api/tint", tint(queries, words)) for _ in range(20)]
        show(f"tint of {words} words, JSON", seconds)
    for lines in (14, 140):
        seconds = [client.ask("/api/analyze", {"text": queries.passage(lines)}) for _ in range(20)]
        show(f"analysis of {lines} lines, JSON", seconds)
    return medians


def time_lists(site):
    client = Client(site, site.run("shell", "--no-imports", "-c", SIGN_IN).stdout.strip())
    [(poem, poet, collection)] = site.sql(
        "SELECT id, poet_id, collection_id FROM corpus_poem ORDER BY line_count DESC, id LIMIT 1"
    )
    paths = f"""
        / /poets /poets/{poet} /poets/{poet}/patterns /poems/{poem} /poems/{poem}/patterns
        /collections /collections/{collection} /desk /desk/dashboard /desk/history /desk/words
        /api/stanzas /api/status /how-it-works /admin/corpus/indexversion/ /admin/corpus/job/"""
    for path in paths.split():
        show(path, [client.ask(path) for _ in range(10)])
    stanzas = site.sql("SELECT id FROM corpus_stanza ORDER BY suspicion DESC LIMIT 40")
    show("/desk/stanzas/…", [client.ask(f"/desk/stanzas/{stanza}") for (stanza,) in stanzas])


def time_exact_scan(site):
    table = f"words_{site.get('/api/status').json()['index']}"
    scan = f"SELECT sound FROM {table} ORDER BY ear <-> %s LIMIT 10"
    with psycopg.connect(site.database_url, options="-c enable_indexscan=off") as database:
        vectors = database.execute(f"SELECT ear::text FROM {table} LIMIT 50").fetchall()
        seconds = [
            timed(lambda v=vector: database.execute(scan, v).fetchall()) for vector in vectors
        ]
    return show("one exact pgvector scan of the words", seconds)


def main():
    with chicago_site() as site:
        words = time_searches(site, Queries())["words", "JSON"]
        print(f"Word search is {time_exact_scan(site) / words:.1f} times as fast as the scan.")
        time_lists(site)


if __name__ == "__main__":
    main()
