import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from corpus import working
from corpus.formats import poems as given
from corpus.formats.files import VerseFile
from corpus.models import Line, Poem, StagedPoem, Upload
from corpus.poems import amending, previewing, uploading
from corpus.poems.staged_poems import poem_of
from phonetics.errors import InputError
from tests.corpus.poems.test_uploading import TIDE, finish, imported, received, staged
from tests.webui.poems.test_collections import signed_in

UP = given.Stanza(("The kite went up", "Above the cup"), ("a", "a"), indents=(0, 2))
DOWN = given.Stanza(("And then came down", "Upon the town"))
DOUBT = (given.Problem(9, "This title may be a line of verse."),)
POEMS = [
    given.Poem("Poet One", "The Kite", (UP, DOWN)),
    given.Poem("Poet One", "It hung there", (DOWN, UP), doubts=DOUBT),
    given.Poem("Poet Two", "The String", (UP,)),
    given.Poem("", "Note", (DOWN,), doubts=DOUBT),
]
AS_READ = [(poem.title, len(poem.lines)) for poem in POEMS]
# What each form for the second poem sends, and the titles and sizes that the first poems then have.
ACTIONS = {
    "rename": ({"title": " Aloft ", "poet": ""}, [("The Kite", 4), ("Aloft", 4)]),
    "title-as-verse": ({"title_as": "line"}, [("The Kite", 4), ("", 5)]),
    "line-as-title": ({}, [("The Kite", 4), ("And then came down", 3)]),
    "merge": ({"title_as": "stanza"}, [("The Kite", 9)]),
    "split": ({"stanza": 1}, [("The Kite", 4), ("It hung there", 2), ("", 2)]),
    "leave-out": ({}, [("The Kite", 4)]),
}
STALE = "had changed since that page was shown"


@pytest.fixture
def browser(db, curator):
    return signed_in(curator)


@pytest.fixture
def preview_of(db, monkeypatch):
    def preview_of(found):
        with monkeypatch.context() as patch:
            patch.setattr(VerseFile, "_read", lambda *_: iter(found))
            return staged({"kites.txt": TIDE})

    return preview_of


@pytest.fixture
def upload(preview_of):
    return preview_of([given.Problem(1, "A preface was left out."), *POEMS])


@pytest.fixture
def pages(upload):
    """The address of each poem, in the file's order."""
    return [f"/imports/{upload.pk}/poems/{row.pk}" for row in upload.poems.order_by("position")]


def kept(upload):
    rows = upload.poems.filter(is_left_out=False).order_by(*StagedPoem.FILE_ORDER)
    return list(rows.values_list("title", "line_count"))


def titles_on(page):
    return re.findall(r"<h3><a [^>]*>([^<]*)</a>", page.text)


def test_the_list_has_every_poem_and_the_doubtful_first(browser, upload):
    page = browser.get(f"/imports/{upload.pk}")
    assert titles_on(page) == ["It hung there", "Note", "The Kite", "The String"]
    for said in (
        "Line 9: This title may be a line of verse.",
        "Line 1: A preface was left out.",
        "Poet Two · 2 lines in 1 stanza",
        "The kite went up",
        "Read as plain text, in UTF-8",
    ):
        assert said in page.text
    assert "no-store" in page["Cache-Control"]


def test_a_long_list_is_paged_and_keeps_ones_place(
    browser, preview_of, django_assert_max_num_queries
):
    upload = preview_of([replace(POEMS[0], title=f"No. {number}") for number in range(250)])
    with django_assert_max_num_queries(20):
        titles = titles_on(browser.get(f"/imports/{upload.pk}?page=3"))
    assert titles == [f"No. {number}" for number in range(200, 250)]
    address = f"/imports/{upload.pk}/poems/{upload.poems.get(position=120).pk}"
    back = f"/imports/{upload.pk}?page=2#poem-121"
    assert f'href="{back}"' in browser.get(address).text
    assert browser.post(f"{address}/leave-out", {"seen": 0, "in_list": ""}).url == back


@pytest.mark.parametrize(("most", "said"), [(9, "1 of them is"), (0, "1 of those on this page is")])
def test_it_says_where_a_poem_is_already(browser, monkeypatch, most, said):
    monkeypatch.setattr(previewing, "MOST_COMPARED", most)
    upload = staged({"tide.txt": TIDE})
    imported({"tide.txt": TIDE})
    page = browser.get(f"/imports/{upload.pk}").text
    link = f'<a href="/poems/{Poem.objects.get(title="The Tide").pk}">mine</a>'
    assert f"Already there, in {link}" in page and f"{said} already there" in page


def test_a_poem_is_shown_whole_with_its_indents(browser, pages):
    page = browser.get(pages[0]).text
    assert '<span class="indent-2">Above the cup' in page and "Upon the town" in page
    assert page.count("Split here") == 1 and "Merge with" not in page


