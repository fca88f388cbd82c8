from playwright.sync_api import expect

from tests import website
from tests.browser.author import Author


def test_a_customer_chats_by_the_link_and_on_a_listed_site_only(author, chromium):
    page = author.page
    page.goto("/domains/customer-support/settings/share/")
    author.wait_for_training()
    with website.serve() as listed, website.serve() as other, chromium.new_context() as customers:
        page.get_by_label("Anyone with the link").check()
        page.get_by_label("Show the widget").check()
        author.enter("Add to: Sites", f"{listed.url}/contact")
        line = page.get_by_label("Paste this line").input_value()
        assert author.faults() == []

        customer = Author(customers.new_page())
        customer.page.goto(page.get_by_label("Share link").input_value())
        turn = customer.say("how many kilograms of baggage can I bring on an economy flight")
        expect(turn).to_contain_text("20 kilograms")
        turn.get_by_label("Good answer").click()
        expect(turn.get_by_label("Good answer")).to_have_attribute("aria-pressed", "true")
        assert customer.faults() == []

        listed.pages["/"] = other.pages["/"] = f"<!doctype html><title>Shop</title>{line}<h1>Shop</h1>"
        customer.page.goto(listed.url)
        customer.page.get_by_role("button", name="Chat").click()
        chat = Author(customer.page.frame_locator("iframe"))
        chat.say("book me a flight to Mumbai")
        expect(chat.say("Delhi").locator(".answered")).to_contain_text("Mumbai")
        customer.page.keyboard.press("Escape")
        expect(customer.page.locator("iframe")).to_be_hidden()

        customer.page.goto(other.url)
        with customer.page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            customer.page.get_by_role("button", name="Chat").click()
