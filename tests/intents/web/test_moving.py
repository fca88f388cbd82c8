"""Import and export as the pages do them."""

import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from python_calamine import CalamineWorkbook

from engine import corpus as c
from engine.formats.writers import WRITERS
from intents.models import Domain, Job, Utterance
from intents.selectors import corpus, todos
from intents.services import domains
from tests.engine.documents.files import archive

RASA = b"""
nlu:
- intent: order
  examples: |
    - a coffee please
stories:
- story: order and pay
  steps:
  - intent: order
  - action: action_charge_card
  - intent: order
  - action: action_brew
"""


class Mover:
    def __init__(self, client, run_jobs, domain):
        self.client, self.run_jobs, self.domain = client, run_jobs, domain

    def post(self, url, values=None):
        answer = self.client.post(url, values)
        assert answer.status_code == 200, answer.json()
        self.run_jobs()
        return answer.json()

    def job(self, answer):
        return Job.objects.get(pk=answer["location"].rstrip("/").rpartition("/")[2])

    def drop(self, files, url=None):
        uploads = [SimpleUploadedFile(name, data) for name, data in files.items()]
        return self.job(self.post(url or reverse("import", args=[self.domain.slug]), {"file": uploads}))

    def drop_folder(self, files):
        uploads = [SimpleUploadedFile(path.rpartition("/")[2], data) for path, data in files.items()]
        values = {"file": uploads, "paths": "\n".join(files)}
        return self.job(self.post(reverse("import", args=[self.domain.slug]), values))

    def documents(self):
        return list(self.domain.sources.values_list("filename", "collection", "markdown"))

    def accept(self, preview, query=""):
        return self.job(self.post(reverse("accept-preview", args=[preview.pk]) + query))

    def bring(self, files):
        job = self.accept(self.drop(files))
        assert (job.state, job.error) == ("done", "")
        self.domain.refresh_from_db()
        return job

    def choose(self, preview, table, field, value):
        self.post(
            f"{reverse('choose-column', args=[preview.pk])}?table={table}", {"field": field, "value": value}
        )
        preview.refresh_from_db()

    def page(self, job, **query):
        return self.client.get(reverse("job", args=[job.domain.slug, job.pk]), query)

    def export(self, **query):
        return self.client.get(reverse("export", args=[self.domain.slug]), query)

    def texts(self):
        return list(self.domain.utterances.values_list("intent__name", "text"))


@pytest.fixture
def mover(editor, run_jobs, cast):
    """In an empty domain."""
    return Mover(editor, run_jobs, domains.create(name="Shop", by=cast.editor))


@pytest.fixture
def traveller(editor, run_jobs, cast):
    return Mover(editor, run_jobs, cast.domain)


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content))
    return data.getvalue()


def stored_uploads(settings):
    return list(settings.MEDIA_ROOT.glob("domains/*/uploads/*"))


