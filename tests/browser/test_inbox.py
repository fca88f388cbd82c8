from playwright.sync_api import expect


def test_missed_messages_are_taught_by_keyboard_and_a_conversation_is_erased(author, running_studio):
    page, keys = author.page, author.page.keyboard
    page.goto("/domains/customer-support/chat/")
    author.wait_for_training()
    for text in ("juggling lessons for giraffes", "any giraffes juggling lessons", "zxqv wkjh", "plmn qrst"):
        author.say(text)
    thumb = author.say("good evening, dear robot").get_by_label("Bad answer")
    thumb.click()
    expect(thumb).to_have_attribute("aria-pressed", "true")

    author.open_tab("Inbox")
    piles, toasts = page.locator(".pile"), page.locator("#toasts")
    expect(piles).to_have_count(4)
    keys.press("j")
    keys.press("Enter")
    expect(piles.first.get_by_role("checkbox")).to_have_count(2)
    assert author.faults() == []

    keys.press("n")
    keys.type("juggling\n")
    expect(toasts).to_contain_text("Made the intent juggling")
    expect(piles).to_have_count(3)
    expect(piles.first).to_be_focused()
    expect(piles.first).to_contain_text("dear robot")

    keys.press("o")
    keys.type("smallt\n")
    expect(toasts).to_contain_text("Added “good evening, dear robot” to smalltalk")
    for key, left in (("x", 2), ("i", 1)):
        expect(piles).to_have_count(left)
        expect(piles.first).to_be_focused()
        keys.press(key)
    expect(page.get_by_role("heading", name="Nothing to review")).to_be_visible()
    keys.press("Control+z")
    expect(piles).to_have_count(1)

    piles.first.locator("summary").click()
    piles.first.get_by_role("link", name="In context").click()
    expect(page.locator(".sought")).to_contain_text("zxqv wkjh")
    assert author.faults() == []
    page.get_by_role("button", name="Erase…").click()
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_role("heading", name="No conversations yet")).to_be_visible()
    assert [file for file in running_studio.data.glob("*.sqlite3*") if b"zxqv" in file.read_bytes()] == []
