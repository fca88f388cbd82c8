import json

import pytest
from playwright.sync_api import expect

from engine.formats import nlg_intents
from tests import helpdesk
from tests.receiver import receiving


@pytest.fixture(scope="module")
def api(chromium, running_studio):
    """The API, with the helpdesk and its policy in a domain of that name, trained."""
    headers = {"Authorization": f"Bearer {running_studio.manage('token', 'admin').strip()}"}
    with chromium.new_context(
        base_url=f"{running_studio.url.rstrip('/')}/api/v1/", extra_http_headers=headers
    ) as context:
        api = context.request
        api.post("domains", data={"name": "helpdesk"})
        for call, name, content in (
            ("import", "helpdesk.json", nlg_intents.write(helpdesk.CORPUS)),
            ("sources", "baggage.md", helpdesk.POLICY.encode()),
        ):
            api.post(
                f"domains/helpdesk/{call}",
                multipart={"file": {"name": name, "mimeType": "text/plain", "buffer": content}},
            )
        api.post("domains/helpdesk/train")
        yield api


@pytest.fixture
def page(author, api):
    author.page.goto("/domains/helpdesk/chat/")
    expect(author.page.get_by_label("Version to chat with")).to_be_visible(timeout=600_000)
    return author.page


def settle(page):
    expect(page.locator("page-poll")).to_have_count(0)


def test_an_author_makes_a_list_and_tries_it(writer):
    page = writer.page
    writer.open_tab("Slot types")
    writer.enter("New slot type", "city")
    writer.paste("New value", "Mumbai, Bombay\nPune\nDelhi, New Delhi")
    writer.enter("Synonyms of Pune", "Poona")
    expect(page.locator("#toasts")).to_contain_text("Changed “Pune”")
    page.get_by_role("searchbox", name="Try it").fill("from poona to bombay")
    expect(page.locator("#tried p")).to_have_text(["poona → Pune", "bombay → Mumbai"])

    page.get_by_role("button", name="Delete Delhi").click()
    expect(page.get_by_label("Value", exact=True)).to_have_count(2)
    writer.enter("Pattern", "(")
    expect(page.get_by_role("alert")).to_contain_text("not a regular expression")
    assert writer.faults() == []
    page.get_by_role("button", name="Discard").click()
    writer.open_tab("Slot types")
    expect(page.locator("#slot-types li")).to_contain_text("Mumbai, Pune")
    assert writer.faults() == []


def test_settings_save_themselves_and_training_ones_wait_for_train(author):
    page = author.page
    author.create_domain("Tuned")
    author.open_tab("Settings")
    page.get_by_role("link", name="Advanced").click()
    author.enter("Epochs", "9")
    expect(page.locator("#training")).to_contain_text("1 change")
    assert author.faults() == []

    page.get_by_role("link", name="Built-in phrases").click()
    author.enter("When nothing fits", "Pardon?")
    assert author.faults() == []
    page.reload()
    expect(page.get_by_label("When nothing fits")).to_have_value("Pardon?")


def test_a_webhook_is_added_tested_and_called_once_though_its_answer_is_lost(author, page):
    with receiving() as receiver:
        page.goto("/domains/helpdesk/settings/actions/")
        page.get_by_label("Name of the new webhook").fill("find_order")
        author.enter("Address of the new webhook", receiver.url)
        secret = page.get_by_label("Secret", exact=True).input_value()
        assert author.faults() == []
        page.get_by_role("button", name="Done").click()
        page.get_by_role("button", name="Send a test").click()
        expect(page.locator("#toasts")).to_contain_text("Replies can use {status}")
        assert len(secret) > 40
        assert secret not in page.content()
        assert author.faults() == []

        author.open_tab("Chat")
        page.route("**/say", lambda route: (route.fetch(), route.abort()), times=1)
        author.enter("Message", "track order A17")
        expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
        expect(author.say("track order A17")).to_contain_text("A17 is packed.")

        assert [json.loads(body)["slots"] for _, body in receiver.calls] == [{}, {"order_id": "A17"}]


def test_why_teaches_a_wrong_turn_and_pins_a_passage_for_the_api_too(author, page, api):
    turn = author.say("yo")
    turn.get_by_text("Why?").click()
    turn.get_by_label("Should have been").select_option("greet")
    turn.get_by_role("button", name="Add as utterance").click()
    expect(page.locator("#toasts")).to_contain_text("Added “yo” to greet")

    question = "what if my suitcase is too heavy"
    turn = author.say(question)
    turn.get_by_text("Why?").click()
    author_finds = turn.get_by_label("Find the right passage")
    author_finds.fill("extra cost")
    author_finds.press("Enter")
    candidate = turn.locator(".candidate", has_text="12 euros")
    expect(candidate).to_be_visible()
    assert author.faults() == []
    candidate.get_by_role("button", name="Pin").click()
    expect(page.locator("#toasts")).to_contain_text("Pinned")
    page.goto("/domains/helpdesk/settings/passages/")
    expect(page.locator("main li")).to_contain_text(question)
    settle(page)
    assert author.faults() == []

    answer = api.post("domains/helpdesk/chat", data={"text": "And if a suitcase is heavy?"}).json()
    assert (answer["kind"], answer["reply"]) == ("document", "Each extra kilogram costs 12 euros.")
