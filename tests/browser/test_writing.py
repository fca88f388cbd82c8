import re

from playwright.sync_api import expect

from engine.corpus import Span

NEW = "New thing that people say"


def hints(writer):
    return writer.page.locator("typing-hints")


def press(writer, *keys):
    for key in keys:
        writer.page.keyboard.press(key)


def test_known_values_are_suggested_and_one_key_drops_one(writer):
    writer.add_utterance("from [Pune](origin) to [Goa](destination)")

    writer.page.keyboard.type("from Goa to Pune")
    expect(hints(writer).locator("mark")).to_have_text(["Goa", "Pune"])
    press(writer, "Escape", "Enter")

    expect(writer.utterances).to_have_count(2)
    assert writer.exported_intent().utterances[1].spans == (Span(5, 8, "origin"),)


def test_a_pattern_is_previewed_and_expands_unless_escape_says_otherwise(writer):
    writer.page.keyboard.type("(book|get) a [cheap] seat")
    expect(hints(writer)).to_contain_text("get a cheap seat")
    press(writer, "Enter")
    expect(writer.utterances).to_have_count(4)

    writer.page.keyboard.type("Get a seat!")
    expect(hints(writer)).to_contain_text("Already here")
    writer.page.get_by_label(NEW).fill("(yes|no)")
    expect(hints(writer)).to_contain_text("Not a pattern")
    press(writer, "Escape", "Enter")

    expect(writer.utterances.first).to_have_text("(yes|no)")


def test_an_intent_is_written_without_the_mouse(writer):
    writer.page.keyboard.type("oops\nfly to Goa\n")
    expect(writer.utterances).to_have_count(2)
    press(writer, "ArrowDown", "Control+Enter")
    writer.page.keyboard.type("city\n")
    expect(writer.utterances.locator("mark")).to_have_text("Goa")
    press(writer, "Alt+t")
    expect(writer.page.locator(".entries .badge")).to_have_text("Test-only")
    press(writer, "ArrowDown", *["Backspace"] * 5)
    expect(writer.utterances).to_have_count(1)

    press(writer, "r")
    writer.page.keyboard.type("Off to {c")
    press(writer, "Tab", ".", "Enter")

    expect(writer.page.get_by_label("Reply", exact=True)).to_have_value("Off to {city}.")
    press(writer, "Escape", "n")
    expect(writer.page.get_by_label("New intent")).to_be_focused()


def test_the_enter_that_picks_a_word_in_an_input_method_adds_nothing(writer):
    keyboard = writer.page.context.new_cdp_session(writer.page)
    keyboard.send("Input.imeSetComposition", {"text": "とうきょう", "selectionStart": 5, "selectionEnd": 5})
    keyboard.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    keyboard.send("Input.insertText", {"text": "東京"})

    writer.page.keyboard.type("へ\n")

    expect(writer.utterances).to_have_text(["東京へ"])


def test_right_to_left_text_is_shown_and_tagged_in_its_own_order(writer):
    utterance = writer.add_utterance("أريد السفر إلى دبي")
    expect(utterance).to_have_css("direction", "rtl")

    press(writer, "ArrowDown", "Control+Enter")
    writer.page.keyboard.type("city\n")

    expect(utterance.locator("mark")).to_have_text("دبي")
    assert writer.exported_intent().utterances[0].spans == (Span(15, 18, "city"),)


def test_the_rarer_settings_are_disclosed_and_saved(writer):
    page = writer.page
    writer.add_utterance("to [Goa](city)")
    writer.add_reply("Off to {city}.")
    page.get_by_label("Options for city").click()
    page.get_by_label("Remember it").check()
    for words in ("Goa, please", "Pune"):
        writer.enter("Add to: Buttons under its question", words)
    page.get_by_label("Remove Goa, please").click()
    page.get_by_text("Advanced").click()
    page.get_by_label("Action", exact=True).select_option("list_files")
    page.get_by_label("Ask first").check()
    writer.enter("Add to: Only after", "book_flight")
    page.get_by_label("Options for Off to").click()
    writer.enter("When city is", "Goa")
    writer.enter("Sample city", "Agra")
    page.get_by_label("When the action").select_option("failure")
    page.get_by_label("Reply", exact=True).focus()
    expect(hints(writer)).to_contain_text("Off to Agra.")
    expect(page.get_by_label("Dialogue act")).to_be_visible()

    intent = writer.exported_intent()
    (slot,), (reply,) = intent.slots, intent.replies
    assert (slot.remember, slot.buttons) == (True, ("Pune",))
    assert (reply.conditions, reply.outcome) == ((("city", "Goa"),), "failure")
    assert (intent.action, intent.confirm, intent.only_after) == ("list_files", True, ("book_flight",))


def test_the_jump_box_reaches_out_of_scope_examples_and_an_intent(writer):
    press(writer, "Control+k")
    writer.page.keyboard.type("out of\n")
    expect(writer.page.get_by_role("heading", name="Out of scope")).to_be_visible()
    example = writer.add_utterance("what is the weather")
    example.fill("how is the weather")
    press(writer, "Enter", "Control+k")
    writer.page.keyboard.type("book\n")
    expect(writer.page.get_by_label("Name of the intent")).to_have_value("book_flight")

    press(writer, "j")

    expect(writer.utterances).to_have_text(["how is the weather"])


def test_an_edit_to_a_row_that_someone_deleted_is_kept_on_screen(writer):
    utterance = writer.add_utterance("hello")
    other = writer.page.context.new_page()
    other.goto(writer.page.url)
    other.get_by_label("Delete hello").click()
    expect(other.get_by_role("textbox", name="Utterance")).to_have_count(0)

    utterance.fill("hello, dear bot")
    writer.add_reply("Hi.")

    expect(writer.page.locator("#toasts")).to_contain_text("hello, dear bot")


def test_panels_and_dialogs_pass_axe_and_fit(writer):
    page = writer.page
    writer.add_utterance("fly to [Goa](city)")
    writer.add_reply("Off to {city}.")
    for row in ("fly to Goa", "city", "Off to"):
        page.get_by_label(f"Options for {row}").click()
        expect(page.get_by_label(f"Options for {row}")).to_have_attribute("aria-expanded", "true")
    writer.enter("Add to: Buttons under it", "Thanks")
    expect(page.get_by_label("Remove Thanks")).to_be_visible()
    assert writer.faults() == []
    page.get_by_label(NEW).fill("Fly to Goa")
    expect(hints(writer)).to_contain_text(re.compile("Already here.*Will be tagged", re.DOTALL))
    assert writer.faults() == []
    press(writer, "Control+k")
    expect(page.get_by_role("option", name="book_flight").first).to_be_visible()
    assert writer.faults() == []
    press(writer, "Escape")
    page.get_by_label("Account").press("?")
    expect(page.get_by_role("dialog", name="Keyboard shortcuts")).to_be_visible()
    assert writer.faults() == []
    press(writer, "Escape")
    writer.utterances.locator("mark").click()
    expect(page.get_by_role("dialog", name="Tag the selected words")).to_be_visible()
    assert writer.faults() == []
