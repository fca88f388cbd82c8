"""Bringing a bot in, as a newcomer does."""

from pathlib import Path

from playwright.sync_api import expect

AGENT = Path(__file__).parents[1] / "engine/formats/samples/dialogflow"


def drop(page, path):
    """As the desktop does it, which alone lets a page look into a folder."""
    box = page.locator("file-drop").bounding_box()
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        session.send(
            "Input.dispatchDragEvent", {"type": step, "x": box["x"] + 20, "y": box["y"] + 20, "data": data}
        )


def test_a_dropped_folder_is_previewed_imported_and_leaves_a_to_do(author):
    page = author.page
    page.goto("/new-domain/")
    page.locator("file-drop").scroll_into_view_if_needed()

    drop(page, AGENT)

    expect(page.get_by_text("Read as Dialogflow ES.")).to_be_visible()
    expect(page.get_by_text("dialogflow/intents/volar_usersays_")).to_be_visible()
    faults = author.faults()
    page.get_by_role("button", name="Only import").click()
    expect(page.get_by_role("button", name="Undo the import")).to_be_visible()
    faults += author.faults()
    page.get_by_role("link", name="to do by hand").click()
    expect(page.get_by_role("link", name="volar", exact=True)).to_be_visible()
    assert faults + author.faults() == []


def test_a_doubtful_table_waits_for_its_columns(author, tmp_path):
    (folder := tmp_path / "help desk").mkdir()
    (folder / "faq.csv").write_text(
        "We open at nine.,opening hours please,Ann\nIt takes a week.,delivery time,Bo\n"
    )
    page = author.page
    page.goto("/new-domain/")

    page.get_by_label("Choose a folder").set_input_files(folder)

    expect(page.get_by_text("it is not clear which column is which")).to_be_visible()
    assert author.faults() == []
    page.get_by_label("Column 1").select_option("reply")
    expect(page.get_by_text("Choose one as the text")).to_be_visible()
    page.get_by_label("Column 2").select_option("text")
    expect(page.locator(".samples li").first).to_contain_text("opening_hours_please")
