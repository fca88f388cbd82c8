import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LOOKS = {"light": ("light", 1400), "dark": ("dark", 1400), "phone": ("light", 390)}


def tour(author):
    """Goes through every page, and yields its name once it shows."""
    page = author.page

    def follow(link, shows):
        page.get_by_role("link", name=link).first.click()
        expect(page.locator(shows)).to_be_visible()

    page.goto("/")
    yield "domains"
    follow("Customer support", "#intent-list")
    assert author.wait_for_training() == "v1"
    yield "intents"
    follow("book_flight", "#utterances")
    yield "intent"
    author.utterances.locator("mark").first.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    yield "tagging"
    page.keyboard.press("Escape")
    author.open_tab("Chat")
    author.say("book me a flight from Delhi to Mumbai for tomorrow").get_by_text("Why?").click()
    author.say("how many kilograms of baggage can I bring on an economy flight")
    yield "chat"
    page.locator(".passage a").last.click()
    expect(page.locator("#cited")).to_be_visible()
    yield "document"
    follow("Edit the text", "textarea")
    yield "document-editing"
    for tab in ("Checks", "Settings", "Documents"):
        author.open_tab(tab)
        yield tab.lower()
    follow("Web page", "[name=url]")
    yield "add-url"
    follow("Paste text", "[name=title]")
    yield "add-text"
    author.open_tab("Models")
    yield "models"
    follow("Version 1", "h2:text('Notes')")
    yield "version"
    follow("Training log", ".log")
    yield "training"
    export = author.download_export()
    yield "transfer"

    page.goto("/new-domain/")
    yield "new-domain"
    author.create_domain("Copy")
    yield "empty-intents"
    for tab in ("Documents", "Checks", "Models", "Import & export"):
        author.open_tab(tab)
        yield f"empty-{tab.split()[0].lower()}"
    page.locator("[type=file]").set_input_files(export)
    expect(page.get_by_role("heading", name="Receipt")).to_be_visible()
    yield "receipt"
    author.open_tab("Intents")
    author.add_intent("unfinished")
    author.enter("New slot", "{odd}")
    expect(page.get_by_role("alert")).to_be_visible()
    yield "empty-intent"
    author.open_tab("Checks")
    yield "findings"
    page.goto("/domains/nowhere/")
    yield "not-found"
    page.context.clear_cookies()
    page.goto("/")
    yield "sign-in"


@pytest.mark.parametrize("look", LOOKS)
def test_no_page_has_an_axe_violation_or_scrolls_sideways(author, look):
    scheme, width = LOOKS[look]
    author.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    author.page.set_viewport_size({"width": width, "height": 850})
    faults = []

    for name in tour(author):
        for violation in Axe().run(author.page).response["violations"]:
            faults.append((name, violation["id"], violation["nodes"][0]["html"]))
        if author.page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((name, "scrolls sideways"))

    assert faults == []
