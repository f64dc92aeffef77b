"""From a curator's key to the next stanza on the screen, and the desk's pages over HTTP: on the
Chicago corpus, and then with ten times its stanzas, a third of them reviewed."""

import shutil
from itertools import cycle, islice

from playwright.sync_api import sync_playwright

from benchmarks.bench import Client, admins_cookie, chicago_site, show

STANZAS = 60
# Resolves in the first task after the frame that paints another stanza.
WATCH = """() => {
  const shown = () => document.querySelector("#desk").dataset.stanza, first = shown();
  window.took = new Promise((resolve) => addEventListener("keydown", (key) => {
    const look = () => shown() === first
      ? requestAnimationFrame(look)
      : setTimeout(() => resolve((performance.now() - key.timeStamp) / 1000));
    requestAnimationFrame(look);
  }, { once: true }));
}"""
TENFOLD = """
CREATE TEMP TABLE shift AS SELECT n * 1000000 AS by FROM generate_series(1, 9) AS n;
CREATE TEMP TABLE p AS SELECT * FROM corpus_poem, shift;
CREATE TEMP TABLE s AS SELECT * FROM corpus_stanza, shift;
CREATE TEMP TABLE l AS SELECT * FROM corpus_line, shift;
UPDATE p SET id = id + by, fingerprint = md5(fingerprint || by);
UPDATE s SET id = id + by, poem_id = poem_id + by;
UPDATE l SET id = id + by, poem_id = poem_id + by, stanza_id = stanza_id + by, words = '{}';
ALTER TABLE p DROP by; ALTER TABLE s DROP by; ALTER TABLE l DROP by;
INSERT INTO corpus_poem SELECT * FROM p;
INSERT INTO corpus_stanza SELECT * FROM s;
INSERT INTO corpus_line SELECT * FROM l;
INSERT INTO auth_user (username, password, first_name, last_name, email, date_joined,
                       is_superuser, is_staff, is_active)
    VALUES ('second', '!', '', '', '', now(), false, false, false);
WITH approved AS (
    UPDATE corpus_stanza SET status = 'approved' WHERE id % 3 = 0 AND suspicion = 0 RETURNING *
) INSERT INTO corpus_review (stanza_id, curator_id, created, action, before, after, note, undone)
    SELECT a.id, u.id, now() - a.id % 90 * interval '1 day', 'keep',
           to_jsonb(suggested), to_jsonb(suggested), '', false
    FROM approved AS a, auth_user AS u WHERE username = 'admin' OR a.id % 10 = 0;
"""


def time_keys(site, cookie):
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        window = playwright.chromium.launch(executable_path=program).new_context(base_url=site.url)
        name, value = cookie.split("=")
        window.add_cookies([{"name": name, "value": value, "url": site.url}])
        page = window.new_page()
        page.goto("/desk?reason=missed_rhyme")
        page.get_by_role("link", name="Review from here").click()
        page.wait_for_url("**/stanzas/**")
        seconds = {"k": [], "a": [], "s": []}
        for key in islice(cycle(seconds), STANZAS):
            page.wait_for_timeout(1000)  # a curator reads first
            # A stanza that keeps the screen, since its poem-wide scheme needs a look, is skipped.
            key = "s" if page.locator(".poem-wide code").count() else key
            page.evaluate(WATCH)
            page.keyboard.press(key)
            seconds[key].append(page.evaluate("() => window.took"))
    for key, action in zip(seconds, ("keep", "take the suggestion", "skip"), strict=True):
        show(f"the next stanza after “{action}”", seconds[key])


def time_pages(site, cookie):
    client = Client(site, cookie)
    [(stanza, poem)] = site.sql(
        "SELECT id, poem_id FROM corpus_stanza ORDER BY cardinality(suggested) DESC LIMIT 1"
    )
    for name, path, query in [
        ("the queue", "/desk", {}),
        ("its last page", "/desk", {"page": 10**6}),
        ("narrowed by reason", "/desk", {"reason": "no_scheme"}),
        ("the longest stanza", f"/desk/stanzas/{stanza}", {}),
        ("its poem-wide scheme", f"/desk/poems/{poem}", {}),
        ("the history", "/desk/history", {}),
        ("the dashboard", "/desk/dashboard", {}),
    ]:
        show(name, [client.ask(path, **query) for _ in range(10)])


def main():
    with chicago_site() as site:
        site.copy_database("soundalike", "unreviewed")
        try:
            cookie = admins_cookie(site)
            for is_tenfold in (False, True):
                if is_tenfold:
                    site.sql(TENFOLD)
                    site.sql(
                        "VACUUM ANALYZE corpus_poem, corpus_stanza, corpus_line, corpus_review"
                    )
                print(f"{site.sql('SELECT count(*) FROM corpus_stanza')[0][0]:,} stanzas")
                time_keys(site, cookie)
                time_pages(site, cookie)
        finally:
            site.copy_database("unreviewed", "soundalike")
            site.sql("DROP DATABASE unreviewed", "postgres")


if __name__ == "__main__":
    main()
