"""From an empty domain to a bot that answers, against a real `manage.py up`."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect
from pythonaibrain_nlp import load_intents

from tests.browser.author import Author

TUTORIAL = (Path(__file__).parents[2] / "docs/tutorial.md").read_text()
GREETINGS, FLIGHTS, PETS = re.findall("```text\n(.*?)```", TUTORIAL, re.DOTALL)
WIFI = """is there wifi on the plane
do your planes have wifi
can I get online in the air
wifi on board?
is there internet on board
does the plane have internet"""
LOUNGE = "<title>Lounge</title><h1>Lounge</h1><p>The lounge opens at five in the morning every day.</p>"


@pytest.fixture
def help_site(tmp_path):
    (tmp_path / "lounge.html").write_text(LOUNGE)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def told(text):
    """What the tutorial tells its reader to type."""
    assert f"`{text}`" in TUTORIAL
    return text


def test_a_newcomer_follows_the_tutorial_and_exports_the_bot(author):
    page = author.page

    def answer(text):
        return author.say(told(text)).locator(".answered")

    author.create_domain(told("Air travel"))

    author.add_intent(told("greeting"))
    author.paste("New thing that people say", GREETINGS)
    author.add_reply(told("Hello! Where would you like to go?"))

    author.add_intent(told("book_flight"))
    first = author.add_utterance(told("book a flight from Delhi to Mumbai"))
    author.tag(first, "book a flight from ", "Delhi", told("origin"))
    author.tag(first, "book a flight from Delhi to ", "Mumbai", told("destination"))
    author.paste("New thing that people say", FLIGHTS)
    expect(author.utterances).to_have_count(10)
    for slot in ("origin", "destination"):
        page.get_by_label(f"{slot} is required").check()
    author.enter("Question for origin", told("Where from?"))
    author.add_reply(told("Looking for flights from {origin} to {destination}."))

    page.get_by_role("button", name="Train").click()
    page.get_by_label("New reply").fill("Half a thought")
    assert author.wait_for_training() == "v1"
    expect(page.get_by_label("New reply")).to_be_focused()
    expect(page.get_by_label("New reply")).to_have_value("Half a thought")
    expect(answer("book me a flight to Goa")).to_have_text("Where from?")
    expect(page.locator(".turn summary").first).to_contain_text(re.compile(r"book_flight \d+%"))
    page.get_by_role("link", name="greeting").click()
    expect(page.get_by_label("Name of the intent")).to_have_value("greeting")
    expect(answer("Kochi")).to_have_text("Looking for flights from Kochi to Goa.")
    expect(page.locator(".turn mark[data-slot=origin]")).to_have_text("Kochi")

    author.open_tab("Documents")
    page.get_by_role("link", name="Paste text").click()
    page.get_by_label("Text", exact=True).fill(PETS)
    page.get_by_role("button", name="Add text").click()
    expect(page.locator("#sources .badge")).to_have_text("Ready")
    expect(page.locator("page-poll")).to_have_count(0)
    author.open_tab("Chat")
    expect(page.locator(".turn")).to_have_count(2)
    expect(answer("may a dog travel in the cabin")).to_contain_text("under 8 kilograms")

    turn = author.say(told("namaste"))
    turn.get_by_text("Why?").click()
    turn.get_by_label("Should have been").select_option("greeting")
    assert author.faults() == []
    turn.get_by_role("button", name="Add as utterance").click()
    expect(page.locator("#training")).to_contain_text("1 change")
    page.get_by_role("button", name="Train").click()
    assert author.wait_for_training() == "v2"
    expect(answer("namaste")).to_have_text("Hello! Where would you like to go?")

    author.open_tab("Models")
    page.get_by_role("button", name="Publish v2").click()
    expect(page.get_by_role("listitem").filter(has_text="Version 2")).to_contain_text("Live")
    author.open_tab("Settings")
    page.get_by_role("link", name="Share", exact=True).click()
    page.get_by_label("Anyone with the link can chat").check()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open", exact=True).click()
    expect(Author(opened.value).say("namaste")).to_contain_text("Hello!")

    exported = load_intents(author.download_export())
    assert [intent.id for intent in exported.intents] == ["greeting", "book_flight"]


def test_files_and_a_web_page_answer_without_a_training(writer, help_site):
    page = writer.page
    writer.open_tab("Documents")
    page.locator("[type=file]").set_input_files(
        [
            {"name": "pets.md", "mimeType": "text/markdown", "buffer": PETS.encode()},
            {"name": "broken.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7 cut short"},
        ]
    )
    page.get_by_role("link", name="Web page").click()
    writer.enter("Address of the page", f"{help_site}/lounge.html")
    expect(page.locator("#sources .badge")).to_have_text(["Ready", "Failed", "Ready"])
    expect(page.locator("page-poll")).to_have_count(0)

    writer.open_tab("Chat")
    expect(writer.say("when does the lounge open").locator(".answered")).to_contain_text(
        "five in the morning"
    )
    turn = writer.say("may a dog travel in the cabin")
    expect(turn.locator(".answered")).to_contain_text("under 8 kilograms")
    turn.get_by_role("link", name="Pet policy › Cats and dogs").click()
    expect(page.locator("#cited")).to_contain_text("A cat or a dog")


def test_a_training_can_be_cancelled_and_a_later_version_tried_and_published(author):
    page = author.page
    page.goto("/domains/customer-support/")
    assert author.wait_for_training() == "v1"
    author.add_intent("wifi")
    author.paste("New thing that people say", WIFI)
    author.add_reply("Every plane has Wi-Fi.")

    page.get_by_role("button", name="Train").dblclick()
    page.locator("#training a").click()
    page.get_by_role("button", name="Cancel the training").click()
    expect(page.locator("main .badge")).to_have_text("Cancelled")
    author.open_tab("Chat")
    page.get_by_role("button", name="Train").click()
    assert author.wait_for_training() == "v2"

    expect(author.say("is there wifi on the plane").locator(".answered")).to_have_text(
        "Every plane has Wi-Fi."
    )
    page.get_by_label("Version to chat with").select_option(label="v1 (live)")
    turn = author.say("is there wifi on the plane")
    turn.get_by_text("Why?").click()
    expect(turn.locator("dd").last).to_contain_text("v1")
    author.open_tab("Models")
    page.get_by_role("button", name="Publish v2").click()
    expect(page.get_by_role("listitem").filter(has_text="Version 2")).to_contain_text("Live")


def test_a_quick_reply_button_answers_for_the_author(author):
    author.page.goto("/domains/customer-support/chat/")
    author.wait_for_training()
    button = author.say("help").locator("[data-say]").first
    words = button.text_content()

    button.click()

    expect(author.page.locator(".turn:not(.waiting) .said")).to_have_text(["help", words])


def test_a_dropped_file_is_read_and_its_deletion_undone(writer):
    page = writer.page
    writer.open_tab("Documents")
    dragged = page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'pets.md')); return d }",
        PETS,
    )

    page.locator("file-drop").dispatch_event("drop", {"dataTransfer": dragged})
    page.get_by_role("button", name="Delete Pet policy").click()
    expect(page.get_by_role("heading", name="No documents yet")).to_be_visible()
    page.locator("#toasts").get_by_role("button", name="Undo").click()

    expect(page.get_by_role("link", name="Pet policy")).to_be_visible()
