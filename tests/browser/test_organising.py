import pytest
from playwright.sync_api import expect

SAID = ["fly to [Goa](destination)", "a seat to Goa", *(f"train number {n}" for n in range(30))]


@pytest.fixture
def page(writer):
    writer.paste("New thing that people say", "\n".join(SAID))
    expect(writer.page.locator("#utterances h2")).to_contain_text("32")
    writer.home = writer.page.url.split("intents/")[0]
    return writer.page


def toast(page):
    return page.locator(".toast").last


def test_all_that_match_move_from_the_editor_and_undo_brings_them_back(writer, page):
    page.get_by_label("Filter the things people say").fill("train")
    expect(page.locator("#utterances h2")).to_contain_text("30")
    page.get_by_label("Select all shown").check()
    page.get_by_label("All 30 that match").check()
    expect(page.locator("#bulk-count")).to_have_text("30 selected")
    assert writer.faults() == []

    writer.enter("Intent to move them to", "book_train")

    expect(toast(page)).to_contain_text("Moved 30 utterances to book_train.")
    expect(page.locator("#intent-list a", has_text="book_train")).to_contain_text("30")
    toast(page).get_by_role("button", name="Undo").click()
    expect(page.locator("#utterances h2")).to_contain_text("30")
    expect(page.locator("#intent-list")).not_to_contain_text("book_train")


def test_search_selects_a_range_and_replace_shows_its_changes_first(writer, page):
    page.goto(f"{writer.home}search/")
    boxes = page.locator("[data-pick]")
    boxes.nth(2).click()
    boxes.nth(5).click(modifiers=["Shift"])
    page.get_by_role("button", name="Mark test-only").click()
    expect(toast(page)).to_contain_text("Marked 4 utterances as test-only.")
    page.get_by_label("Kind of utterance").select_option("Test-only")
    expect(boxes).to_have_count(4)
    page.get_by_label("Kind of utterance").select_option("Any kind")
    page.get_by_label("Search for").fill("goa")
    expect(boxes).to_have_count(2)

    page.get_by_role("link", name="Find and replace").click()
    page.get_by_label("Replace with").fill("New Delhi")
    expect(page.locator("ins")).to_have_text(["New Delhi", "New Delhi"])
    page.get_by_role("button", name="Replace in 2 texts").click()
    expect(toast(page)).to_contain_text("Replaced")

    page.goto(f"{writer.home}search/")
    expect(page.locator("mark[data-slot=destination]")).to_have_text("New Delhi")


def test_a_split_is_merged_back(writer, page):
    def reorganise():
        page.goto(page.url.split("?")[0] + "reorganise/")

    reorganise()
    page.get_by_label("Select a seat to Goa").check()
    assert writer.faults() == []
    writer.enter("Name of the new intent", "book_seat")
    expect(page.get_by_label("Name of the intent")).to_have_value("book_seat")
    expect(writer.utterances).to_have_text(["a seat to Goa"])

    reorganise()
    page.get_by_label("Intent to merge into").focus()
    expect(page.locator("#intent-names option")).to_have_count(2)
    writer.enter("Intent to merge into", "book_flight")

    expect(page.get_by_label("Name of the intent")).to_have_value("book_flight")
    expect(page.locator("#utterances h2")).to_contain_text("32")


def test_a_finding_is_fixed_or_dismissed_and_history_takes_the_fix_back(writer, page):
    writer.open_tab("Checks")
    badge = page.locator(".tabs .badge")
    expect(badge).to_have_text("2")
    assert writer.faults() == []
    page.get_by_role("button", name="Tag as destination").click()
    expect(badge).to_have_text("1")
    page.get_by_role("button", name="Dismiss", exact=True).first.click()
    expect(page.get_by_role("heading", name="Nothing to fix")).to_be_visible()

    writer.open_tab("History")
    change = page.locator(".changes > li", has_text="Tagged “Goa” as destination").last
    change.get_by_role("link").click()
    expect(change.locator("ins")).to_have_text(["[", "](destination)"])
    page.locator(".changes > li", has_text="Added utterances").get_by_role("button", name="Undo").click()
    expect(toast(page)).to_contain_text("cannot be undone, because the utterance “a seat to Goa” was changed")
    change.get_by_role("button", name="Undo").click()

    expect(change).to_contain_text("Undone")
    expect(badge).to_have_text("1")


def test_a_deleted_domain_is_restored_from_the_list(writer, page):
    writer.open_tab("Settings")
    page.get_by_role("button", name="Delete").last.click()
    expect(page.get_by_role("heading", name="Recently deleted")).to_be_visible()
    assert writer.faults() == []

    page.get_by_role("button", name="Restore").click()

    expect(page.locator("#intent-list")).to_contain_text("book_flight")
