import pytest
from playwright.sync_api import expect

from corpus.models import Correction, Review
from tests.stanzas import RIGHT, stanzas_of, store
from tests.users import make_user

PASSWORD = "a long walk through verse"
PHONE = {"width": 375, "height": 500}


@pytest.fixture
def ann(site):
    return make_user("ann", curates=True, password=PASSWORD)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def sign_out_in_another_tab(page):
    tab = page.context.new_page()
    tab.goto("/poets")
    press(tab, "Sign out")
    expect(tab.get_by_role("link", name="Sign in")).to_be_visible()
    return tab


def sign_in(tab):
    tab.get_by_label("Username").fill("ann")
    tab.get_by_label("Password").fill(PASSWORD)
    press(tab, "Sign in")
    expect(tab.get_by_role("button", name="Sign out")).to_be_visible()


def sign_in_as_the_notice_offers(page):
    trouble = page.locator("#trouble")
    expect(trouble).to_contain_text("You were signed out")
    expect(trouble).to_be_in_viewport(ratio=1)
    expect(page.locator("[type=password]")).to_have_count(0)
    with page.context.expect_page() as opened:
        trouble.get_by_role("link").click()
    sign_in(opened.value)
    expect(opened.value.locator("main")).to_contain_text("Go back to your other tab")


def test_an_admin_invites_and_deactivates_on_a_phone(open_page, admin):
    page, guest = open_page(admin, viewport=PHONE), open_page()
    page.goto("/")
    page.get_by_role("link", name="Accounts").click()
    page.get_by_label("The new curator’s name").fill("guest")
    page.get_by_role("button", name="Invite").dblclick()
    link = page.locator("#link").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    guest.goto(link)
    for field in guest.locator("[type=password]").all():
        field.fill(PASSWORD)
    press(guest, "Save and sign in")
    expect(guest.locator("main")).to_contain_text("Your password is saved")

    page.get_by_role("link", name="All accounts").click()
    page.get_by_role("link", name="Deactivate guest").click()
    press(page, "Deactivate")
    expect(page.get_by_role("link", name="Reactivate guest")).to_be_visible()
    guest.goto("/import")
    expect(guest.get_by_role("heading")).to_have_text("Sign in")


def test_the_desk_keeps_what_was_typed_while_one_signs_in_again(open_page, ann):
    page = open_page(ann, viewport=PHONE)
    page.goto(f"/desk/stanzas/{stanzas_of(store())[RIGHT].pk}")
    page.locator("#note").fill("Worth a second look")
    sign_out_in_another_tab(page)
    page.locator("#add-note").click()
    sign_in_as_the_notice_offers(page)
    expect(page.locator("#note")).to_have_value("Worth a second look")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.locator("#add-note").click()
    expect(page.locator("#trouble")).to_be_hidden()
    assert Review.objects.get().note == "Worth a second look"


def test_confirm_in_words_keeps_its_row_while_one_signs_in_again(open_page, ann):
    page = open_page(ann, viewport=PHONE)
    page.goto("/desk/words?source=derived")
    row = page.locator("form[hx-post]").last
    row.locator("[name=phones]").fill("B UW1 B AH0")
    sign_out_in_another_tab(page)
    press(row, "Confirm")
    sign_in_as_the_notice_offers(page)
    press(row, "Confirm")
    expect(row).to_contain_text("Saved")
    assert Correction.objects.get().curator == ann


@pytest.mark.parametrize("has_script", [True, False])
def test_an_older_tab_reverts_after_a_new_sign_in(open_page, ann, has_script):
    page = open_page(ann, java_script_enabled=has_script)
    page.goto(f"/desk/stanzas/{stanzas_of(store())[RIGHT].pk}")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.locator("#save").click()
    page.goto("/desk/history")
    tab = page.context.new_page()
    tab.goto("/desk/history")
    sign_out_in_another_tab(page)

    press(tab, "Revert")
    sign_in(tab)
    expect(tab).to_have_url("/desk/history")
    expect(tab.locator("main")).to_contain_text("nothing was done")
    assert not Review.objects.filter(undone=True).exists()

    press(page, "Revert")
    if not has_script:
        press(page, "Send it again")
    expect(page.locator("main")).to_contain_text("Reverted")
    assert Review.objects.filter(undone=True).count() == 1


def test_a_resized_field_breaks_no_content_policy(open_page, ann):
    """`open_page` fails the test if it does."""
    page = open_page(ann)
    page.goto(f"/desk/stanzas/{stanzas_of(store())[RIGHT].pk}")
    page.locator("#note").fill("Worth a second look")
    page.locator("#note").evaluate("field => field.style.height = '9rem'")  # as dragging does
    page.locator("#add-note").click()
    expect(page.locator("#note")).to_have_value("")
