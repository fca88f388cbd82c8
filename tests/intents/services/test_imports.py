from dataclasses import replace

import pytest
from django.core.files.base import ContentFile

from engine import corpus as c
from engine import limits
from engine.formats import nlg_intents
from intents import transactions
from intents.errors import Conflict, Refused
from intents.models import Utterance
from intents.selectors import corpus
from intents.services import changes, domains, exports, imports, jobs
from intents.tables import NewRows

EVERYTHING = c.Corpus(
    name="shop",
    language="de",
    behaviour=c.Behaviour(
        "Europe/Berlin", 0.2, 0.6, 0.3, False, (("yes", "ja"), ("ask_again", "Wie bitte?"))
    ),
    slot_types=(
        c.SlotType("size", (c.ListValue("small", ("s", "klein")), c.ListValue("big")), True, r"\d+"),
    ),
    out_of_scope=(c.Utterance("wie tief ist das Meer"), c.Utterance("?!", test_only=True)),
    intents=(
        c.Intent(
            name="order",
            description="Order a drink",
            dialogue_act="confirm",
            slots=(c.Slot("size", "size", True, "Wie groß?", True, ("small", "big")), c.Slot("milk")),
            utterances=(
                c.Utterance("🍕 [eilig] klein (bitte)", (c.Span(10, 15, "size"),), "draft", False, "(a|b)"),
                c.Utterance("noch eins", test_only=True),
            ),
            replies=(
                c.Reply(
                    "Einmal {size}.", (("milk", "no"),), "draft", "failure", (("size", "big"),), 3, ("OK",)
                ),
            ),
            context_requirements=("previous_intent",),
            retrieval=c.Retrieval(True, "menu", 5),
            exact=True,
            action="brew",
            confirm=True,
            only_after=("draft",),
        ),
        c.Intent("draft"),
    ),
)


@pytest.fixture
def shop(cast):
    return domains.create(name="Shop", by=cast.editor)


@pytest.fixture
def bring(cast, run_jobs):
    def bring(domain, content, **options):
        data = content if isinstance(content, bytes) else nlg_intents.write(content)
        job = imports.start(domain, file=ContentFile(data, name="in.json"), by=cast.editor, **options)
        run_jobs()
        job.refresh_from_db()
        domain.refresh_from_db()
        return job

    return bring


def greetings(*texts):
    return c.Corpus("x", (c.Intent("greet", utterances=tuple(map(c.Utterance, texts))),))


def test_the_database_holds_everything_that_a_corpus_can(shop, bring):
    job = bring(shop, EVERYTHING)

    assert (job.state, job.result["format"], job.result["intents"]) == ("done", "nlg_intents", 2)
    assert corpus.load(shop) == EVERYTHING
    assert exports.export(shop) == nlg_intents.write(EVERYTHING)


@pytest.mark.parametrize("replace", [False, True])
def test_importing_twice_adds_nothing(shop, bring, replace):
    bring(shop, EVERYTHING)

    again = bring(shop, EVERYTHING, replace=replace)

    assert (again.change, set(again.result["added"].values())) == (None, {0})
    assert corpus.load(shop) == EVERYTHING


def test_a_merge_adds_what_is_new_and_keeps_the_authors_words(cast, bring):
    slots = (c.Slot("origin"), c.Slot("date"))
    incoming = c.Intent("book_flight", "Theirs", slots=slots, utterances=(c.Utterance("fly"),))

    bring(cast.domain, c.Corpus("x", (incoming,), language="fr"))

    merged = corpus.load(cast.domain)
    kept = (c.Slot("origin", required=True), c.Slot("destination", required=True), c.Slot("date"))
    assert merged.intents == (replace(incoming, description="Book a flight", slots=kept),)
    assert merged.language == "en"


def test_a_replacement_is_one_change_that_can_be_undone(cast, bring, monkeypatch):
    monkeypatch.setattr(transactions, "BATCH_ROWS", 2)
    before = corpus.load(cast.domain)

    job = bring(cast.domain, EVERYTHING, replace=True)
    assert corpus.load(cast.domain) == replace(EVERYTHING, name="travel")
    changes.undo(job.change, by=cast.editor)

    cast.domain.refresh_from_db()
    assert corpus.load(cast.domain) == before


def test_an_import_that_fails_half_way_takes_its_chunks_back(cast, bring, monkeypatch):
    before, save = corpus.load(cast.domain), NewRows.insert

    def until_the_disk_is_full(rows):
        if Utterance.objects.count() == 4:
            raise OSError(28, "No space left on device")
        return save(rows)

    monkeypatch.setattr(transactions, "BATCH_ROWS", 2)
    monkeypatch.setattr(NewRows, "insert", until_the_disk_is_full)

    job = bring(cast.domain, greetings(*"abcdef"), replace=True)

    assert (job.state, job.error) == (
        "failed",
        "A file could not be read or written: No space left on device.",
    )
    assert corpus.load(cast.domain) == before


def test_a_file_that_is_no_corpus_fails_with_its_name(cast, bring):
    job = bring(cast.domain, b'{"intents": [', replace=True)

    assert (job.state, "in.json" in job.error, cast.domain.intents.count()) == ("failed", True, 1)


def test_limits_are_named(cast, bring, monkeypatch):
    monkeypatch.setattr(limits, "UTTERANCES", 3)
    bring(cast.domain, greetings("a", "b"))
    assert "4 utterances, over the limit of 3" in bring(cast.domain, greetings("c", "d")).error

    monkeypatch.setattr(limits, "CORPUS_BYTES", limits.MB)
    with pytest.raises(Refused, match="over the limit of 1 MB"):
        bring(cast.domain, b" " * (limits.MB + 1))


def test_export_never_shows_half_an_import(cast, monkeypatch):
    monkeypatch.setattr(exports, "WAIT_SECONDS", 0)
    job = imports.start(cast.domain, file=ContentFile(b"{}", name="in.json"), by=cast.editor)

    with pytest.raises(Conflict, match="still running"):
        exports.export(cast.domain)
    jobs.cancel(job)

    assert b'"book_flight"' in exports.export(cast.domain)


def test_loading_takes_the_same_few_queries_at_any_size(shop, bring, django_assert_num_queries):
    bring(
        shop,
        replace(EVERYTHING, intents=tuple(replace(EVERYTHING.intents[0], name=f"i{n}") for n in range(20))),
    )

    with django_assert_num_queries(5):
        assert len(corpus.load(shop).intents) == 20
