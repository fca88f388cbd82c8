import os

import pytest
from django.core.files.base import ContentFile

from intents import history
from intents.errors import Refused
from intents.models import Intent, Job, Reply
from intents.selectors import versions
from intents.services import chat, imports, jobs, training
from intents.worker.child import Child
from tests import travel


@pytest.fixture
def train(cast, run_jobs):
    imports.start(cast.domain, file=ContentFile(travel.FILE, name="travel.json"), by=cast.editor)

    def train():
        job = training.start(cast.domain, by=cast.editor)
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
        assert file.read() == imports.export(cast.domain)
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
