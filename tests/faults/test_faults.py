import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.disks import filled
from tests.faults.rig import LIVE
from tests.processes import is_alive, kill_family, wait_for

RETRIED = "Trying once more"
_EMPTY_THE_EMBEDDED_BROKER = """
import sqlite3
from django.conf import settings
with sqlite3.connect(settings.EMBEDDED_BROKER) as broker:
    assert broker.execute("DELETE FROM kombu_message").rowcount
"""


def at_once(call, times=2):
    start = threading.Barrier(times)
    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(lambda _: (start.wait(), call())[1], range(times)))


def test_a_double_click_on_train_and_a_trainer_killed_halfway(rig):
    api = rig.api
    rig.editor.add_utterance(rig.editor.intents(LIVE)[0], "I need a plane ticket").raise_for_status()
    with rig.in_use():
        trainer = rig.studio.trainer()
        job, same = at_once(lambda: api.train(LIVE))
        assert job["id"] == same["id"]
        wait_for(lambda: api.job(job)["progress"] > 0)

        trainer.kill()

        wait_for(lambda: RETRIED in rig.log_of(job), seconds=60)
        version = api.result(job)["version"]
        assert api.result(api.train(LIVE))["version"] == version + 1


def test_a_worker_killed_in_mid_job(rig):
    with rig.in_use():
        with rig.held_training() as job:
            rig.studio.training_worker().kill()

        assert rig.api.result(job)["version"]
        assert RETRIED in rig.log_of(job)


def test_the_web_server_killed_in_mid_job(rig):
    with rig.in_use(outage=True):
        with rig.held_training() as job:
            if rig.redis:
                kill_family(web := rig.studio.web())
                assert not is_alive(web)
                rig.studio.wait_until_healthy()
            else:  # `up` is the web server, and its workers go with it
                rig.studio.process.kill()
                rig.restart()

        assert rig.api.result(job)["version"]


def test_the_broker_loses_its_messages_in_mid_job(rig):
    other = rig.new_domain()
    with rig.in_use():
        with rig.held_training() as running:
            waiting = rig.api.train(other)
            if rig.redis:
                rig.redis.crash()
                unsent = rig.new_document()
                assert "The broker does not answer" in rig.editor.page("/status/").text
                rig.redis.start()
                rig.api.result(unsent)
            else:
                rig.studio.python(_EMPTY_THE_EMBEDDED_BROKER)

        assert rig.api.result(running)["version"]
        assert rig.api.result(waiting)["version"] == 1


def test_postgresql_crashes_in_mid_job(rig):
    if not rig.postgresql:
        pytest.skip("SQLite has no server")
    with rig.in_use(outage=True):
        with rig.held_training() as job:
            rig.postgresql.crash()
            try:
                refused = rig.api.call("GET", "/domains")
                assert rig.editor.page("/healthz").status_code == 503
                assert "database is busy or does not answer" in rig.editor.page("/").text
            finally:
                rig.postgresql.start()

        assert (refused.status_code, refused.json()["error"]["code"]) == (503, "database-away")
        assert rig.api.result(job)["version"]


def test_a_message_delivered_twice(rig):
    before = rig.versions()
    with rig.held_training() as job:
        rig.studio.python(
            "from intents.models import Job; from intents.services import jobs\n"
            f"for _ in range(2): jobs.send(Job.objects.get(pk={job['id']}))"
        )

    version = rig.api.result(job)["version"]
    # This one is behind the repeats in the queue.
    assert rig.api.result(rig.api.train(LIVE))["version"] == version + 1
    assert rig.versions() == before + 2


def test_an_edit_and_a_delete_during_training(rig):
    api, slug = rig.api, rig.new_domain()
    book, greet = rig.editor.intents(slug)

    with rig.held_training(slug) as job:
        rig.editor.add_utterance(book, "get me on a plane").raise_for_status()
        rig.editor.write(f"/intents/{greet}/delete").raise_for_status()

    assert api.result(job)["version"] == 1
    assert api.reply(slug, "hello") == "Hello!"  # the version is of the moment before
    assert "get me on a plane" in api.export(slug)
    assert "greet" not in api.export(slug)
    assert "2 changes" in rig.editor.page(f"/domains/{slug}/").text


