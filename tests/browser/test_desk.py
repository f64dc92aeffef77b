from playwright.sync_api import expect

from corpus.models import Review, Stanza
from corpus.reviewing.queue import Queue
from tests.stanzas import DOUBLE, WRONG, stanzas_of, store
from tests.users import make_user


def shows(page, stanza):
    expect(page.locator("#desk")).to_have_attribute("data-stanza", str(stanza.pk))
    page.wait_for_load_state()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_ten_stanzas_by_keyboard_with_an_undo_and_a_conflict(open_page, curator):
    store()
    stanzas = list(Queue().stanzas()[:12])
    page = open_page(curator)
    page.goto("/desk")
    press(page, "r")
    for number, stanza in enumerate(stanzas[:10]):
        shows(page, stanza)
        if number == 8:  # a note, and then a letter for each line
            press(page, "n", *"Odd", "Escape", "e", *"b" * len(stanza.suggested), "Enter")
        else:
            press(page, "k" if stanza.scheme == stanza.suggested else "a")
    shows(page, stanzas[10])
    made = list(Review.objects.order_by("pk"))
    assert [review.stanza for review in made] == stanzas[:10]
    assert {review.action for review in made} == {"keep", "accept", "edit"}
    assert (set(made[8].after), made[8].note) == ({"a"}, "Odd")

    press(page, "u")
    shows(page, stanzas[9])
    expect(page.locator("#status")).to_have_text("Unreviewed")
    assert Stanza.objects.filter(status="approved").count() == 9
    press(page, "s")
    shows(page, contested := stanzas[10])

    rival = open_page(make_user("rival", curates=True))
    rival.goto(page.url)
    press(rival, "a")
    shows(rival, stanzas[11])
    mine = " ".join("a" * len(contested.suggested))
    press(page, "e", "a", *"=" * (len(contested.suggested) - 1), "Enter")
    expect(page.locator("#desk [role=alert]")).to_contain_text("rival changed this")
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.locator("#scheme")).to_have_value(mine)
    expect(page.locator("#scheme")).to_be_focused()
    press(page, "Enter")
    shows(page, stanzas[11])

    press(page, "q")
    expect(page.locator(".queue > li").first).to_contain_text("Curators disagree")
    page.wait_for_load_state()
    press(page, "r")
    shows(page, contested)
    press(page, "1")
    shows(page, stanzas[9])
    contested.refresh_from_db()
    assert (contested.status, contested.scheme) == ("approved", contested.suggested)


def test_fixing_splitting_and_joining_by_keyboard(open_page, curator):
    poem = store()
    page = open_page(curator, viewport={"width": 375, "height": 700})
    page.goto(f"/desk/stanzas/{stanzas_of(poem)[DOUBLE].pk}")
    press(page, "x", "Enter")
    expect(page.locator(".lines li")).to_have_count(4)
    press(page, "ArrowDown", "ArrowDown", "t")
    expect(page.get_by_label("The line’s text")).to_have_value("And did not stop till night")
    page.get_by_label("The line’s text").fill("And did not rest till night")
    press(page, "Enter")
    expect(page.locator(".lines li").nth(1)).to_contain_text("did not rest")
    press(page, "j", "Enter")
    expect(page.locator(".lines li")).to_have_count(8)
    press(page, "e", *"abcbdeff")
    expect(page.locator("#draft path")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_correction_without_javascript(open_page, curator):
    stanza = stanzas_of(store())[WRONG]
    page = open_page(curator, java_script_enabled=False)
    page.goto(f"/desk/stanzas/{stanza.pk}")
    page.locator("#scheme").fill("1 2 3 2")
    with page.expect_navigation():
        press(page, "Enter")
    stanza.refresh_from_db()
    assert (stanza.scheme, stanza.imported_scheme) == (list("abcb"), list("aabb"))
