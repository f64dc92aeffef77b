from playwright.sync_api import expect

PASTE = """# The Kite

The kite went up above the hill
And all the afternoon stood still

# And there it hung

Till evening wound it down again
And brought it home before the rain

The String
A string is only twisted thread
That ties a hand to overhead
"""


def test_a_curator_puts_a_paste_right_on_a_phone_without_scripts(open_page, curator):
    page = open_page(curator, java_script_enabled=False, viewport={"width": 375, "height": 700})

    def press(name):
        page.get_by_role("button", name=name).last.click()

    page.goto("/import")
    page.get_by_label("Or paste poems").fill(PASTE.replace("The String", "\\The String"))
    press("Preview")
    page.get_by_role("link", name="Back to the pasted text").click()
    assert "And there it hung" in page.get_by_label("Or paste poems").input_value()
    page.get_by_label("Poet", exact=True).fill("Poet One")
    press("Preview")

    page.get_by_role("link", name="And there it hung").click()
    press("Merge with the one above")
    expect(page.locator("li:target")).to_have_text("And there it hung")
    press("Split here")
    press("Make the first line the title")
    page.reload()
    page.get_by_label("Title", exact=True).fill("The String")
    press("Rename")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.get_by_role("link", name="Back to the preview").click()
    expect(page.locator("li:target")).to_contain_text("Poet One · 2 lines")
    expect(page.locator(".staged h3 a")).to_have_text(["The Kite", "The String"])

    press("Import")
    expect(page.get_by_text("Added 2 poems, 7 lines")).to_be_visible()
