import zipfile

from playwright.sync_api import expect

from tests.clients import Api

DEMO = "/domains/customer-support"


def test_an_author_keeps_tests_sees_what_broke_publishes_and_goes_back(author, running_studio):
    page, api = author.page, Api(running_studio)
    api.wait_for_the_demo()

    def press(name, inside=page):
        inside.get_by_role("button", name=name).first.click()

    def version(number):
        return page.locator(".versions > li").filter(has_text=f"Version {number}")

    page.goto(f"{DEMO}/chat/")
    answer = author.say("how much baggage can I bring in economy")
    answer.get_by_text("Why?").click()
    press("Keep as a test", answer.locator(".candidate"))
    expect(page.get_by_text("Kept “how much baggage")).to_be_visible()
    press("Reset")
    press("Keep this conversation", author.say("thank you very much"))
    expect(page.locator(".expected")).to_contain_text("thanks")
    expect(page.get_by_role("img", name="Passes")).to_be_visible()
    assert author.faults() == []

    (thanks,) = (intent for intent in api.get(f"{DEMO}/intents") if intent["name"] == "thanks")
    api.call("DELETE", f"/intents/{thanks['id']}").raise_for_status()
    author.open_tab("Models")
    press("Train")
    expect(version(2)).to_be_visible(timeout=600_000)
    expect(page.locator(".tally")).to_have_text("Fixed0 Broke1 Same1")
    expect(page.locator("#broken")).to_contain_text("There is no intent named thanks any more.")
    page.get_by_role("link", name="Version 2").click()
    expect(page.get_by_role("heading", name="Loss curves")).to_be_visible()
    assert author.faults() == []

    press("Publish v2 anyway")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Live")
    author.open_tab("Models")
    press("Roll back to v1")
    expect(version(1)).to_contain_text("Live")

    press("More for v1")
    with page.expect_download() as download:
        version(1).get_by_role("link", name="Download the bundle").click()
    with zipfile.ZipFile(download.value.path()) as bundle:
        assert "customer-support-v1/index/" in bundle.namelist()
    press("Restore its corpus", version(1))
    expect(page.get_by_role("button", name="Undo the restore")).to_be_visible()
    assert "thanks" in [intent["name"] for intent in api.get(f"{DEMO}/intents")]

    page.goto(f"{DEMO}/tests/")
    expect(page.locator(".standing")).to_contain_text("v2 passes 1 of 2 tests.")
    assert author.faults() == []
