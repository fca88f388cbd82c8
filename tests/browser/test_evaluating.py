"""Finding what holds a bot back, and mending it."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from engine.formats import nlg_intents
from tests import cafe
from tests.browser.author import TRAINING_MILLISECONDS


def test_evaluate_set_the_threshold_and_move_a_mislabelled_utterance(author, tmp_path):
    page = author.page
    silent = replace(cafe.CORPUS, intents=tuple(replace(one, replies=()) for one in cafe.CORPUS.intents))
    (folder := tmp_path / "cafe").mkdir()
    (folder / "cafe.json").write_bytes(nlg_intents.write(silent))
    page.goto("/new-domain/")
    page.get_by_label("Choose a folder").set_input_files(folder)
    page.get_by_role("button", name="Only import").click()
    expect(page.get_by_role("button", name="Undo the import")).to_be_visible()

    author.open_tab("Models")
    page.get_by_role("link", name="Evaluation", exact=True).click()
    page.get_by_role("button", name="Evaluate").click()
    expect(page.get_by_role("heading", name="Weakest intents")).to_be_visible(timeout=TRAINING_MILLISECONDS)
    faults = author.faults()

    slider, declined = page.get_by_role("slider"), page.locator("[data-shows=declined]")
    slider.fill("0")
    expect(declined).to_have_text("0.0% 0")
    slider.fill("99")
    expect(declined).to_have_text(re.compile("^[1-9]"))
    page.get_by_role("button", name="Use 99% from now on").click()
    expect(page.get_by_text("The bot is set to 99%.")).to_be_visible()

    page.get_by_title("of hours taken for refund").click()
    expect(page.locator("#side-forth .doubted").first).to_have_text(cafe.MISLABELLED)
    faults += author.faults()

    page.get_by_role("link", name="Insights").click()
    suspect = page.locator(".doubts li").filter(has_text=cafe.MISLABELLED)
    expect(page.get_by_role("navigation", name="Kinds of insight")).to_be_visible()
    faults += author.faults()
    suspect.get_by_role("button", name="Move to refund").click()
    expect(suspect).to_have_count(0)
    expect(page.locator(".unseen-changes")).to_be_visible()

    page.get_by_role("link", name="Evaluation", exact=True).click()
    page.get_by_role("button", name="Evaluate again").click()
    progress = page.get_by_role("region", name="Did it get better?")
    # Moving an utterance changes the test, and so is no gain by itself.
    all_intents = progress.get_by_role("row", name="All intents")
    expect(all_intents).to_contain_text(re.compile("chance|No change"), timeout=TRAINING_MILLISECONDS)
    expect(progress.get_by_role("link", name="refund")).to_be_visible()
    assert faults + author.faults() == []
