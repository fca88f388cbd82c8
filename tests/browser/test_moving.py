import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.intents.web.test_moving import RASA

FAQ = """Question,Answer,Owner
When are you open?,We are open from 9 to 5.,Ann
What are your opening hours?,We are open from 9 to 5.,Ann
Do you repair flat tyres?,"Yes, while you wait.",Bo
Can you fix a puncture?,"Yes, while you wait.",Bo
"""


def drop(page, **files):
    parts = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    page.locator("[type=file]").set_input_files(parts)


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    assert [(violation["id"], violation["nodes"][0]["html"]) for violation in violations] == []


def test_a_dropped_spreadsheet_becomes_a_bot_that_answers_and_moves_on_whole(author):
    page = author.page
    page.goto("/new-domain/")
    drop(page, **{"Bike shop.csv": FAQ.encode()})
    expect(page.get_by_label("Column 2")).to_have_value("reply")
    page.get_by_label("Column 3").select_option("reply")
    expect(page.locator(".samples")).to_contain_text("Ann")
    page.get_by_label("Column 3").select_option("")
    expect(page.locator(".samples")).to_contain_text("We are open from 9 to 5.")
    assert_accessible(page)

    page.get_by_role("button", name="Import and train").click()
    expect(page.get_by_role("heading", name="Receipt")).to_be_visible()
    author.wait_for_training()
    page.get_by_role("link", name="Try it").click()
    expect(author.say("Can you fix a puncture?")).to_contain_text("Yes, while you wait.")

    author.open_tab("Import & export")
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download bike-shop.zip").click()
    page.goto("/new-domain/")
    page.locator("[type=file]").set_input_files(download.value.path())
    page.get_by_role("button", name="Only import").click()
    expect(page.get_by_role("row", name="Utterances")).to_have_text("Utterances 4 0 4", use_inner_text=True)
    expect(page.locator(".switcher")).to_have_text("Bike shop")


def test_a_merge_leaves_a_receipt_and_todos_and_can_be_undone(writer):
    page = writer.page
    writer.open_tab("Import & export")
    broken = "\n".join(map(json.dumps, [{"text": "hi", "intent": "greet"}, *[{"intent": "greet"}] * 40]))
    drop(page, **{"bot.yml": RASA, "more.jsonl": broken.encode()})
    page.get_by_role("button", name="Add to what is here").click()
    expect(page.get_by_role("heading", name="Receipt")).to_be_visible()
    page.get_by_label("Search the receipt").fill("line 41")
    expect(page.locator("#remarks .roomy li")).to_have_count(1)
    assert_accessible(page)

    page.get_by_role("link", name="to do by hand").click()
    expect(page.get_by_role("heading", name="To do by hand")).to_be_visible()
    for box in page.locator("#todos").get_by_role("checkbox").all():
        box.check()
    expect(page.get_by_text("All done")).to_be_visible()
    assert_accessible(page)

    page.go_back()
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_text("This import was undone.")).to_be_visible()
    assert writer.exported_intent().name == "book_flight"
