from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.engine.documents.files import archive
from tests.website import serve

FAQ = """<h1>Help</h1><h2>How long do refunds take?</h2><p>Refunds take 14 days.</p>
<h2>Do dogs fly?</h2><p>Small dogs fly fre.</p>"""


def require_accessible(page):
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []


def test_a_dropped_zip_gives_an_account_and_answers_in_the_search_box(author):
    page = author.page
    author.create_domain("Zipped")
    author.open_tab("Documents")
    parts = {
        "refunds/eu.md": "Refunds take 9 days.",
        "fees/bags.csv": "Bag;Fee\nSmall;9 euros",
        "logo.png": "x",
    }

    page.locator("[type=file]").set_input_files(
        {"name": "all.zip", "mimeType": "application/zip", "buffer": archive(parts)}
    )

    account = page.get_by_role("region", name="What was added")
    expect(account).to_contain_text("Added 2 documents.")
    expect(account.get_by_role("listitem")).to_contain_text("logo.png")
    author.enter("Ask the documents", "fee for a small bag")
    expect(page.locator(".chosen .words")).to_have_text("Bag: Small; Fee: 9 euros")
    require_accessible(page)
    account.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", name="No documents yet")).to_be_visible()


def test_a_crawled_faq_becomes_intents_and_its_change_finds_the_old_reply(author):
    page = author.page
    author.create_domain("Crawled")
    author.open_tab("Documents")
    with serve() as site:
        site.pages |= {"/": "<p>Welcome aboard.</p><nav><a href=faq>FAQ</a></nav>", "/faq": FAQ}
        page.get_by_role("link", name="Web page").click()
        page.get_by_label("All pages under it").check()
        require_accessible(page)
        author.enter("Address of the page", site.url)
        expect(page.get_by_text("Added 2 documents.")).to_be_visible()
        page.get_by_role("link", name="Help", exact=True).click()
        page.get_by_role("link", name="Edit the text").click()
        text = page.get_by_label("Text", exact=True)
        text.fill(text.input_value().replace("fre.", "free."))
        address = page.url.split("?")[0]
        page.get_by_role("link", name="Done").click()
        page.get_by_role("button", name="Make draft intents").click()
        expect(page.get_by_role("link", name="how_long_do_refunds_take").first).to_be_visible()

        site.pages["/faq"] = FAQ.replace("14", "5")
        page.goto(address)
        page.get_by_role("button", name="Fetch again").click()

        expect(page.get_by_role("region", name="Replies that still quote")).to_contain_text(
            "Refunds take 14 days."
        )
    expect(page.locator("#differences ins")).to_have_text("5")
    expect(page.locator("article")).to_contain_text("Small dogs fly free.")
    require_accessible(page)
    author.open_tab("Checks")
    expect(page.get_by_text("still quotes 14")).to_be_visible()
