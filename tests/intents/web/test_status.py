from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from intents.models import Job, Worker
from intents.models.jobs import DUTIES


@pytest.fixture
def staffed(db):
    now = timezone.now()
    for pid, duty in enumerate(DUTIES):
        Worker.objects.create(duty=duty, host="box", pid=pid, started_at=now, seen_at=now)


@pytest.fixture
def status(client, cast):
    client.force_login(User.objects.create_superuser("operator"))
    return lambda: client.get("/status/").text


def fall_silent(duty):
    Worker.objects.filter(duty=duty).update(seen_at=timezone.now() - timedelta(minutes=1))


def test_the_status_page_says_which_worker_is_not_alive(status, staffed):
    assert "Everything is running" in status()

    fall_silent("training")

    assert "No training worker is alive" in status()
    assert "No documents worker" not in status()
    assert "Everything is running" not in status()


def test_the_status_page_says_when_the_disk_is_full(status, staffed, settings):
    settings.DISK_RESERVE_MB = 2**40

    assert "uploads and jobs are refused" in status()


def test_a_failure_is_listed_but_its_reason_is_for_members(status, cast):
    job = Job.objects.create(
        domain=cast.domain, kind="import", state="failed", error="salaries.csv", finished_at=timezone.now()
    )

    assert str(job) in status()
    assert "salaries.csv" not in status()


def test_a_job_says_when_it_waits_for_a_worker_that_is_not_there(client, cast, staffed):
    client.force_login(cast.editor)
    job = Job.objects.create(domain=cast.domain, kind="train")
    Job.objects.update(created_at=timezone.now() - timedelta(minutes=1))
    page = f"/domains/travel/jobs/{job.pk}/"
    assert "worker is alive" not in client.get(page).text

    fall_silent("training")

    assert "No training worker is alive" in client.get(page).text


def test_healthz_needs_no_sign_in_and_minds_workers_only_on_request(client, staffed):
    assert client.get("/healthz?workers").json() == {"status": "ok"}

    fall_silent("sweep")

    assert client.get("/healthz").status_code == 200
    alert = client.get("/healthz?workers")
    assert (alert.status_code, alert.json()) == (503, {"status": "No worker is alive for: sweep."})
