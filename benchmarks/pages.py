"""Each page and JSON path over HTTP, and an exact pgvector scan in the same run."""

import psycopg

from benchmarks.bench import Client, Queries, admins_cookie, chicago_site, show, timed

MOST_PAGES = 60
_A_POEM = "SELECT id, poet_id, collection_id FROM corpus_poem ORDER BY {}, id LIMIT 1"


def searches(queries):
    """For each: a name, the JSON path, the page, how often to ask, and what."""
    word, line, chance = queries.word, queries.line, queries.chance

    def of(source, **options):
        return lambda: {"q": source(), **options}

    def pair(source):
        return lambda: {"a": source(), "b": source()}

    def walk(steps, **options):
        return lambda: {"seed": chance.randrange(10**6), "steps": steps, **options}

    def tint(words):
        return lambda: {"text": queries.text(words), "toward": word(), "strength": 0.8}

    def poem(lines):
        return lambda: {"text": queries.passage(lines)}

    def of_a_length():
        return {"q": line(), "syllables": chance.randint(4, 12)}

    return [
        ("words", "/api/words", "/words", 300, of(word)),
        ("words, 500", "/api/words", "", 20, of(word, limit=500)),
        ("words, filtered", "/api/words", "/words", 20, of(word, syllables=3)),
        ("completions", "/api/complete", "", 40, of(lambda: word()[:2])),
        ("rhymes", "/api/rhymes", "/rhymes", 300, of(word)),
        ("rhymes, 500", "/api/rhymes", "", 20, of(word, limit=500)),
        ("rhyming phrases", "/api/phrase-rhymes", "/rhymes", 40, of(word, show="phrases")),
        ("lines", "/api/lines", "/lines", 200, of(line)),
        ("lines, 500", "/api/lines", "", 20, of(line, limit=500)),
        ("lines by ending", "/api/lines", "/lines", 40, of(line, by="ending")),
        ("lines of one poet", "/api/lines", "/lines", 40, of(line, poet="Byron")),
        ("lines of a length", "/api/lines", "/lines", 40, of_a_length),
        ("phrases", "/api/phrases", "/phrases", 60, of(lambda: f"{word()} {word()}")),
        ("phrases, a whole line", "/api/phrases", "/phrases", 20, of(lambda: line()[:45])),
        ("next line", "/api/next-line", "/next-line", 100, of(line)),
        ("pronounce", "/api/pronounce", "/pronounce", 40, of(line)),
        ("speak", "", "/pronounce.wav", 20, of(line)),
        ("compare", "/api/compare", "/compare", 40, pair(line)),
        ("Datamuse", "/datamuse/words", "", 40, lambda: {"sl": word()}),
        ("Datamuse, two", "/datamuse/words", "", 20, lambda: {"sl": word(), "rel_nry": word()}),
        ("sum", "/api/arithmetic", "/studio/arithmetic", 40, of(lambda: f"{word()} + {word()}")),
        ("blend", "/api/blend", "/studio/blend", 20, pair(word)),
        ("average", "/api/average", "/studio/average", 20, of(line)),
        ("map", "", "/studio/map", 20, of(word)),
        ("walk of 14", "/api/walk", "/studio/walk", 20, walk(14)),
        ("rhymed walk of 14", "/api/walk", "/studio/walk", 20, walk(14, scheme="abab")),
        ("walk of 100", "/api/walk", "/studio/walk", 15, walk(100)),
        ("walk of 500", "/api/walk", "", 3, walk(500)),
        ("tint of 150 words", "/api/tint", "/studio/tint", 20, tint(150)),
        ("tint of 1,500 words", "/api/tint", "/studio/tint", 10, tint(1500)),
        ("analysis of 14 lines", "/api/analyze", "/studio/patterns", 20, poem(14)),
        ("analysis of 140 lines", "/api/analyze", "/studio/patterns", 10, poem(140)),
    ]


def time_searches(site):
    client, medians = Client(site), {}
    for name, json_path, page, times, query in searches(Queries()):
        for kind, path, count in ("JSON", json_path, times), ("page", page, min(times, MOST_PAGES)):
            if path:
                seconds = [client.ask(path, **query()) for _ in range(count)]
                medians[name, kind] = show(f"{name}, {kind}", seconds)
    return medians


def time_lists(site):
    client = Client(site, admins_cookie(site))
    [(poem, poet, _)] = site.sql(_A_POEM.format("line_count DESC"))
    [(_, last_poet, collection)] = site.sql(_A_POEM.format("id DESC"))
    paths = f"""
        / /poets /poets/{last_poet} /poets/{poet}/patterns /poets/{last_poet}/patterns
        /poems/{poem} /poems/{poem}/patterns /collections /collections/{collection}
        /desk /desk/dashboard /desk/history /desk/words /api/stanzas /api/status /how-it-works
        /admin/ /admin/corpus/indexversion/ /admin/corpus/job/ /admin/auth/user/"""
    for path in dict.fromkeys(paths.split()):
        show(path, [client.ask(path) for _ in range(10)])
    starts = range(1000, 6000, 500)
    show("/desk/words, far down", [client.ask("/desk/words", start=start) for start in starts])
    words = ["the", "and", "love", "night", "thee", "o'er", "behoof"]
    show("/desk/words/correct", [client.ask("/desk/words/correct", q=word) for word in words])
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
        words = time_searches(site)["words", "JSON"]
        print(f"Word search is {time_exact_scan(site) / words:.1f} times as fast as the scan.")
        time_lists(site)


if __name__ == "__main__":
    main()
