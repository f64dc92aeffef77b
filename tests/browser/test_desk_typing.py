"""The desk as people use it: in haste, by habit, and on a phone."""

import pytest
from playwright.sync_api import expect

from corpus.models import Correction, Review
from corpus.pronouncing.corrections import correct
from corpus.reviewing.deciding import decide
from tests.browser.test_desk import press, shows
from tests.stanzas import DOUBLE, RIGHT, WRONG, stanzas_of, store

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


@pytest.mark.parametrize("has_script", [True, False])
def test_a_double_click_on_keep_makes_one_decision(open_page, curator, has_script):
    page = open_page(curator, java_script_enabled=has_script)
    page.goto("/desk")
    page.get_by_role("link", name="Review from here").click()
    for count, gap in enumerate((0, 120, 250, 400), 1):
        keep = page.get_by_role("button", name="Keep")
        keep.hover()
        page.wait_for_timeout(1000)  # by when the next screen has been fetched
        box, address = keep.bounding_box(), page.url
        for wait in (gap, 0):
            page.mouse.click(box["x"] + 9, box["y"] + 9)
            page.wait_for_timeout(wait)
        expect(page).not_to_have_url(address)  # the second click may cut the first's load short
        page.wait_for_timeout(500)
        assert Review.objects.count() == count
        expect(page.get_by_role("alert")).to_have_count(0)


def test_every_way_to_type_a_scheme_works_after_e(open_page, curator):
    stanza, page = stanzas_of(store())[WRONG], open_page(curator)
    for keys, meant in [
        ("aa*", "aabb"),
        ("a b c b", "abcb"),
        ("1 2 1 2", "abab"),
        ("a-b-b-a", "abba"),
        ("xaxa", "abcb"),
        ("a= -", "aabc"),
        ("a1b1a1b", "abac"),
    ]:
        page.goto(f"/desk/stanzas/{stanza.pk}")
        press(page, "e")
        page.keyboard.type(keys)
        with page.expect_response(lambda response: response.request.method == "POST"):
            press(page, "Enter")
        expect(page.locator("#desk")).not_to_have_attribute("data-stanza", str(stanza.pk))
        stanza.refresh_from_db()
        assert "".join(stanza.scheme) == meant, keys


def test_a_scheme_and_a_note_wait_through_a_fix_a_reload_and_back(open_page, curator):
    stanza, page = stanzas_of(store())[WRONG], open_page(curator)
    page.goto(f"/desk/stanzas/{stanza.pk}")
    press(page, "n", *"Odd", "Escape", "e", *"abcb", "Escape", "t", "Enter")
    expect(page.locator("#desk [role=alert]")).to_contain_text("reads so already")
    expect(page.locator("#note")).to_have_value("Odd")
    page.get_by_label("The line’s text").fill("A line of my own")
    press(page, "Enter")
    expect(page.locator(".lines")).to_contain_text("A line of my own")
    for leave in (lambda: None, page.reload, lambda: (page.goto("/poets"), page.go_back())):
        leave()
        expect(page.locator("#note")).to_have_value("Odd")
        expect(page.locator("#scheme")).to_have_value("a b c b")
    page.locator("#save").click()
    expect(page.locator("#desk")).not_to_have_attribute("data-stanza", str(stanza.pk))
    assert (Review.objects.latest("pk").after, Review.objects.latest("pk").note) == (
        list("abcb"),
        "Odd",
    )
    page.goto(f"/desk/stanzas/{stanza.pk}")
    expect(page.locator("#note")).to_have_value("")
    press(page, "n", *"Two", "Escape", "x", "Enter")
    expect(page.locator(".lines li")).to_have_count(2)
    expect(page.locator("#note")).to_have_value("Two")


def test_a_blocked_undo_offers_to_revert_all(open_page, curator, admin):
    poem, page = store(), open_page(curator)
    whole = stanzas_of(poem)[DOUBLE]
    page.goto(f"/desk/stanzas/{whole.pk}")
    press(page, "x", "Enter")
    expect(page.locator(".lines li")).to_have_count(4)
    decide(stanzas_of(poem)[DOUBLE], admin, "abcb", Review.objects.get().pk)
    press(page, "u")
    expect(page.locator("ol.history")).to_contain_text("chief kept the scheme")
    page.reload()
    page.get_by_role("button", name="Revert all 2").click()
    shows(page, whole)


def test_on_a_phone_the_choices_and_the_fields_are_in_view(open_page, curator):
    poem, page = store(), open_page(curator, **PHONE)
    stanza = stanzas_of(poem)[RIGHT]
    decide(stanza, curator, "abcd", 0)  # which adds a column
    page.goto(f"/desk/stanzas/{stanza.pk}")
    for name in ("Keep", "Take the suggestion", "Undo"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    page.locator(".scheme li").nth(1).tap()
    letter = page.get_by_label("Letter of line 2")
    expect(letter).to_be_in_viewport(ratio=1)
    page.keyboard.insert_text("a")  # as a touch keyboard does
    page.get_by_label("Letter of line 4").tap()
    page.keyboard.insert_text("c")
    expect(page.locator("#scheme")).to_have_value("a a c c")
    page.get_by_role("button", name="Save yours").tap()
    expect(page.locator("#desk")).not_to_have_attribute("data-stanza", str(stanza.pk))
    assert Review.objects.latest("pk").after == list("aabb")

    page.goto(f"/desk/poems/{poem.pk}")
    field = page.get_by_label("Letters of stanza 1").bounding_box()
    assert field["x"] + field["width"] <= PHONE["viewport"]["width"]


def test_poem_wide_letters_wait_until_they_are_saved(open_page, curator):
    page = open_page(curator)
    page.goto(f"/desk/poems/{store().pk}")
    field = page.get_by_label("Letters of stanza 4")
    field.fill("ee")
    page.get_by_role("link", name="1", exact=True).click()
    page.go_back()
    expect(field).to_have_value("ee")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Revert").click()
    expect(page.get_by_role("status")).to_contain_text("Reverted")
    expect(field).to_have_value("")


def test_a_double_click_restores_one_reading(open_page, curator):
    for phones in ("V EY1 L D", "V OW1 L D"):
        correct(curator, "vylde", phones)
    page = open_page(curator)
    page.goto("/desk/words/correct?q=vylde")
    restore = page.get_by_role("button", name="Restore")
    restore.hover()
    box = restore.bounding_box()
    for wait in (400, 1000):
        page.mouse.click(box["x"] + 5, box["y"] + 5)
        page.wait_for_timeout(wait)
    assert Correction.objects.latest("pk").phones == "V EY1 L D"
