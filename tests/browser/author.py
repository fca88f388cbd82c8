"""What a person does in the studio, by the words that they see."""

import re
from pathlib import Path

from playwright.sync_api import expect

from engine import formats
from tests.browser import looks

TRAINING_MILLISECONDS = 600_000

# Where a stretch, given in UTF-16 units, starts and ends on the screen.
_EDGES = """(box, [start, end]) => {
  const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT), range = new Range();
  for (let seen = 0; texts.nextNode(); seen += texts.currentNode.length) {
    const node = texts.currentNode;
    if (start >= seen && start < seen + node.length) range.setStart(node, start - seen);
    if (end > seen && end <= seen + node.length) range.setEnd(node, end - seen);
  }
  const { left, right, top, height } = range.getBoundingClientRect();
  return [left + 1, right - 1, top + height / 2];
}"""


class Author:
    def __init__(self, page):
        self.page = page

    def faults(self):
        return looks.faults(self.page)

    def open_tab(self, name):
        self.page.get_by_role("navigation", name="Domain").get_by_role("link", name=name).click()
        expect(self.page.locator(".top [aria-current=page]")).to_contain_text(name)

    def enter(self, label, text):
        box = self.page.get_by_label(label, exact=True)
        box.fill(text)
        box.press("Enter")

    def paste(self, label, text):
        self.page.get_by_label(label, exact=True).focus()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+v")

    def create_domain(self, name):
        self.page.goto("/new-domain/")
        self.enter("Name", name)
        expect(self.page.get_by_label("New intent")).to_be_focused()

    def add_intent(self, name):
        self.enter("New intent", name)
        expect(self.page.get_by_label("Name of the intent")).to_have_value(name)
        expect(self.page.get_by_label("New thing that people say")).to_be_focused()

    def add_utterance(self, text):
        count = self.utterances.count()
        self.enter("New thing that people say", text)
        expect(self.utterances).to_have_count(count + 1)
        return self.utterances.first

    def add_reply(self, text):
        self.enter("New reply", text)
        expect(self.page.get_by_label("Reply", exact=True).first).to_have_value(text)

    @property
    def utterances(self):
        return self.page.get_by_role("textbox", name="Utterance")

    def select(self, utterance, before, words):
        """Drags the mouse over `words`, which follow the text `before`."""
        start, end = (len(text.encode("utf-16-le")) // 2 for text in (before, before + words))
        left, right, middle = utterance.evaluate(_EDGES, [start, end])
        self.page.mouse.move(left, middle)
        self.page.mouse.down()
        self.page.mouse.move(right, middle, steps=3)
        self.page.mouse.up()

    def tag(self, utterance, before, words, slot):
        self.select(utterance, before, words)
        self.enter("Slot name", slot)
        expect(utterance.locator(f"mark[data-slot={slot}]")).to_have_text(words)

    def wait_for_training(self):
        """Returns the name of the newest version, such as "v2"."""
        status = self.page.locator("#training")
        expect(status).to_contain_text(re.compile("up to date|failed"), timeout=TRAINING_MILLISECONDS)
        expect(status).to_contain_text("up to date")
        return status.text_content().split()[0]

    def say(self, text):
        """Returns the turn, once the bot has answered."""
        answered = self.page.locator(".turn:not(.waiting)")
        count = answered.count()
        self.enter("Message", text)
        expect(answered).to_have_count(count + 1)
        return answered.nth(count)

    def download_export(self):
        self.open_tab("Import & export")
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name="Download nlg_intents.json").click()
        assert download.value.suggested_filename == "nlg_intents.json"
        return Path(download.value.path())

    def exported_intent(self):
        (intent,) = formats.read(self.download_export().read_bytes(), filename="export.json")[0].intents
        return intent
