import pytest
from playwright.sync_api import expect

from engine.corpus import Span


def test_enter_adds_an_utterance_and_typing_goes_straight_on(writer):
    writer.page.keyboard.type("one way\nanother way\na third way\nunfinis")

    expect(writer.utterances).to_have_text(["a third way", "another way", "one way"])
    expect(writer.page.get_by_label("New thing that people say")).to_be_focused()
    writer.page.reload()
    expect(writer.page.get_by_label("New thing that people say")).to_have_value("unfinis")


def test_pasted_lines_are_added_together_and_undone_together(writer):
    writer.paste("New thing that people say", "fly to [Goa](destination)\r\n\r\nget me a plane\n")
    expect(writer.utterances).to_have_text(["get me a plane", "fly to Goa"])
    expect(writer.page.get_by_label("Name of the slot destination")).to_be_visible()

    writer.page.get_by_role("button", name="Undo").click()

    expect(writer.utterances).to_have_count(0)


def test_a_word_after_emoji_is_tagged_by_code_points(writer):
    writer.tag(writer.add_utterance("🎉👍🏽 fly to Pune"), "🎉👍🏽 fly to ", "Pune", "destination")
    writer.page.reload()

    expect(writer.utterances.locator("mark")).to_have_text("Pune")
    assert writer.exported_intent().utterances[0].spans == (Span(11, 15, "destination"),)


def test_equal_words_are_tagged_by_their_place(writer):
    utterance = writer.add_utterance("2 adults and 2 children")
    writer.tag(utterance, "2 adults and ", "2", "children")
    writer.tag(utterance, "", "2", "adults")

    assert writer.exported_intent().utterances[0].spans == (Span(0, 1, "adults"), Span(13, 14, "children"))


def test_words_are_tagged_by_keyboard_and_untagged_by_a_click(writer):
    utterance = writer.add_utterance("fly to Goa")
    utterance.focus()
    for key in ("End", "Shift+ArrowLeft", "Shift+ArrowLeft", "Tab"):
        writer.page.keyboard.press(key)
    writer.page.keyboard.type("city\n")
    expect(utterance.locator("mark[data-slot=city]")).to_have_text("Goa")

    utterance.locator("mark").click()
    writer.page.get_by_role("button", name="Remove the tag").click()

    expect(utterance.locator("mark")).to_have_count(0)


def test_a_tag_moves_with_its_word_and_follows_a_renamed_slot(writer):
    utterance = writer.add_utterance("to [Goa](destination)")
    writer.add_reply("Off to {destination}.")
    utterance.focus()
    writer.page.keyboard.press("Home")
    writer.page.keyboard.type("fly \n")

    writer.enter("Name of the slot destination", "to city")

    expect(writer.page.get_by_label("Name of the slot to_city")).to_have_value("to_city")
    expect(writer.page.get_by_label("Reply", exact=True)).to_have_value("Off to {to_city}.")
    expect(utterance.locator("mark[data-slot=to_city]")).to_have_text("Goa")
    intent = writer.exported_intent()
    assert intent.utterances[0].spans == (Span(7, 10, "to_city"),)
    assert ([slot.name for slot in intent.slots], intent.replies[0].text) == (
        ["to_city"],
        "Off to {to_city}.",
    )


def test_the_second_of_two_tabs_sees_both_texts(writer):
    first = writer.add_utterance("hello")
    other = writer.page.context.new_page()
    other.goto(writer.page.url)
    second = other.get_by_role("textbox", name="Utterance")
    with writer.page.expect_response("**/save"):
        first.fill("hello there")
        first.press("Enter")

    second.fill("hello bot")
    second.press("Enter")

    expect(other.get_by_role("alert")).to_contain_text("hello there")
    expect(second).to_have_text("hello bot")
    writer.page.reload()
    expect(first).to_have_text("hello there")

    with other.expect_response("**/save"):
        other.get_by_role("button", name="Keep mine").click()
    writer.page.reload()
    expect(first).to_have_text("hello bot")


