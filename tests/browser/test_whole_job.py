from playwright.sync_api import expect

from corpus.models import Line, Stanza


def test_a_visitor_searches_and_walks_a_curator_corrects_and_an_admin_reindexes(site, page):
    page.goto("/")
    page.get_by_role("searchbox").or_(page.get_by_role("combobox")).fill("silver")
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".matches")).to_contain_text("sliver")

    line = Line.objects.filter(stanza__scheme=list("abab")).order_by("pk").first()
    page.goto("/lines")
    page.locator("[name=q]").fill(line.text)
    page.locator(".lines").get_by_role("link", name=line.text, exact=True).click()
    expect(page.locator("li:target")).to_contain_text(line.text)
    poem = page.url

    page.goto("/studio/walk?steps=30&seed=7")
    walk = page.locator(".step").all_inner_texts()
    assert len(set(walk)) == 30
    page.reload()
    assert page.locator(".step").all_inner_texts() == walk

    page.goto(site.output.partition("works once:")[2].split()[0])
    for field in page.locator("[type=password]").all():
        field.fill("a long walk through verse")
    page.get_by_role("button", name="Save and sign in").click()
    page.goto(poem)
    page.locator(".stanza:has(li:target)").get_by_role("link", name="Stanza").click()
    page.locator("#scheme").fill("A B C B")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.locator("#save").click()
    stanza = Stanza.objects.get(pk=line.stanza_id)
    assert (stanza.scheme, stanza.imported_scheme) == (list("abcb"), list("abab"))

    old = site.get("/api/status").json()["index"]
    page.goto("/admin/")
    page.get_by_role("link", name="Index versions").click()
    page.get_by_role("button", name="Rebuild the index").click()
    expect(page.get_by_text("of 4.")).to_be_visible()
    while site.get("/api/status").json()["index"] == old:
        assert site.sql("SELECT FROM corpus_indexversion WHERE status = 'failed'") == []
        assert site.get("/api/words", q="silver").json()["results"]
        assert site.get("/api/lines", q=line.text).json()["results"]
        page.wait_for_timeout(300)
    page.get_by_role("button", name=f"Roll back to version {old}").click()
    expect(page.get_by_role("button", name=f"Roll back to version {old + 1}")).to_be_visible()
    assert Stanza.objects.get(pk=line.stanza_id).scheme == list("abcb")
