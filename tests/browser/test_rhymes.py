import pytest
from playwright.sync_api import expect


def test_rhymes_follow_the_typing_and_keep_the_view(page):
    page.goto("/rhymes")
    box = page.get_by_role("combobox").first
    box.fill("night")
    expect(page.get_by_role("link", name="delight", exact=True).first).to_be_visible()
    page.get_by_role("link", name="Homophones").click()
    expect(page.get_by_role("link", name="knight", exact=True)).to_be_visible()
    box.fill("sea")
    expect(page.get_by_role("link", name="see", exact=True)).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_building_a_stanza_on_a_phone(open_page, scripts):
    page = open_page(java_script_enabled=scripts, viewport={"width": 375, "height": 700})
    page.goto("/next-line?scheme=abab")
    page.locator("[name=q]").fill("I baked a little cake")
    page.get_by_role("button", name="Search").click()
    lines = page.locator("#draft li")
    for count in (2, 3):
        page.locator(".pick").first.click()
        expect(lines).to_have_count(count)
    expect(lines.nth(2)).to_contain_text("perfect")

    page.get_by_label("A line of your own").fill("And then I ate an orange")
    page.get_by_role("button", name="Add").click()
    expect(page.get_by_text("The stanza is done")).to_be_visible()
    assert page.locator("#results").bounding_box()["width"] <= 375
    page.get_by_role("link", name="Take back the last line").click()
    expect(lines).to_have_count(3)
