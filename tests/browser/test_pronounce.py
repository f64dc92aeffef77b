from playwright.sync_api import expect

from tests.invented import LINES, store_invented_poem


def test_choosing_editing_and_hearing(page):
    page.goto("/pronounce")
    page.locator("[type=search]").fill("a tear for bouba")
    page.get_by_role("link", name="/tɪɹ/", exact=True).click()
    expect(page.locator(".whole")).to_contain_text("tɪɹ")

    page.get_by_text("Edit this guess").click()
    page.get_by_label("Sounds of bouba").fill("B OW1 B IY0")
    page.get_by_label("Sounds of bouba").press("Enter")
    expect(page.locator("[type=search]")).to_have_value("a tear/T IH1 R/ for bouba/B OW1 B IY0/")

    address = page.url
    page.get_by_role("link", name="Hear it all").click()
    expect(page.locator(".playing")).to_have_count(1)
    assert page.url == address


def test_a_curator_corrects_a_word_and_a_worker_embeds_its_lines(site, open_page, curator):
    store_invented_poem()
    page = open_page(curator)
    page.goto("/desk/words?letters=zorb")
    sounds = page.get_by_label("Sounds of zorbet", exact=True)
    sounds.fill("K AE1 N D AH0 L")
    sounds.press("Enter")
    expect(page.get_by_text("✓ Saved")).to_be_visible()

    page.get_by_role("link", name="zorbet", exact=True).click()
    expect(page.locator("#job")).to_contain_text("altered the sound of 4 lines")
    [best] = site.get("/api/lines", q="a candle melted in the sun", limit=1).json()["results"]
    assert best["text"] == LINES[0] and best["score"] > 0.99
