import threading

import pytest

from intents.models import Job
from intents.worker import runner


@pytest.fixture
def outcome_of(cast, run_jobs, monkeypatch):
    def outcome_of(work):
        monkeypatch.setitem(runner._WORK, Job.Kind.CHECK, work)
        job = Job.objects.create(domain=cast.domain, kind=Job.Kind.CHECK)
        run_jobs()
        job.refresh_from_db()
        return job.state, job.error

    return outcome_of


def test_every_kind_of_job_has_its_work():
    assert runner._WORK.keys() == set(Job.Kind)


def test_work_in_the_worker_itself_is_stopped_at_its_time_limit(outcome_of, settings):
    settings.JOB_MINUTES = {"documents": 0.001}

    state, error = outcome_of(lambda attempt: threading.Event().wait(20))

    assert state == "failed"
    assert "time limit of 0.001 minutes" in error
    assert "STUDIO_DOCUMENTS_MINUTES" in error


def test_a_crash_fails_the_job_without_quoting_what_it_was_reading(outcome_of):
    state, error = outcome_of(lambda attempt: int("a private sentence"))

    assert state == "failed"
    assert "(ValueError)" in error
    assert "private" not in error
