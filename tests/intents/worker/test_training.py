import os

import pytest
from django.core.files.base import ContentFile

from engine.options import TrainingOptions
from engine.training import fingerprints
from engine.training.parser.examples import choose
from intents import history
from intents.errors import Refused
from intents.models import Intent, Job, Reply
from intents.selectors import snapshots, versions
from intents.services import chat, domains, exports, imports, intents, jobs, training, utterances
from intents.worker.child import Child
from tests import travel


@pytest.fixture
def train(cast, run_jobs):
    imports.start(cast.domain, file=ContentFile(travel.FILE, name="travel.json"), by=cast.editor)

    def train(**options):
        job = training.start(cast.domain, by=cast.editor, **options)
        run_jobs()
        job.refresh_from_db()
        return job

    return train


@pytest.fixture
def meanwhile(monkeypatch):
    """Calls `act(child)` each time the worker listens to its trainer."""

    def meanwhile(act):
        receive = Child.receive
        monkeypatch.setattr(Child, "receive", lambda child, wait: (act(child), receive(child, wait))[1])

    return meanwhile


def test_an_empty_domain_is_refused_with_a_next_step(cast):
    with pytest.raises(Refused, match="Add an intent"):
        training.start(cast.domain, by=cast.editor)


def test_each_training_is_a_version_and_only_the_first_goes_live_by_itself(cast, train, settings):
    assert train().result["version"] == 1
    first = versions.live(cast.domain)
    with first.corpus.open() as file:
        assert file.read() == exports.export(cast.domain)
    assert versions.changes_since(cast.domain, first) == 0

    reply = Reply.objects.get(text="Hello!")
    reply.text = "Welcome aboard!"
    with history.record(cast.domain, by=cast.editor, summary="Edited") as change:
        change.save(reply)
        change.save(Intent(domain=cast.domain, name="refund"))
    assert versions.changes_since(cast.domain, first) == 1
    job, second = train(), versions.newest(cast.domain)

    assert (second.number, versions.live(cast.domain)) == (2, first)
    assert "refund" in " ".join(job.result["notes"])
    assert second.manifest["parts"]["parser"]["reused"] is True
    conversation = chat.start(cast.domain, by=cast.editor)
    replies = [chat.say(conversation, text="hello", version=v).answer["reply"] for v in (first, second)]
    assert replies == ["Hello!", "Welcome aboard!"]
    training.publish(second, by=cast.editor)
    assert versions.live(cast.domain) == second
    assert list(settings.DATA.glob("training/*")) == []


def test_a_deleted_intent_answers_until_the_next_training_and_then_never(cast, train):
    tracking = intents.create(cast.domain, name="track_order", by=cast.editor)
    utterances.add(tracking, lines="track order A17\nwhere is order B4\ntrack my order", by=cast.editor)
    train()
    conversation = chat.start(cast.domain, by=cast.editor)

    def answer():
        return chat.say(conversation, text="track order A17", version=versions.newest(cast.domain)).answer

    intents.delete(tracking, by=cast.editor)

    assert answer()["intent"] == "track_order"
    assert versions.changes_since(cast.domain, versions.newest(cast.domain)) == 1
    train()
    after = answer()
    assert after["intent"] != "track_order"
    assert {guess["intent"] for guess in after["parse"]["ranking"]} == {"book_flight", "greet"}


def test_the_advanced_settings_reach_the_trainer_and_only_retrain_everything_repeats_it(cast, train):
    chosen = {"epochs": 3, "learning_rate": 0.02, "batch_size": 4, "accumulation": 2, "embedding_size": 16}
    chosen |= {"hidden_size": 24, "vocabulary_cap": 500, "seed": 7, "device": "cpu"}
    domains.tune(cast.domain, by=cast.editor, **chosen)

    train(), train(), train(everything=True)

    made = list(cast.domain.versions.order_by("number"))
    parsers = [version.manifest["parts"]["parser"] for version in made]
    examples = choose(snapshots.corpus(made[0]))
    assert parsers[0]["fingerprint"] == fingerprints.of_parser(examples, TrainingOptions(**chosen), None)
    assert made[0].options == chosen
    assert [bool(parser.get("reused")) for parser in parsers] == [False, True, False]
    assert parsers[2]["losses"] == parsers[0]["losses"]


def test_a_gpu_that_is_not_there_fails_the_job_with_its_cause(cast, train, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    domains.tune(cast.domain, by=cast.editor, device="cuda")

    job = train()

    assert (job.state, versions.newest(cast.domain)) == ("failed", None)
    assert "no device 'cuda'" in job.error


def test_cancel_ends_the_trainer_and_leaves_no_version(cast, train, meanwhile):
    children = []
    meanwhile(lambda child: (children.append(child), jobs.cancel(Job.objects.get(kind="train"))))

    assert train().state == "cancelled"

    assert versions.newest(cast.domain) is None
    with pytest.raises(ProcessLookupError):
        os.kill(children[0].process.pid, 0)


def test_a_trainer_that_is_killed_twice_fails_the_job_and_frees_the_button(cast, train, meanwhile):
    meanwhile(lambda child: child.process.kill())

    job = train()

    assert (job.state, job.attempts) == ("failed", 2)
    assert "Trying once more" in job.log
    assert training.start(cast.domain, by=cast.editor) != job


def test_a_trainer_ends_when_its_worker_is_gone():
    child = Child()

    child.pipe.close()

    assert child.process.wait(60) == -9