def test_yaml_words_that_look_like_other_types_stay_text(mover):
    yaml = b"nlu:\n- intent: no\n  examples:\n" + b"".join(
        b"  - text: %s\n" % word for word in (b"no", b"off", b"007", b"10:30")
    )

    mover.bring({"nlu.yml": yaml})

    assert mover.texts() == [("no", "no"), ("no", "off"), ("no", "007"), ("no", "10:30")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_spreadsheet_reads_the_same_however_it_was_saved(mover, encoding):
    table = 'text;intent\r\nun café à Orléans;order\r\n"tea; no milk";order\r\n'

    mover.bring({"orders.csv": table.encode(encoding)})

    assert mover.texts() == [("order", "un café à Orléans"), ("order", "tea; no milk")]


def test_a_spanish_agent_makes_an_empty_domain_spanish(mover):
    reply = {"type": 0, "lang": "es", "speech": "¡Buen viaje!"}
    said = [{"text": "vuelo a "}, {"text": "Málaga", "alias": "destino", "meta": "@sys.geo-city"}]
    agent = {
        "agent.json": {"language": "es"},
        "intents/volar.json": {"name": "volar", "responses": [{"messages": [reply]}]},
        "intents/volar_usersays_es.json": [{"data": said}],
    }

    job = mover.bring({"agent.zip": zipped(agent)})

    (intent,) = corpus.load(mover.domain).intents
    assert intent.utterances == (c.Utterance("vuelo a Málaga", (c.Span(8, 14, "destino"),)),)
    assert [reply.text for reply in intent.replies] == ["¡Buen viaje!"]
    assert mover.domain.language == "es"
    assert [count[:3] for count in mover.page(job).context["counts"]] == [
        ("Intents", 1, 1),
        ("Utterances", 1, 1),
        ("Replies", 1, 1),
    ]


def test_an_export_imported_twice_exports_the_same(cast, traveller, mover):
    text = "[urgent] fly to Goa (not Pune)"
    Utterance.objects.create(
        domain=cast.domain, intent=cast.intent, text=text, spans=[[16, 19, "destination"]]
    )
    first = traveller.export().content

    mover.bring({"nlg_intents.json": first})
    again = mover.bring({"nlg_intents.json": first})

    assert list(mover.domain.utterances.values_list("text", "spans")) == [(text, [[16, 19, "destination"]])]
    assert again.change is None
    assert mover.export().content == first.replace(b'"travel"', b'"shop"')


def test_a_preview_says_what_would_be_added_and_lost_and_changes_nothing(traveller, cast):
    preview = traveller.drop({"a.csv": b"text,intent\nhello,greet\n", "b.csv": b"text,intent\nbye,leave\n"})

    page = traveller.page(preview)
    assert page.context["counts"][:2] == [("Intents", 2, 2, 1), ("Utterances", 2, 2, 0)]
    assert 'Replacing removes <span dir="auto">book_flight' in page.text
    assert not cast.domain.changes.exists()

    traveller.accept(preview, "?mode=replace")
    assert traveller.texts() == [("greet", "hello"), ("leave", "bye")]
    assert cast.domain.intents.count() == 2


def test_a_second_click_on_import_starts_no_second_one(mover, settings, django_capture_on_commit_callbacks):
    preview = mover.drop({"a.csv": b"text,intent\nhello,greet\n"})

    with django_capture_on_commit_callbacks(execute=True):
        assert mover.accept(preview) == mover.accept(preview)
    assert stored_uploads(settings) == []


def test_columns_can_be_chosen_one_at_a_time(mover):
    preview = mover.drop({"t.csv": b"text,intent\ngreet,hello there\nleave,see you\n"})

    mover.choose(preview, "t.csv", "0", "intent")
    assert mover.client.post(reverse("accept-preview", args=[preview.pk])).status_code == 409
    assert mover.page(preview).text.count("<select") == 2
    mover.choose(preview, "t.csv", "1", "text")
    mover.accept(preview)

    assert mover.texts() == [("greet", "hello there"), ("leave", "see you")]


def test_a_dropped_file_makes_a_domain_that_goes_again_if_it_is_discarded(mover, settings):
    preview = mover.drop({"My_bot.json": b'{"intents": ['}, reverse("import-new"))
    assert (preview.domain.name, preview.state) == ("My bot", "failed")
    assert "My_bot.json" in mover.page(preview).context["job"].error

    mover.post(reverse("discard-preview", args=[preview.pk]))

    assert (Domain.objects.filter(name="My bot").exists(), stored_uploads(settings)) == (False, [])


def test_a_forgotten_preview_gives_up_its_files(mover, settings):
    old = mover.drop({"a.csv": b"text,intent\nhello,greet\n"})
    Job.objects.update(finished_at=timezone.now() - timedelta(days=2))

    mover.drop({"b.csv": b"text,intent\nbye,leave\n"})

    assert len(stored_uploads(settings)) == 1
    assert (
        "Drop the files again" in mover.client.post(reverse("accept-preview", args=[old.pk])).json()["error"]
    )


def test_a_long_receipt_can_be_searched_and_downloaded(mover):
    lines = [json.dumps({"text": "hello", "intent": "greet"}), *[json.dumps({"intent": "greet"})] * 60]

    job = mover.bring({"=1+1.jsonl": "\n".join(lines).encode()})

    page = mover.page(job).context
    ((reason, count),) = page["reasons"]
    assert (count, len(page["remarks"]), mover.texts()) == (60, 25, [("greet", "hello")])
    assert mover.page(job, find=reason).context["remarks"].paginator.count == 60
    assert len(mover.page(job, find="line 61").context["remarks"]) == 1
    book = CalamineWorkbook.from_filelike(
        io.BytesIO(mover.client.get(reverse("receipt", args=[job.pk])).getvalue())
    )
    skipped = [
        row[1]
        for row in book.get_sheet_by_index(0, load_merged_cells=False).to_python()
        if row[0] == "Skipped"
    ]
    assert skipped == [problem["where"] for problem in job.result["skipped"]]


def test_flows_become_todos_that_stay_ticked_and_go_with_an_undo(mover):
    job = mover.bring({"bot.yml": RASA})
    assert "order" in {finding.intent for finding in todos.of(mover.domain)}

    for todo in mover.domain.todos.all():
        mover.post(reverse("save-todo", args=[todo.pk]), {"field": "done", "value": "true", "was": "false"})
    assert mover.bring({"renamed.yml": RASA}).change is None
    assert todos.of(mover.domain) == []
    assert "All done" in mover.client.get(reverse("todos", args=["shop"])).text

    mover.post(reverse("undo", args=[job.change_id]))
    assert not mover.domain.todos.exists()


@pytest.mark.parametrize("format", WRITERS)
def test_every_export_imports_again(cast, traveller, mover, format):
    Utterance.objects.create(domain=cast.domain, intent=cast.intent, text="=1+1")

    mover.bring({f"out{WRITERS[format].suffix}": traveller.export(format=format).content})

    assert mover.texts() == [("book_flight", "=1+1")]


def test_the_page_says_what_each_format_leaves_out(traveller, cast):
    page = traveller.client.get(reverse("transfer", args=["travel"]))

    losses = {offer.name: offer.losses for offer in page.context["formats"]}
    assert losses["nlg_intents"] == []
    assert f"Leaves out {losses['jsonl'][0]}" in page.text
    assert traveller.export(format="pdf").status_code == 400


def test_the_page_takes_no_more_queries_for_a_larger_domain_with_more_imports(mover):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert mover.client.get(reverse("transfer", args=["shop"])).status_code == 200
        return len(made)

    mover.bring({"bot.yml": RASA})
    few = queries()
    for round in range(6):
        rows = "".join(f"to [Goa](city) {n},intent_{round}_{n}\n" for n in range(20))
        mover.bring({"more.csv": f"text,intent\n{rows}".encode()})

    assert queries() == few


def test_a_fallback_intent_is_not_counted_as_here_already(mover):
    page = mover.page(mover.bring({"a.csv": b"text,intent\nhello,greet\nwho won,None\n"}))

    assert page.context["counts"][0][:3] == ("Intents", 1, 1)
    assert "1 more intent stood for all other messages" in page.text


@pytest.mark.parametrize("packed", [False, True])
def test_documents_that_are_dropped_for_a_bot_can_be_added_as_documents(
    mover, packed, settings, django_capture_on_commit_callbacks
):
    given = {"refunds.md": b"Refunds take 14 days.", "logo.png": b"\x89PNG"}
    preview = mover.drop({"policies.zip": archive(given)} if packed else given)
    assert "Add as documents" in mover.page(preview).text
    assert '1 document: <span dir="auto">refunds.md</span>.' in mover.page(preview).text

    with django_capture_on_commit_callbacks(execute=True):
        first, second = (mover.post(reverse("accept-preview", args=[preview.pk])) for _ in range(2))

    assert first == second
    assert first["location"].startswith(reverse("sources", args=["shop"]))
    assert list(mover.domain.sources.values_list("filename", "state")) == [("refunds.md", "ready")]
    assert stored_uploads(settings) == []


GREET = b"text,intent\nhello,greet\n"


def test_a_test_file_is_test_only_beside_the_training_file_or_after_it(mover):
    first = mover.bring({"train.csv": GREET, "test.csv": b"text,intent\nhi,greet\n"})
    mover.bring({"test.jsonl": b'{"text": "hey", "intent": "greet"}'})

    rows = list(mover.domain.utterances.values_list("text", "test_only"))
    assert rows == [("hello", False), ("hi", True), ("hey", True)]
    assert "1 of the utterances is test-only" in mover.page(first).text


@pytest.mark.parametrize("packed", [False, True])
def test_documents_beside_a_corpus_come_in_with_it_and_go_with_its_undo(mover, packed):
    files = {
        "bot/intents.csv": GREET,
        "bot/README.md": b"The staging password is in the vault.",
        "bot/help/refunds.md": b"[1] Refunds take 14 days.",
        "bot/help/bags/fees.txt": b"A bag costs 9 euros.",
    }
    preview = mover.drop({"bot.zip": archive(files)}) if packed else mover.drop_folder(files)
    assert "refunds.md, bags/fees.txt" in mover.page(preview).text

    job = mover.accept(preview)

    assert mover.documents() == [
        ("refunds.md", "refunds", "[1] Refunds take 14 days.\n"),
        ("bags/fees.txt", "bags", "A bag costs 9 euros.\n"),
    ]
    assert [one["where"] for one in job.result["skipped"]] == ["bot/README.md"]
    assert (job.result["added"]["sources"], job.result["kept"], job.result["seen"]) == (2, 4, 5)
    mover.post(reverse("undo", args=[job.change_id]))
    assert (mover.documents(), mover.texts()) == ([], [])


def test_a_second_mixed_drop_renews_its_documents_and_replacing_keeps_the_others(mover):
    files = {"a.csv": GREET, "refunds.md": b"Refunds take 14 days.", "bags.md": b"One bag is free."}
    mover.bring(files)
    assert mover.bring(files).change_id is None

    mover.accept(mover.drop({"a.csv": GREET, "refunds.md": b"Refunds take 5 days."}), "?mode=replace")

    assert [text for *_, text in mover.documents()] == ["Refunds take 5 days.\n", "One bag is free.\n"]


def test_the_notes_of_a_project_with_code_are_not_for_visitors(mover):
    mover.bring({"a.csv": GREET, "actions.py": b"pass", "deploy.md": b"Log in as root."})

    assert mover.documents() == []


def test_a_folder_of_documents_keeps_its_sub_folders_and_may_hold_a_table(mover):
    files = {
        "help/bags/index.md": b"One bag is free.",
        "help/pets/index.md": b"Cats fly free.",
        "help/shops.csv": b"Town,Street,Keeper\nBath,Mill Lane,Ann Lee\nYork,Low Road,Bo Chan\n",
    }
    preview = mover.drop_folder(files)
    assert "Add as documents" in mover.page(preview).text

    mover.post(reverse("accept-preview", args=[preview.pk]))

    assert [row[:2] for row in mover.documents()] == [
        ("bags/index.md", "bags"),
        ("pets/index.md", "pets"),
        ("shops.csv", ""),
    ]


def test_a_file_is_the_new_version_of_the_only_one_of_its_name_in_a_folder(mover):
    files = {"help/bags/fees.md": b"A bag costs 9 euros.", "help/pets.md": b"Cats fly free."}
    for preview in (mover.drop_folder(files), mover.drop({"fees.md": b"A bag costs 12 euros."})):
        mover.post(reverse("accept-preview", args=[preview.pk]))

    assert [text for *_, text in mover.documents()] == ["A bag costs 12 euros.\n", "Cats fly free.\n"]