@pytest.mark.parametrize("action", ACTIONS)
def test_an_action_is_done_once_and_what_is_shown_is_stored(browser, upload, pages, action):
    fields, outcome = ACTIONS[action]
    first = browser.post(f"{pages[1]}/{action}", {"seen": 0, **fields}, follow=True)
    second = browser.post(f"{pages[1]}/{action}", {"seen": 0, **fields}, follow=True)
    assert STALE not in first.text and STALE in second.text
    assert kept(upload) == outcome + AS_READ[2:]
    finish(upload)
    stored = Poem.objects.filter(collection__name="mine").order_by("pk")
    assert list(stored.values_list("title", "line_count")) == outcome + AS_READ[2:]


@pytest.mark.parametrize("action", ACTIONS)
def test_an_action_comes_too_late_after_the_import_began(browser, upload, pages, action):
    browser.post(f"/imports/{upload.pk}", {"seen": 0})
    page = browser.post(f"{pages[1]}/{action}", {"seen": 0, **ACTIONS[action][0]}, follow=True)
    assert "had been imported or discarded" in page.text and kept(upload) == AS_READ


def test_only_a_curator_sees_or_changes_a_preview(client, browser, reader, upload, pages):
    forms = [f"/imports/{upload.pk}/{rest}" for rest in ("doubtful", "files/0")]
    forms += [f"{pages[1]}/{action}" for action in ACTIONS]
    for address in (*forms, pages[1], f"/import?upload={upload.pk}"):
        assert "sign-in" in client.post(address, {"seen": 0}).url
        assert signed_in(reader).post(address, {"seen": 0}).status_code == 403
    assert {browser.get(address).status_code for address in forms} == {405}
    assert kept(upload) == AS_READ


@pytest.mark.parametrize("fields", [{}, {"seen": "x"}, {"seen": 10**30}, {"stanza": 7}])
def test_a_form_that_makes_no_sense_changes_nothing(browser, upload, pages, fields):
    sent = {"seen": 0, "stanza": 1, **fields} if fields else {}
    page = browser.post(f"{pages[1]}/split", sent, follow=True)
    assert 'class="notice error" role="status"' in page.text and kept(upload) == AS_READ


def test_a_poem_is_not_changed_through_another_upload(browser, upload):
    other, row = staged({"tide.txt": TIDE}), upload.poems.first()
    browser.post(f"/imports/{other.pk}/poems/{row.pk}/leave-out", {"seen": 0})
    assert kept(upload) == AS_READ


def test_two_tabs_may_correct_different_poems(browser, upload, pages):
    for page in pages[0], pages[2]:
        browser.post(f"{page}/rename", {"seen": 0, "title": "New"})
    assert [title for title, _ in kept(upload)] == ["New", "It hung there", "New", "Note"]


@pytest.mark.parametrize("action", ["leave-out", "split", "merge"])
def test_a_merge_is_refused_if_another_poem_is_now_above(browser, upload, pages, action):
    browser.post(f"{pages[1]}/{action}", {"seen": 0, **ACTIONS[action][0]})
    before = kept(upload)
    page = browser.post(f"{pages[2]}/merge", {"seen": 0, "title_as": "nothing"}, follow=True)
    assert STALE in page.text and kept(upload) == before


def test_a_merge_passes_over_what_is_left_out_but_not_into_another_file(browser, upload, pages):
    browser.post(f"{pages[1]}/leave-out", {"seen": 0})
    browser.post(f"{pages[2]}/merge", {"seen": 1, "title_as": "nothing"})
    assert poem_of(upload.poems.get(position=0)).stanzas == (UP, DOWN, UP)
    two_files = staged({"a.txt": TIDE, "b.txt": TIDE})
    assert previewing.poem_above(two_files.poems.get(file_number=1)) is None


def test_after_a_merge_the_next_poem_is_the_next_doubtful_one(browser, upload, pages):
    address = browser.post(f"{pages[1]}/merge", {"seen": 0, "title_as": "line"}).url
    assert address == f"{pages[0]}?place=0#line-5"
    assert f'href="{pages[3]}" aria-label="Next poem"' in browser.get(address).text


def test_back_to_a_merged_poem_leads_to_where_it_went(browser, upload, pages):
    browser.post(f"{pages[3]}/merge", {"seen": 0, "title_as": "nothing"})
    assert browser.get(pages[3]).url == f"/imports/{upload.pk}#poem-3"


def test_pieces_stay_in_order_however_often_a_poem_is_split(preview_of):
    upload = preview_of([given.Poem("", "", tuple(given.Stanza((text,)) for text in "abcd"))])
    whole = upload.poems.get().pk
    for seen, stanza in enumerate([3, 2, 1]):
        amending.split(upload.pk, whole, seen, stanza)
    assert [row.first_line for row in previewing.listed(upload)] == list("abcd")


def test_a_piece_that_was_all_indented_is_stored_flush(preview_of):
    upload = preview_of([given.Poem("", "", (DOWN, replace(UP, indents=(4, 6))))])
    amending.split(upload.pk, upload.poems.get().pk, 0, 1)
    finish(upload)
    assert Line.objects.get(text="Above the cup").indent == 2


