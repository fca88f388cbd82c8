from playwright.sync_api import expect

from tests.browser.author import Author

PEOPLE = "/domains/customer-support/settings/people/"


def take_secret(page):
    page.get_by_role("dialog").get_by_role("button", name="Copy").click()
    secret = page.get_by_label("Secret").input_value()
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_label("Secret")).to_have_count(0)
    assert (page.evaluate("navigator.clipboard.readText()"), secret in page.content()) == (secret, False)
    return secret


def choose_password(person, password):
    person.page.get_by_label("password of 8 characters").fill(password)
    person.enter("The same again", password)


def test_a_colleague_is_invited_gets_a_new_password_and_takes_over(author, chromium):
    page = author.page
    page.goto(PEOPLE)
    page.get_by_role("button", name="Make invitation link").click()
    with chromium.new_context() as browser:
        colleague = Author(browser.new_page())
        colleague.page.goto(take_secret(page))
        assert colleague.faults() == []
        colleague.page.get_by_label("Choose a name").fill("colleague")
        choose_password(colleague, "a first long password")
        expect(colleague.page.get_by_label("New intent")).to_be_visible()

        page.reload()
        page.get_by_label("Role of colleague").select_option("Viewer")
        expect(page.locator("#toasts")).to_contain_text("colleague is now a viewer")
        assert author.faults() == []
        page.get_by_label("More for colleague").click()
        page.get_by_role("button", name="Make a password reset link").click()
        colleague.page.goto(take_secret(page))
        choose_password(colleague, "a second long password")
        expect(colleague.page.get_by_role("link", name="Customer support")).to_be_visible()

        page.get_by_label("More for colleague").click()
        page.get_by_role("button", name="Hand over ownership").click()
        page.get_by_role("button", name="Hand over", exact=True).click()
        expect(page.get_by_text("To bring someone in, ask an owner.")).to_be_visible()
        colleague.page.goto(page.url)
        expect(colleague.page.get_by_label("Role of admin").locator(":checked")).to_have_text("Editor")


def test_a_token_is_made_used_and_revoked(author):
    page = author.page
    page.goto("/account/")
    page.get_by_label("What it may do").select_option("All that I can")
    page.set_viewport_size({"width": 390, "height": 850})
    author.enter("Name", "Nightly import")
    expect(page.get_by_role("button", name="Done")).to_be_in_viewport(ratio=1)
    headers = {"Authorization": f"Bearer {take_secret(page)}"}
    assert page.request.get("/api/v1/domains", headers=headers).json()[0]["slug"] == "customer-support"
    assert author.faults() == []

    page.get_by_label("Revoke Nightly import").click()

    expect(page.locator("#tokens")).to_have_count(0)
    assert page.request.get("/api/v1/domains", headers=headers).status == 401
