from playwright.sync_api import expect

from tests.corpus.poems.test_uploading import TIDE


def test_a_curator_brings_a_poem_finds_it_takes_it_away_and_removes_it(open_page, curator):
    page = open_page(curator, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/collections")
    page.get_by_role("link", name="Import poems").click()
    file = {"name": "shore.txt", "mimeType": "text/plain", "buffer": TIDE.encode("utf-16")}
    page.get_by_label("Files").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("Read as plain text, in UTF-16: 1 poem, 4 lines")).to_be_visible()
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="Open shore").click()
    collection = page.url

    page.get_by_role("searchbox").fill("a girl goes buy")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("A gull goes by.\n")

    page.goto(collection)
    page.get_by_label("Format").select_option("tei")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download").click()
    assert "<l>A gull goes by.</l>" in saved.value.path().read_text()

    page.get_by_role("link", name="Remove it").click()
    expect(page.get_by_text("0 reviews")).to_be_visible()
    page.get_by_role("button", name="Remove the collection").click()
    expect(page.get_by_text("The collection is gone")).to_be_visible()
