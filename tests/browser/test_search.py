import re

from playwright.sync_api import expect


def test_results_and_completions_follow_the_typing(page):
    page.goto("/")
    expect(page.get_by_role("link", name="fork handles")).to_be_visible()
    page.locator("[name=q]").fill("silv")
    expect(page.locator("#completions option").first).to_have_attribute("value", "silver")
    expect(page.get_by_role("link", name="Words like silv")).to_be_visible()
    page.locator("[name=q]").press("Enter")

    expect(page).to_have_url(re.compile(r"/words\?q=silv"))
    page.locator("[name=q]").fill("ice cream")
    expect(page).to_have_url(re.compile("q=ice(%20|\\+)cream"))
    expect(page.locator("[name=q]")).to_be_focused()
    page.get_by_role("link", name="Phrases", exact=True).click()
    page.get_by_role("link", name=re.compile("Compare with I scream$")).click()
    expect(page.locator(".verdict")).to_contain_text("100%")


def test_a_filter_is_live_and_says_what_is_wrong(page):
    page.goto("/words?q=cat")
    page.get_by_text("Filters").click()
    page.get_by_label("Stress").fill("loud")
    expect(page.locator("#results")).to_contain_text("Write a stress pattern")
    page.get_by_label("Stress").fill("")
    page.get_by_label("Spelling").fill("catal?g")
    expect(page.locator(".matches li")).to_have_count(1)
    page.reload()
    expect(page.get_by_label("Spelling")).to_be_visible()
    expect(page.locator(".matches li")).to_contain_text("catalog")


def test_without_scripts_a_line_opens_its_poem_there(open_page):
    page = open_page(java_script_enabled=False, viewport={"width": 375, "height": 700})
    page.goto("/lines")
    page.locator("[name=q]").fill("seven crates")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("link", name="With seven crates of cabbages", exact=True).click()
    expect(page.locator("li:target")).to_contain_text("With seven crates of cabbages")


def test_back_returns_to_a_live_search_with_its_filters(page):
    page.goto("/rhymes?syllables=2")
    page.locator("[name=q]").fill("light")
    page.get_by_role("link", name="delight", exact=True).first.click()
    expect(page.locator("[name=q]")).to_have_value("delight")
    page.go_back()
    expect(page.locator("[name=q]")).to_have_value("light")
    expect(page.locator("[name=syllables]")).to_have_value("2")
