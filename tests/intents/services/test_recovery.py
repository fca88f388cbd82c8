import celery
import pytest
from django.conf import settings
from django.utils import timezone

from engine.results import Progress
from intents.models import Job, Source
from intents.services import jobs, recovery, sources


@pytest.fixture
def job(cast):
    return sources.add_text(cast.domain, text="Refunds take 14 days.", by=cast.editor)


def sweep_after_silence(job):
    Job.objects.update(heartbeat_at=timezone.now() - settings.SILENCE)
    recovery.sweep()
    job.refresh_from_db()


def test_a_message_delivered_twice_is_claimed_once(job):
    assert jobs.claim(job.pk).job == job
    assert jobs.claim(job.pk) is None


def test_the_sweep_leaves_a_living_job_alone(job):
    attempt = jobs.claim(job.pk)

    recovery.sweep()

    assert attempt.row.get().state == "running"


def test_a_dead_job_is_retried_once_and_then_fails_with_its_source(job):
    jobs.claim(job.pk)
    sweep_after_silence(job)
    assert job.state == "queued"

    jobs.claim(job.pk)
    sweep_after_silence(job)

    assert (job.state, Source.objects.get().state) == ("failed", "failed")
    assert "stopped unexpectedly twice" in job.error


def test_a_worker_that_was_given_up_on_can_write_no_more(job):
    slow = jobs.claim(job.pk)
    sweep_after_silence(job)
    jobs.claim(job.pk)

    with pytest.raises(jobs.Stopped):
        slow.report(Progress("Reading", 0.5))


def test_a_job_that_the_broker_refused_is_sent_again(cast, monkeypatch, django_capture_on_commit_callbacks):
    sent = []

    def down_at_first(name, arguments, queue, **options):
        sent.append((arguments, queue))
        if len(sent) == 1:
            raise ConnectionError

    monkeypatch.setattr(celery.current_app, "send_task", down_at_first)
    with django_capture_on_commit_callbacks(execute=True):
        job = sources.add_text(cast.domain, text="Refunds take 14 days.", by=cast.editor)
        sweep_after_silence(job)

    assert sent == [([job.pk], "documents")] * 2


def test_stopping_the_studio_does_not_use_up_an_attempt(job):
    jobs.claim(job.pk)

    recovery.restart_all()

    assert jobs.claim(job.pk).job.attempts == 1
