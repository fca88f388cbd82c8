import io
import json
import zipfile
from dataclasses import replace

import pytest
from django.core.files.base import ContentFile

from engine.formats import nlg_intents
from intents.models import Conversation, Membership, Role, Source
from intents.models.actions import Endpoint, Webhook
from intents.models.sharing import Sharing
from intents.models.todos import Todo
from intents.selectors import corpus, todos
from intents.services import changes, corrections, domains, exports, files, imports, sharing, sources
from tests.intents.services.test_imports import EVERYTHING

POLICY = b"# Refunds\n\nRefunds take 5 days."
SOURCE_FIELDS = (
    "title",
    "collection",
    "url",
    "filename",
    "markdown",
    "uncorrected",
    "refresh_hours",
    "state",
)


@pytest.fixture
def bring(cast, run_jobs):
    def bring(domain, data, **options):
        job = imports.start(domain, file=ContentFile(data, name="shop.zip"), by=cast.editor, **options)
        run_jobs()
        job.refresh_from_db()
        domain.refresh_from_db()
        return job

    return bring


@pytest.fixture
def shop(cast, bring, run_jobs):
    shop = domains.create(name="Shop", by=cast.editor)
    bring(shop, nlg_intents.write(EVERYTHING))
    domains.update(
        shop, by=cast.editor, training_options={"epochs": 3}, hand_over_emails=["boss@example.com"]
    )
    sources.add_file(shop, file=ContentFile(POLICY, name="refunds.md"), collection="menu", by=cast.editor)
    run_jobs()
    shop.sources.update(markdown="# Refunds\n\nRefunds take 7 days.", uncorrected=POLICY.decode())
    Source.objects.create(
        domain=shop,
        url="https://example.com/hours",
        original=files.store(shop, "sources", ContentFile(b"<p>We open at 9.</p>")),
        markdown="We open at 9.",
        state="ready",
        refresh_hours=24,
    )
    corrections.add(
        shop.sources.first(),
        passage="Refunds take 7 days.",
        headings=["Refunds"],
        question="money?",
        by=cast.editor,
    )
    Todo.objects.create(domain=shop, intent=shop.intents.first(), where="bot.yml", what="A story", done=True)
    test = shop.saved_conversations.create(title="Money back")
    for fields in (
        {"text": "tea", "intent": "order", "slots": [["drink", "tea"]], "no_other_slots": True},
        {"text": "refund?", "kind": "document", "source": shop.sources.first().pk, "words": ["7 days"]},
        {"text": "and the gone one?", "source": 404_404},
    ):
        test.turns.create(domain=shop, day="2027-03-09", **fields)
    hook = Webhook.objects.create(domain=shop, name="brew")
    Endpoint.objects.create(webhook=hook, url="https://example.com/?key=hush", secret="hush")
    return shop


@pytest.fixture
def empty(cast):
    return domains.create(name="Copy", by=cast.editor)


def everything(domain):
    cited = {None: "any"} | dict(domain.sources.values_list("pk", "filename"))
    return (
        replace(corpus.load(domain), name=""),
        domain.training_options,
        list(domain.sources.values_list(*SOURCE_FIELDS)),
        [source.original.storage.open(source.original.name).read() for source in domain.sources.all()],
        list(domain.corrections.values_list("source__filename", "passage", "headings", "question")),
        list(domain.todos.values_list("intent__name", "where", "what", "done")),
        [
            (
                turn.conversation.title,
                turn.text,
                turn.day,
                replace(turn.expected, source=cited.get(turn.source)),
            )
            for turn in domain.saved_turns.all()
        ],
    )


def repacked(data, edit=lambda name, content: content, folder=""):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(folder + name, edit(name, old.read(name)))
    return packed.getvalue()


@pytest.mark.parametrize("folder", ["", "shop/"])
def test_a_whole_domain_comes_back_as_one_change(cast, shop, empty, bring, folder):
    before = everything(empty)

    job = bring(empty, repacked(exports.export(shop, "domain"), folder=folder))

    assert (job.error, job.result["format"], job.result["added"]["sources"]) == ("", "domain", 2)
    assert everything(empty) == everything(shop)
    changes.undo(job.change, by=cast.editor)
    empty.refresh_from_db()
    assert everything(empty) == before


