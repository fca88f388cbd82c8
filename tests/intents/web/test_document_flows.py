"""Documents from the studio's own addresses, through the worker, to the chat's answer."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from engine import documents
from intents.models import Job, Reply, Source
from intents.selectors import source_findings
from intents.services import chat, indexes, jobs, recovery, sources
from intents.worker.runner import run
from tests.engine.documents import files
from tests.website import serve


class Desk:
    def __init__(self, client, cast, run_jobs):
        self.client, self.cast, self.run_jobs = client, cast, run_jobs
        self.conversation = chat.start(cast.domain, by=cast.editor)

    def post(self, name, argument="travel", **values):
        answer = self.client.post(reverse(name, args=[argument]), values).json()
        self.run_jobs()
        return answer

    def upload(self, files):
        self.post("add-source-files", file=[SimpleUploadedFile(*file) for file in files.items()])
        return Job.objects.filter(arguments__has_key="gather").first().result

    def correct(self, text):
        return self.post(
            "save-source", self.source.pk, field="markdown", value=text, was=self.source.markdown
        )

    def ask(self, text="how long do refunds take"):
        return chat.say(self.conversation, text=text, version=None).answer

    def page(self, **query):
        return self.client.get(reverse("sources", args=["travel"]), query).text

    def source_page(self):
        return self.client.get(reverse("source", args=["travel", self.source.pk])).text

    @property
    def source(self):
        return Source.objects.last()

    @property
    def findings(self):
        return [finding.check for finding in source_findings.of(self.cast.domain)]


@pytest.fixture
def desk(editor, cast, run_jobs):
    return Desk(editor, cast, run_jobs)


@pytest.fixture
def site(settings):
    settings.FETCH_ALLOWED_HOSTS = ["127.0.0.1"]
    with serve() as site:
        site.pages["/refunds"] = "<h1>Policy</h1><p>Refunds take 14 days.</p><p>We opn at nine.</p>"
        yield site


def test_a_pdf_that_is_only_a_picture_says_so_and_is_never_ready(desk):
    picture = "q 200 0 0 50 72 700 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 00> EI Q"

    account = desk.upload({"scan.pdf": files.pdf([picture])})

    assert (desk.source.state, account["added"], account["failed"][0][0]) == ("failed", [], "scan.pdf")
    assert "no text" in desk.source.error.lower()
    assert "version" in desk.source.error
    assert desk.source.error in desk.page()
    assert "badge ready" not in desk.page()
    assert desk.findings == ["failing-source"]


def test_one_open_chat_follows_a_replaced_and_then_deleted_file(desk):
    desk.upload({"hours.txt": b"We open at nine.", "policy.txt": b"Refunds take 14 days."})
    assert (desk.ask()["reply"], desk.ask()["passages"][0]["title"]) == ("Refunds take 14 days.", "Policy")

    account = desk.upload({"hours.txt": b"We open at nine.", "policy.txt": b"Refunds take 5 days."})
    assert (account["unchanged"], account["replaced"]) == (["hours.txt"], ["policy.txt"])
    assert (desk.ask()["reply"], desk.ask()["passages"][0]["title"]) == ("Refunds take 5 days.", "Policy")

    desk.post("delete-source", desk.source.pk)
    assert desk.ask()["kind"] == "fallback"


def test_a_pdfs_ligatures_do_not_break_its_words(desk):
    desk.upload({"fees.pdf": files.pdf([files.line("Certiﬁed ofﬁce copies cost $9.", 700)])})

    assert desk.ask("certified office copies")["reply"] == "Certified office copies cost $9."


def test_a_zip_becomes_collections_with_an_account_and_one_undo(desk):
    parts = {
        "refunds/eu.md": "Refunds take 9 days.",
        "pets/dogs.txt": "Dogs fly.",
        "pets/dog.png": "x",
        "x/0.txt": "",
    }

    account = desk.upload({"all.zip": files.archive(parts), "torn.zip": b"PK\x03\x04", "empty.txt": b""})

    assert account["added"] == ["refunds/eu.md", "pets/dogs.txt"]
    assert [name for name, _ in account["skipped"] + account["failed"]] == [
        "empty.txt",
        "pets/dog.png",
        "torn.zip",
        "x/0.txt",
    ]
    assert list(Source.objects.values_list("collection", flat=True)) == ["refunds", "pets", "x"]
    assert "torn.zip is a damaged or incomplete zip" in desk.page()
    desk.post("undo", Job.objects.exclude(change=None).get().change_id)
    assert Source.objects.count() == 0


def test_every_done_job_is_answerable_and_many_share_one_index(desk, cast, monkeypatch):
    builds, build = [], indexes._build
    monkeypatch.setattr(indexes, "_build", lambda *given: builds.append(1) or build(*given))
    first, *_, last = [
        sources.add_text(cast.domain, text=text, by=cast.editor)
        for text in ("Refunds take 14 days.", "Dogs fly free.", "We open at nine.", "Gone soon.")
    ]
    torn = sources.add_file(cast.domain, file=SimpleUploadedFile("a.pdf", b"%PDF-1.4 torn"), by=cast.editor)
    sources.delete(last.source, by=cast.editor)

    run(first.pk)
    assert (Job.objects.get(pk=first.pk).state, desk.ask()["reply"]) == ("done", "Refunds take 14 days.")
    desk.run_jobs()
    assert (len(builds), Job.objects.get(state="failed"), desk.ask("do dogs fly")["reply"]) == (
        1,
        torn,
        "Dogs fly free.",
    )


def test_a_file_that_kills_the_worker_fails_alone(desk, monkeypatch):
    read = documents.read

    def deadly(data, **options):
        if options["filename"] == "huge.txt":
            raise SystemExit
        return read(data, **options)

    monkeypatch.setattr(documents, "read", deadly)
    uploads = [
        SimpleUploadedFile("huge.txt", b"x"),
        SimpleUploadedFile("policy.txt", b"Refunds take 14 days."),
    ]
    desk.client.post(reverse("add-source-files", args=["travel"]), {"file": uploads})
    for _ in range(jobs.MAX_ATTEMPTS):
        with pytest.raises(SystemExit):
            desk.run_jobs()
        recovery.retry_or_fail(jobs.Attempt(Job.objects.get(state="running")))
    desk.run_jobs()

    assert list(Source.objects.values_list("state", flat=True)) == ["failed", "ready"]
    assert desk.ask()["reply"] == "Refunds take 14 days."


def test_a_site_is_added_once_however_often_it_is_crawled(desk, site):
    site.pages["/"] = "<p>Welcome aboard.</p><nav><a href=refunds>a</a><a href=gone>b</a></nav>"
    desk.post("add-source-url", url=site.url, whole_site="on", refresh_hours="24")
    assert (desk.ask()["passages"][0]["url"], desk.source.refresh_hours) == (f"{site.url}/refunds", 24)
    assert f"{site.url}/gone" in desk.page()

    site.pages["/refunds"] = "<p>Refunds take 5 days.</p>"
    desk.post("add-source-url", url=site.url, whole_site="on")
    desk.post("add-source-url", url=f"{site.url}/refunds")

    assert (Source.objects.count(), desk.ask()["reply"]) == (2, "Refunds take 5 days.")


@pytest.mark.parametrize("path", ["/sitemap.xml", "/all.zip", "/fees.csv"])
def test_an_address_may_be_a_sitemap_a_zip_or_a_table(desk, site, path):
    site.pages["/sitemap.xml"] = f"<urlset><url><loc>{site.url}/refunds</loc></url></urlset>".encode()
    site.pages["/all.zip"] = files.archive({"a.txt": "Refunds take 14 days."})
    site.pages["/fees.csv"] = b"Question,Answer\nHow long do refunds take?,Refunds take 14 days."

    desk.post("add-source-url", url=site.url + path)

    assert desk.ask()["reply"] == "Refunds take 14 days."


def test_a_failed_refresh_keeps_the_last_good_text_and_says_so(desk, site):
    desk.post("add-source-url", url=f"{site.url}/refunds")
    good, site.pages["/refunds"] = site.pages["/refunds"], 503

    desk.post("refresh-source", desk.source.pk)

    assert (desk.ask()["reply"], desk.findings) == ("Refunds take 14 days.", ["failing-source"])
    assert "(HTTP 503). The last good text keeps answering." in desk.page()
    assert b"".join(desk.client.get(reverse("source-original", args=[desk.source.pk]))) == good.encode()
    site.pages["/refunds"] = good
    desk.post("refresh-pages")
    assert (desk.source.state, desk.source.previous, desk.findings) == ("ready", "", [])


def test_the_sweep_fetches_a_page_when_it_is_due(desk, site):
    desk.post("add-source-url", url=f"{site.url}/refunds", refresh_hours="24")
    site.pages["/refunds"] = "<p>Refunds take 5 days.</p>"

    for hours, reply in ((23, "Refunds take 14 days."), (25, "Refunds take 5 days.")):
        Source.objects.update(tried_at=timezone.now() - timedelta(hours=hours))
        sources.refresh_due()
        sources.refresh_due()
        desk.run_jobs()
        assert desk.ask()["reply"] == reply

    assert (len(site.seen), Job.objects.filter(kind="index").count()) == (2, 2)


def test_a_reply_with_the_old_figure_is_listed_until_it_is_mended(desk, site, cast):
    reply = Reply.objects.create(intent=cast.intent, text="Your refund comes in 14 days.")
    desk.post("add-source-url", url=f"{site.url}/refunds")

    for days in (5, 7):
        site.pages["/refunds"] = f"<p>Refunds take {days} days.</p>"
        desk.post("refresh-source", desk.source.pk)

    assert "<del>5</del>" in desk.source_page()
    assert "<ins>7</ins>" in desk.source_page()
    assert reply.text in desk.source_page()
    (finding,) = source_findings.of(cast.domain)
    assert (finding.intent, finding.about) == ("book_flight", reply.text)
    assert "Refunds take 7 days." in finding.message
    Reply.objects.update(text="Your refund comes in 7 days.")
    assert desk.findings == []


def test_a_correction_outlives_a_refresh_or_is_shown_as_set_aside(desk, site):
    desk.post("add-source-url", url=f"{site.url}/refunds")
    desk.correct(desk.source.markdown.replace("opn", "open"))

    site.pages["/refunds"] = site.pages["/refunds"].replace("14", "5")
    desk.post("refresh-source", desk.source.pk)
    assert desk.source.markdown == "# Policy\n\nRefunds take 5 days.\n\nWe open at nine.\n"

    site.pages["/refunds"] = site.pages["/refunds"].replace("nine", "ten")
    desk.post("refresh-source", desk.source.pk)
    assert (desk.source.markdown.split("\n")[-2], desk.source.set_aside) == (
        "We opn at ten.",
        ["We open at nine."],
    )
    assert desk.findings == ["correction-set-aside"]
    desk.post("drop-set-aside", desk.source.pk)
    assert desk.findings == []


def test_a_correction_keeps_the_original_and_can_be_removed(desk):
    desk.upload({"policy.txt": b"Refunds take 14 days."})
    first = desk.correct("Refunds take 5 days.")
    desk.correct("Refunds take 6 days.")

    assert "changed since" in desk.client.post(first["undo"]).json()["error"]
    assert (
        b"".join(desk.client.get(reverse("source-original", args=[desk.source.pk])))
        == b"Refunds take 14 days."
    )
    desk.post("uncorrect-source", desk.source.pk)
    assert (desk.ask()["reply"], desk.source.uncorrected) == ("Refunds take 14 days.", None)


def test_the_search_box_answers_and_declines_as_the_bot_does(desk):
    desk.post("add-source-text", text="Refunds take 14 days. <b>Dogs</b> fly free.")

    assert (
        "Refunds take 14 days."
        in desk.page(q="how long do refunds take").split("the bot would answer</p>")[1]
    )
    assert "would not answer" in desk.page(q="what is the weather on Mars")


def test_an_faq_becomes_intents_once_and_in_one_undoable_step(desk, cast):
    faq = "<details><summary>Book flight?</summary>Type {city}.</details><h2>What's free?</h2><p>One bag.</p>"
    desk.upload({"faq.html": faq.encode()})
    assert "It answers 2 questions" in desk.source_page()

    made = desk.post("draft-intents", desk.source.pk)

    assert list(
        cast.domain.intents.filter(exact=True).values_list("name", "utterances__text", "replies__text")
    ) == [
        ("book_flight_2", "Book flight?", "Type {{city}}."),
        ("whats_free", "What's free?", "One bag."),
    ]
    assert desk.post("draft-intents", desk.source.pk)["message"].startswith("Made no new intents.")
    desk.client.post(made["undo"])
    assert cast.domain.intents.count() == 1


def test_a_document_is_not_called_ready_or_silent_while_it_is_being_indexed(desk, monkeypatch):
    pages = []
    monkeypatch.setattr(
        indexes, "rebuild", lambda domain: pages.append(desk.page(q="how long do refunds take"))
    )

    desk.upload({"refunds.md": b"Refunds take 14 days."})

    assert ("badge ready" in pages[0], "would not answer" in pages[0]) == (False, False)
    assert "still being indexed" in pages[0]


def test_a_pdfs_text_is_shown_with_its_page_numbers(desk):
    desk.upload({"fees.pdf": files.pdf([files.line("Bags are free.", 500)], [files.line("Dogs pay.", 500)])})

    assert '<p class="page">Page 2</p><p dir="auto">Dogs pay.</p>' in desk.source_page()