def test_a_lost_connection_says_so_and_keeps_the_text(writer):
    writer.page.context.set_offline(True)
    writer.enter("Description", "Book a seat")
    writer.enter("New reply", "On my way.")
    expect(writer.page.get_by_role("alert")).to_contain_text(["cannot be reached"] * 2)
    expect(writer.page.get_by_label("New reply")).to_have_value("On my way.")

    writer.page.context.set_offline(False)
    writer.page.get_by_role("button", name="Try again").click()
    writer.page.get_by_label("New reply").press("Enter")

    expect(writer.page.get_by_role("alert")).to_have_count(0)
    intent = writer.exported_intent()
    assert (intent.description, intent.replies[0].text) == ("Book a seat", "On my way.")


def test_an_expired_sign_in_says_so_and_keeps_the_text(writer):
    writer.page.context.clear_cookies(name="studio_session")

    writer.enter("Description", "Book a seat")

    expect(writer.page.get_by_role("alert")).to_contain_text("signed out")
    expect(writer.page.get_by_label("Description")).to_have_value("Book a seat")


@pytest.mark.parametrize("label", ["New intent", "Name of the intent"])
def test_a_name_that_is_taken_is_refused_and_stays_in_its_box(writer, label):
    writer.add_intent("cancel_flight")

    writer.enter(label, "book_flight")

    expect(writer.page.get_by_role("alert")).to_contain_text("already has the name")
    expect(writer.page.get_by_label(label)).to_have_value("book_flight")


def test_a_field_is_saved_when_a_link_is_followed_and_back_returns_to_it(writer):
    writer.page.get_by_label("Exactly as written").check()
    writer.page.get_by_label("Description").fill("Book a seat")
    writer.open_tab("Settings")

    writer.page.go_back()

    expect(writer.page.get_by_label("Description")).to_have_value("Book a seat")
    expect(writer.page.get_by_label("Exactly as written")).to_be_checked()


def test_undo_brings_back_a_name_and_a_deleted_intent(writer):
    writer.add_utterance("fly me away")
    writer.enter("Name of the intent", "fly")
    writer.page.get_by_role("button", name="Undo").click()
    expect(writer.page.get_by_label("Name of the intent")).to_have_value("book_flight")

    writer.page.get_by_role("button", name="More for this intent").click()
    writer.page.get_by_role("button", name="Delete the intent").click()
    expect(writer.page.get_by_role("heading", name="Start with one thing")).to_be_visible()
    writer.page.keyboard.press("Control+z")

    writer.page.get_by_role("link", name="book_flight").first.click()
    expect(writer.utterances).to_have_text(["fly me away"])


def test_find_and_filter_narrow_their_lists_as_one_types(writer):
    writer.add_intent("cancel_flight")
    writer.add_utterance("call it off")
    writer.add_utterance("drop my seat")

    writer.page.get_by_label("Filter the things").press_sequentially("seat")
    writer.page.get_by_label("Find an intent").press_sequentially("canc")

    expect(writer.utterances).to_have_text(["drop my seat"])
    expect(writer.page.locator("#intent-list li .clip")).to_have_text(["cancel_flight"])


def test_going_from_intent_to_intent_carries_nothing_along(writer):
    writer.add_utterance("fly me away")
    writer.page.get_by_label("Select fly me away").check()
    writer.page.get_by_label("All 1 that match").check()
    writer.add_intent("cancel_flight")
    writer.add_utterance("call it off")

    for name, said in [("book_flight", "fly me away"), ("cancel_flight", "call it off")] * 2:
        writer.page.locator("#intent-list").get_by_role("link", name=name).click()
        expect(writer.utterances).to_have_text([said])
        expect(writer.page.get_by_label("All 1 that match")).not_to_be_checked()
        writer.page.get_by_label("Select all shown").check()
        writer.page.get_by_label("All 1 that match").check()


def test_the_keys_for_next_and_previous_turn_the_pages_of_a_long_list(author):
    page = author.page
    rows = "text,intent\n" + "".join(f"about number {n},topic_{n:03}\n" for n in range(102))
    page.goto("/new-domain/")
    page.locator("[type=file]").first.set_input_files(
        {"name": "many.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    )
    page.get_by_role("button", name="Only import").click()
    expect(page.get_by_role("button", name="Undo the import")).to_be_visible()
    author.open_tab("Intents")
    page.locator("#intent-list").get_by_role("link", name="topic_099").click()
    name = page.get_by_label("Name of the intent")
    expect(name).to_have_value("topic_099")

    for key, opened in (("j", "topic_100"), ("k", "topic_099"), ("k", "topic_098")):
        page.keyboard.press(key)
        expect(name).to_have_value(opened)
