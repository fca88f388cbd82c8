"""Celery's side of the worker."""

from typing import Any

from celery import shared_task, signals
from kombu.transport import sqlalchemy

from intents.worker import child, runner

# The embedded broker is polled, by default once a second, and it rejects this as a transport option.
sqlalchemy.Transport.polling_interval = 0.1


@shared_task(name="intents.run_job")
def run_job(job_id: int) -> None:
    runner.run(job_id)


@signals.worker_ready.connect
@signals.task_postrun.connect
def warm_up(sender: Any, **_: Any) -> None:
    if "training" in sender.app.amqp.queues.consume_from:
        child.keep_one_ready()