def test_a_domain_deleted_during_training(rig):
    slug = rig.new_domain()

    with rig.held_training(slug) as job:
        rig.editor.write(f"/domains/{slug}/delete").raise_for_status()

    rig.api.result(rig.api.train(LIVE))
    assert rig.count("Job", pk=job["id"], state__in=["done", "cancelled"]) == 1
    assert rig.api.call("POST", f"/domains/{slug}/chat", json={"text": "hello"}).status_code == 404


def test_two_turns_of_one_conversation_at_once(rig):
    path = f"/domains/{LIVE}/chat"
    conversation = rig.api.post(path, text="hello")["conversation"]
    body, answers = {"text": "hello", "conversation": conversation}, []

    for _ in range(5):
        rig.api.post(path, text="book a flight from Goa", conversation=conversation)
        answers += at_once(lambda: rig.api.call("POST", path, json=body), 4)
        assert "from Goa to Pune" in rig.api.post(path, text="to Pune", conversation=conversation)["reply"]

    taken = sum(answer.ok for answer in answers)
    assert {answer.json()["error"]["code"] for answer in answers if not answer.ok} <= {"busy"}
    assert taken >= 5
    assert rig.count("Turn", conversation=conversation) == taken + 11
    assert rig.count("Conversation", pk=conversation, length=taken + 11) == 1


def test_publishing_under_load_drops_no_request(rig):
    newest = rig.api.result(rig.api.train(LIVE))["version"]

    def chat():
        assert rig.answers()

    with rig.all_along(*[chat] * 8):
        for version in (newest, 1) * 5:
            rig.api.post(f"/domains/{LIVE}/publish", version=version)


def test_a_disk_that_fills_up(rig):
    if not rig.studio.prefix:
        pytest.skip("This system allows no mount namespace, so there is no small disk to fill")
    api, folder = rig.api, rig.studio.data

    with rig.in_use(), rig.held_training() as job, filled(folder, leaving=12 * 2**20):
        assert "disk is full" in api.outcome(job)["error"]
        refused = api.call("POST", f"/domains/{LIVE}/sources", files={"file": ("a.md", b"Some words.")})
        assert (refused.status_code, refused.json()["error"]["code"]) == (507, "disk-full")
        assert "uploads and jobs are refused" in rig.editor.page("/status/").text

    with rig.in_use(outage=True), rig.held_training() as job, filled(folder):
        # To the last byte. SQLite may then store no turn, and says so.
        assert api.post(f"/domains/{LIVE}/parse", text="hello")["intent"] == "greet"
        long = {"text": "hello " * 300}
        statuses = {api.call("POST", f"/domains/{LIVE}/chat", json=long).status_code for _ in range(100)}
        assert statuses <= ({200} if rig.postgresql else {200, 507})

    over = api.outcome(job)
    assert over["state"] == "done" or "disk is full" in over["error"]
    assert api.result(api.train(LIVE))["version"]
    api.result(rig.new_document())


def test_a_damaged_bundle_is_repaired_by_training_again(rig):
    api = rig.api
    name = rig.studio.python(
        "from intents.models import ModelVersion\n"
        f"print(ModelVersion.objects.get(domain__slug={LIVE!r}, live=True).bundle)"
    )
    path = rig.studio.data / "files" / name
    with zipfile.ZipFile(path) as archive:
        weights = max(archive.infolist(), key=lambda entry: entry.file_size)
    with path.open("r+b") as file:
        file.seek(weights.header_offset + weights.file_size // 2)
        file.write(b"damage")

    rig.restart()  # until then, a process that has it in memory goes on answering
    refused = api.call("POST", f"/domains/{LIVE}/chat", json={"text": "hello"})
    assert refused.status_code == 503
    assert "missing or damaged. Train again" in refused.json()["error"]["message"]

    api.result(api.train(LIVE))

    assert rig.answers()


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ({"STUDIO_TRAINING_MINUTES": "0.005"}, "time limit of 0.005 minutes"),
        ({"STUDIO_JOB_MEMORY_MB": "150"}, "memory limit of 150 MB"),
    ],
    ids=["time", "memory"],
)
def test_a_job_past_its_limit_fails_alone(rig, setting, reason):
    """Last, since it leaves the limit on."""
    slug = rig.new_domain()
    rig.restart(**setting)
    with rig.in_use():
        worker, trainer = rig.studio.training_worker(), rig.studio.trainer()

        job, beside = rig.api.train(slug), rig.new_document()

        assert reason in rig.api.outcome(job)["error"]
        rig.api.result(beside)
        assert (is_alive(worker), is_alive(trainer)) == (True, False)
