import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from corpus.models import Poem

PAGES = (
    "/studio",
    "/studio/arithmetic",
    "/studio/tint",
    "/studio/blend",
    "/studio/average",
    "/studio/walk?seed=1&scheme=abab",
    "/studio/walk?seed=1&shape=prose",
    "/studio/patterns",
    "/studio/map",
    "/poems/{poem.pk}/patterns",
    "/poets/{poem.poet_id}/patterns",
    "/how-it-works",
)


@pytest.mark.parametrize(
    ("width", "scheme"),
    [
        (375, "dark"),
        pytest.param(375, "light", marks=pytest.mark.slow),
        pytest.param(1280, "dark", marks=pytest.mark.slow),
        pytest.param(1280, "light", marks=pytest.mark.slow),
    ],
)
def test_every_page_fits_and_is_accessible(open_page, width, scheme):
    page = open_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
    poem, faults = Poem.objects.earliest("pk"), []
    for address in PAGES:
        assert page.goto(address.format(poem=poem)).ok
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((address, "too wide"))
        faults += [
            (address, found["id"], found["nodes"][0]["html"][:120])
            for found in Axe().run(page).response["violations"]
            if found["impact"] in ("serious", "critical")
        ]
    assert not faults


def test_arithmetic_answers_as_one_types(page):
    page.goto("/")
    page.get_by_role("link", name="Studio", exact=True).first.click()
    page.get_by_role("heading", name="Arithmetic").click()
    box = page.get_by_label("A sum or an analogy")
    box.fill("cat - cat")
    expect(page.locator("#result")).to_contain_text("comes to zero")
    box.fill("leaf : leaves :: calf : ?")
    expect(page.locator(".answer a")).to_have_text("calves")
    page.reload()
    expect(page.locator(".answer a")).to_have_text("calves")


def test_a_text_changes_while_the_slider_is_held(page):
    page.goto("/studio/tint?strength=0")
    page.get_by_label("Your text").fill("Could, could!")
    tinted = page.locator("#tinted")
    expect(tinted).to_have_text("Could, could!")

    slider = page.get_by_label("Strength")
    slider.hover(position={"x": 8, "y": 16})
    page.mouse.down()
    slider.hover(position={"x": slider.bounding_box()["width"] * 0.3, "y": 16})
    expect(tinted.locator("mark")).to_have_text(["Cookie", "cookie"])
    page.mouse.up()
    expect(page.locator("output")).to_have_text(slider.input_value())

    page.get_by_role("button", name="murmur").click()
    expect(tinted).not_to_contain_text("cookie")


def test_a_blend_and_an_average_follow_their_controls(page):
    page.goto("/studio/blend")
    page.get_by_label("Steps").fill("2")
    page.get_by_label("To", exact=True).fill("kiki")
    expect(page.locator(".ladder li")).to_have_text(["whisper", *[re.compile(".")] * 2, "kiki"])

    page.get_by_role("link", name="Average").click()
    page.get_by_label("A phrase").fill("bright light night")
    expect(page.locator(".answer a")).to_have_text(re.compile("(ight|ite)$"))


def test_a_walk_is_repeated_by_its_address_and_leads_to_its_poems(page):
    page.goto("/studio/walk")
    page.get_by_label("Length").fill("5")
    steps = page.locator(".step")
    expect(steps).to_have_count(5)
    lines = steps.all_text_contents()
    page.reload()
    expect(steps).to_have_text(lines)

    page.get_by_label("Show as").select_option("prose")
    expect(page.locator(".sources li")).to_have_count(5)
    page.get_by_role("link", name="Walk on").click()
    expect(steps.first).to_have_text(lines[-1])
    steps.first.click()
    expect(page.locator("li:target")).to_contain_text(lines[-1])


def test_a_device_is_lit_and_stays_lit_as_the_poem_changes(page):
    page.goto("/studio/patterns")
    page.get_by_label("Internal rhyme").check()
    page.get_by_label("Your poem").fill("a night of light\nbig brown bears")
    expect(page.locator(".lit .rhyme")).to_have_text(["night", "light"])
    expect(page.locator(".lit .rhyme").first).to_have_css("border-bottom-width", "2px")
    expect(page.locator(".lit .alliteration").first).to_have_css("border-bottom-width", "0px")


def test_a_stored_poem_and_its_poet_have_patterns(page):
    poem = Poem.objects.earliest("pk")
    page.goto(f"/poems/{poem.pk}")
    page.get_by_role("link", name="Hear its patterns").click()
    expect(page.locator(".lit li")).to_have_count(poem.line_count)
    page.locator(".lede a").click()
    expect(page.locator("h1")).to_contain_text(poem.poet.name)
    expect(page.get_by_role("heading", name="Footprint")).to_be_visible()


def test_the_map_can_be_clicked_through_and_back(page):
    page.goto("/studio/map?q=moon")
    page.locator(".map.broad").get_by_text("noon", exact=True).click()
    expect(page.locator(".broad .centre")).to_have_text("noon")
    expect(page.get_by_label("A word, real")).to_have_value("noon")
    expect(page.locator(".trail a")).to_have_text(["moon", "noon"])
    page.go_back()
    expect(page.locator(".broad .centre")).to_have_text("moon")


def test_how_it_works_takes_a_word_apart_and_draws_the_papers_figures(page):
    page.goto("/how-it-works")
    page.get_by_label("A word to take apart").fill("cat")
    expect(page.locator(".bigrams strong")).to_have_text(["BEG → K", "K → AE", "AE → T", "T → END"])
    expect(page.locator(".scatter circle")).to_have_count(6 * 25)
    expect(page.locator(".bars").first).to_contain_text("last one")
    expect(page.locator(".plots .bars")).to_have_count(4)


def test_the_instruments_play_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/studio/tint")
    page.get_by_label("Your text").fill("could")
    page.get_by_role("button", name="Tint").click()
    expect(page.locator("#tinted")).to_have_text("cookie")

    page.goto("/studio/patterns")
    page.get_by_label("Your poem").fill("a stroke of luck")
    page.get_by_role("button", name="Listen").click()
    page.get_by_label("Consonance").check()
    expect(page.locator(".lit .consonance").first).to_have_css("border-bottom-width", "2px")
