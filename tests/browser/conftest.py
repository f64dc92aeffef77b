import shutil

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.needs import missing

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        missing("needs Chromium on the PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop running
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_page(site, browser):
    """Opens a window on the site, signed in as a user if one is given. A script error or a breach
    of the content policy fails the test."""
    contexts, errors = [], []

    def open_page(user=None, **options):
        contexts.append(context := browser.new_context(base_url=site.url, **options))
        if user:
            (client := Client()).force_login(user, settings.AUTHENTICATION_BACKENDS[-1])
            session = client.cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(open_page):
    return open_page()