@pytest.mark.parametrize("replace", [False, True])
def test_its_own_zip_changes_nothing_in_a_domain(shop, bring, replace):
    job = bring(shop, exports.export(shop, "domain"), replace=replace)

    assert (job.state, job.change) == ("done", None)


def test_replacing_restores_a_backup(cast, shop, bring):
    backup, before = exports.export(shop, "domain"), everything(shop)
    shop.sources.update(markdown="Vandalised.")
    sources.add_text(shop, text="One more.", by=cast.editor)
    domains.update(shop, by=cast.editor, training_options={}, language="fr")

    job = bring(shop, backup, replace=True)

    assert (everything(shop), job.result["removed"]["sources"]) == (before, 3)


def test_it_holds_no_secret_and_nobodys_address(shop):
    plain = repacked(exports.export(shop, "domain"))

    assert (b"hush" in plain, b"boss@" in plain, b"Refunds" in plain) == (False, False, True)


def test_a_file_cannot_turn_a_webhook_on(shop, empty, bring):
    Webhook.objects.create(domain=empty, name="brew")

    job = bring(empty, exports.export(shop, "domain"))

    assert empty.intents.get(name="order").action == ""
    assert "“brew”, was left off" in job.result["altered"][0]["why"]
    assert [finding.intent for finding in todos.of(empty)] == ["order"]


def test_a_file_cannot_make_a_bot_public_or_send_its_conversations_anywhere(cast, shop, empty, bring):
    sharing.update(sharing.of(shop), by=cast.editor, link_on=True)
    wishes = {"hand_over_webhook": "brew", "hand_over_emails": ["x@example.com"], "link_on": True}

    def wishful(name, content):
        if name == "intent-studio.json":
            return json.dumps({"version": 1, "settings": {"name": "x", **wishes}})
        if name == "nlg_intents.json":
            (file := json.loads(content))["x_studio"]["behaviour"] |= wishes
            return json.dumps(file)
        return content

    job = bring(empty, repacked(exports.export(shop, "domain"), wishful))

    assert (job.state, empty.hand_over_webhook, empty.hand_over_emails) == ("done", "", [])
    assert not Sharing.objects.filter(domain=empty, link_on=True).exists()
    assert not Webhook.objects.filter(domain=empty).exists()


def test_a_domain_that_keeps_no_logs_keeps_none_after_a_move(cast, shop, empty, bring):
    domains.update(shop, by=cast.editor, keep_logs=False, log_days=7)

    bring(empty, exports.export(shop, "domain"))

    assert (empty.keep_logs, empty.log_days) == (False, 7)


@pytest.mark.parametrize("role", [Role.OWNER, Role.EDITOR])
def test_a_file_erases_no_conversation_and_gives_an_editor_no_say_in_the_logs(cast, shop, empty, bring, role):
    domains.update(shop, by=cast.editor, keep_logs=False)
    Membership.objects.filter(domain=empty).update(role=role)
    if role == Role.OWNER:
        Conversation.objects.create(domain=empty)

    job = bring(empty, exports.export(shop, "domain"), replace=True)

    assert empty.keep_logs
    assert job.result["skipped"][0]["where"] == "The settings for keeping conversations"


def test_a_bad_record_or_setting_is_skipped_and_the_rest_is_kept(shop, empty, bring):
    def spoil(name, content):
        if name == "intent-studio.json":
            return json.dumps(
                {"version": 1, "settings": {"name": "x", "training_options": {"pretrained": "/tmp"}}}
            )
        return content.replace(b"https://example.com/hours", b"javascript:alert(1)")

    job = bring(empty, repacked(exports.export(shop, "domain"), spoil))

    places = [problem["where"] for problem in job.result["skipped"]]
    assert places == ["sources.json, entry 2", "The setting training_options"]
    assert (empty.sources.count(), empty.intents.count(), empty.training_options) == (1, 2, {})


def test_a_zip_from_a_newer_studio_is_refused(shop, empty, bring):
    def newer(name, content):
        return b'{"version": 2}' if name == "intent-studio.json" else content

    job = bring(empty, repacked(exports.export(shop, "domain"), newer))

    assert ("from a newer studio" in job.error, empty.changes.count()) == (True, 0)


def test_a_password_in_a_pages_address_stays_behind(shop, empty, bring):
    shop.sources.exclude(url="").update(url="https://ann:hush@example.com/hours")

    bring(empty, exports.export(shop, "domain"))

    assert empty.sources.exclude(url="").get().url == "https://example.com/hours"
