from playwright.sync_api import expect

from tests.intents.web.test_moving import RASA

DEMO = "/domains/customer-support"


def follow(author, link, shows):
    author.page.get_by_role("link", name=link).first.click()
    expect(author.page.locator(shows)).to_be_visible()


def writing(author):
    page = author.page
    page.goto("/")
    yield
    follow(author, "Customer support", "#intent-list")
    assert author.wait_for_training() == "v1"
    yield
    follow(author, "book_flight", "#utterances")
    yield
    page.goto(f"{page.url}reorganise/")
    yield
    for address in ("out-of-scope/", "search/?q=flight", "replace/?q=flight&with=trip", "slot-types/"):
        assert page.goto(f"{DEMO}/{address}").ok
        yield
    author.enter("New slot type", "seat")
    author.enter("New value", "window, by the window")
    expect(page.get_by_label("Synonyms of window")).to_be_visible()
    yield
    author.open_tab("History")
    follow(author, "Added “window”", ".diff")
    yield


def answering(author):
    page = author.page
    author.open_tab("Chat")
    author.say("book me a flight from Delhi to Mumbai for tomorrow").get_by_text("Why?").click()
    author.say("how many kilograms of baggage can I bring on an economy flight")
    yield
    page.locator(".passage a").last.click()
    expect(page.locator("#cited")).to_be_visible()
    yield
    follow(author, "Edit the text", "textarea")
    yield
    author.open_tab("Documents")
    yield
    follow(author, "Web page", "[name=url]")
    yield
    follow(author, "Paste text", "[name=title]")
    yield
    for address in ("", "phrases/", "actions/", "passages/"):
        assert page.goto(f"{DEMO}/settings/{address}").ok
        yield
    for address in ("models/", "models/1/"):
        assert page.goto(f"{DEMO}/{address}").ok
        yield
    follow(author, "Training log", ".log")
    yield


def starting(author):
    page = author.page
    page.goto("/new-domain/")
    yield
    author.create_domain("Moved")
    yield
    for tab in ("Documents", "Checks", "Models", "Import & export"):
        author.open_tab(tab)
        yield
    page.locator("[type=file]").set_input_files({"name": "bot.yml", "mimeType": "text/plain", "buffer": RASA})
    expect(page.get_by_role("button", name="Only import")).to_be_visible()
    yield
    page.get_by_role("button", name="Only import").click()
    expect(page.get_by_role("heading", name="Receipt")).to_be_visible()
    yield
    follow(author, "to do by hand", "#todos")
    yield
    author.open_tab("Intents")
    author.add_intent("unfinished")
    author.enter("New slot", "{odd}")
    expect(page.get_by_role("alert")).to_be_visible()
    yield
    author.open_tab("Checks")
    yield


def outside(author):
    author.page.goto("/domains/nowhere/")
    yield
    author.page.context.clear_cookies()
    author.page.goto("/")
    yield


def test_no_page_has_an_axe_violation_or_scrolls_sideways(author):
    """Each part of the tour pauses whenever a page shows."""
    tour = (writing, answering, starting, outside)

    assert [fault for part in tour for _ in part(author) for fault in author.faults()] == []
