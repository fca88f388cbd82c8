"""From an empty domain to a bot that answers, against a real `manage.py up`."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect
from pythonaibrain_nlp import load_intents

FLIGHTS = """book a flight from [Delhi](origin) to [Mumbai](destination)
I want to fly from [Pune](origin) to [Goa](destination)
get me a plane from [Chennai](origin) to [Delhi](destination)
fly me to [Jaipur](destination) from [Kochi](origin)
need a ticket to [Pune](destination) from [Mumbai](origin)
flight from [Goa](origin) to [Chennai](destination) please
book me a flight to [Kochi](destination)
I need a flight out of [Jaipur](origin)
can you book a flight
find a seat on a plane to [Delhi](destination)"""
GREETINGS = "hello\nhi there\ngood morning\nhey\nhello, anyone there?\nhi\ngood evening\nhey there"
WIFI = """is there wifi on the plane
do your planes have wifi
can I get online in the air
wifi on board?
is there internet on board
does the plane have internet"""
PETS = """# Pet policy

## Cats and dogs

A cat or a dog may travel in the cabin if it weighs under 8 kilograms with its carrier.

## Birds

Birds always travel in the hold.
"""
LOUNGE = "<title>Lounge</title><h1>Lounge</h1><p>The lounge opens at five in the morning every day.</p>"


@pytest.fixture
def help_site(tmp_path):
    (tmp_path / "lounge.html").write_text(LOUNGE)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_an_author_builds_trains_tries_and_exports_a_bot(author, help_site):
    page = author.page
    author.create_domain("Air travel")
    author.add_intent("greeting")
    author.paste("New thing that people say", GREETINGS)
    author.add_reply("Hello! Where would you like to go?")
    author.add_intent("book_flight")
    author.paste("New thing that people say", FLIGHTS)
    for slot in ("origin", "destination"):
        page.get_by_label(f"{slot} is required").check()
    author.enter("Question for origin", "Where from?")
    author.add_reply("Looking for flights from {origin} to {destination}.")

    page.get_by_role("button", name="Train").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.get_by_label("New reply").fill("Half a thought")
    assert author.wait_for_training() == "v1"
    expect(page.get_by_label("New reply")).to_be_focused()
    expect(page.get_by_label("New reply")).to_have_value("Half a thought")

    turn = author.say("book a flight from Pune to Delhi")
    expect(turn.locator(".answered")).to_have_text("Looking for flights from Pune to Delhi.")
    expect(turn.locator("mark[data-slot=origin]")).to_have_text("Pune")
    expect(turn.locator("summary")).to_contain_text(re.compile(r"book_flight \d+%"))
    page.get_by_role("button", name="Reset").click()
    expect(author.say("book me a flight to Goa").locator(".answered")).to_have_text("Where from?")
    page.get_by_role("link", name="greeting").click()
    expect(page.get_by_label("Name of the intent")).to_have_value("greeting")
    expect(author.say("Kochi").locator(".answered")).to_have_text("Looking for flights from Kochi to Goa.")

    author.open_tab("Documents")
    page.locator("[type=file]").set_input_files(
        [
            {"name": "pets.md", "mimeType": "text/markdown", "buffer": PETS.encode()},
            {"name": "broken.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7 cut short"},
        ]
    )
    page.get_by_role("link", name="Web page").click()
    author.enter("Address of the page", f"{help_site}/lounge.html")
    expect(page.locator("#sources .badge")).to_have_text(["Ready", "Failed", "Ready"])
    expect(page.locator("page-poll")).to_have_count(0)

    author.open_tab("Chat")
    expect(page.locator(".turn")).to_have_count(2)
    expect(author.say("when does the lounge open").locator(".answered")).to_contain_text(
        "five in the morning"
    )
    turn = author.say("may a dog travel in the cabin")
    expect(turn.locator(".answered")).to_contain_text("under 8 kilograms")
    turn.get_by_role("link", name="Pet policy › Cats and dogs").click()
    expect(page.locator("#cited")).to_contain_text("A cat or a dog")

    exported = load_intents(author.download_export())
    assert [intent.id for intent in exported.intents] == ["greeting", "book_flight"]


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
    expect(author.say("is there wifi on the plane").locator("dd").last).to_contain_text("v1")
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
    page.get_by_role("button", name="Undo").click()

    expect(page.get_by_role("link", name="Pet policy")).to_be_visible()
