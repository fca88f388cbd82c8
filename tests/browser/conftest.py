import itertools
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.author import Author

expect.set_options(timeout=30_000)
_domain_numbers = itertools.count(1)


@pytest.fixture(scope="module")
def chromium(need):
    # Playwright's event loop makes Django refuse queries, so it must not outlive these modules.
    path = need(shutil.which("chromium"), "Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def signed_in(chromium, running_studio):
    with chromium.new_context(base_url=running_studio.url) as context:
        context.new_page().goto(running_studio.sign_in_link)
        return context.storage_state()


@pytest.fixture
def author(chromium, running_studio, signed_in):
    """The admin in a tab of their own. A script error or a refusal by the CSP fails the test."""
    faults = []
    with chromium.new_context(
        base_url=running_studio.url,
        storage_state=signed_in,
        viewport={"width": 1400, "height": 850},
        permissions=["clipboard-read", "clipboard-write"],
    ) as context:
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        yield Author(context.new_page())
    assert faults == []


@pytest.fixture
def writer(author):
    """An author with the empty intent `book_flight` open, in a new domain."""
    author.create_domain(f"Travel {next(_domain_numbers)}")
    author.add_intent("book_flight")
    return author