def test_the_doubtful_are_left_out_at_once_but_for_the_corrected(browser, upload, pages):
    doubtful = f"/imports/{upload.pk}/doubtful"
    browser.post(f"{pages[1]}/rename", {"seen": 0, "title": "It hung there"})
    assert STALE in browser.post(doubtful, {"seen": 0}, follow=True).text
    assert "Left out 1 doubtful poem." in browser.post(doubtful, {"seen": 1}, follow=True).text
    assert kept(upload) == AS_READ[:3]
    browser.post(doubtful, {"seen": 2, "put_back": 1})
    assert kept(upload) == AS_READ


def test_import_on_a_stale_page_shows_the_preview_again(browser, upload, pages):
    browser.post(f"{pages[0]}/leave-out", {"seen": 0})
    assert STALE in browser.post(f"/imports/{upload.pk}", {"seen": 0}, follow=True).text
    assert Upload.objects.get().job is None


def test_a_file_is_read_again_in_another_encoding_and_only_its_corrections_go(browser):
    files = [
        SimpleUploadedFile("a.txt", TIDE.encode()),
        SimpleUploadedFile("b.txt", TIDE.replace("Tide", "Café").encode("mac_roman")),
    ]
    address = browser.post("/import", {"file": files, "encoding": "cp1252"}).url
    upload = Upload.objects.get()
    assert kept(upload)[1] == ("The CafŽ", 4)
    for row in upload.poems.all():
        browser.post(f"{address}/poems/{row.pk}/rename", {"seen": 0, "title": "Mine"})
    choice = {"seen": 2, "format": "", "encoding": "mac_roman"}
    assert "in Mac Roman" in browser.post(f"{address}/files/1", choice, follow=True).text
    assert kept(upload) == [("Mine", 4), ("The Café", 4)]
    assert STALE in browser.post(f"{address}/files/1", choice, follow=True).text


def test_many_files_are_folded_away_but_not_their_refusals(browser):
    upload = staged({f"{number}.txt": TIDE for number in range(4)} | {"scan.pdf": "%PDF-1.7"})
    above, _ = browser.get(f"/imports/{upload.pk}").text.split("<summary>5 files</summary>")
    assert "scan.pdf will be left out. It is a PDF" in above


def test_a_wrong_format_can_be_taken_back(browser):
    address = browser.post("/import", {"text": TIDE}).url
    page = browser.post(f"{address}/files/0", {"seen": 0, "format": "tei"}, follow=True)
    assert "will be left out" in page.text and not titles_on(page)
    page = browser.post(f"{address}/files/0", {"seen": 1, "format": ""}, follow=True)
    assert titles_on(page) == ["The Tide"]


def test_the_form_comes_back_as_it_was_filled(browser):
    filled = {"text": f"\n  {TIDE}é", "collection": "Shore", "poet": "Poet One", "format": "plain"}
    address = browser.post("/import", filled).url
    back = f"/import?upload={Upload.objects.get().pk}"
    assert f'href="{back}">Back to the pasted text' in browser.get(address).text
    assert browser.get(back).context["form"].initial == filled | {"encoding": ""}
    browser.post(address, {"discard": ""})
    assert "its text is gone" in browser.get(back).text


def test_a_large_upload_is_waited_for(browser, monkeypatch):
    monkeypatch.setattr(uploading, "READ_AT_ONCE", 0)
    address = browser.post("/import", {"text": TIDE}).url
    assert f'hx-get="{address}?reading"' in browser.get(address).text
    working.run_waiting()
    assert browser.get(f"{address}?reading", headers={"HX-Request": "true"})["HX-Refresh"]
    assert titles_on(browser.get(address)) == ["The Tide"]


def test_a_preview_that_version_0_1_0_left_is_read(browser):
    upload = received({"tide.txt": TIDE})
    old = {"name": "tide.txt", "format": "plain text", "collection": "mine", "openings": []}
    Upload.objects.update(previews=[old, {"name": "scan.pdf", "refusal": "It is a PDF."}])
    browser.get(f"/imports/{upload.pk}")
    working.run_waiting()
    page = browser.get(f"/imports/{upload.pk}")
    assert titles_on(page) == ["The Tide"] and "It is a PDF." in page.text


def test_of_changes_that_race_only_one_is_made(site):
    upload = staged({"tide.txt": f"{TIDE}\nThe water turns\nAnd so do terns\n"})
    row = upload.poems.get()

    def attempt(number):
        with closing(connection):
            try:
                if number == 3:
                    return type(uploading.begin(upload.pk, seen=0))
                return type(amending.split(upload.pk, row.pk, 0, 1))
            except InputError:
                return None

    with ThreadPoolExecutor(6) as threads:
        assert len(list(filter(None, threads.map(attempt, range(6))))) == 1
