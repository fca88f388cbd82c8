"""A running studio with one live bot, and the means to disturb it."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from tests import helpdesk, travel
from tests.clients import Api, Editor
from tests.processes import is_alive, wait_for

LIVE = "travel"


class Rig:
    def __init__(self, studio, token, redis=None, postgresql=None):
        self.studio, self.redis, self.postgresql = studio, redis, postgresql
        self.api, self.editor = Api(studio, token), Editor(studio)
        self._numbers, self._environment = itertools.count(), studio.environment
        self.api.create_domain(LIVE, travel.FILE)
        self.api.result(self.api.train(LIVE))
        self.api.result(self.api.add_document(LIVE, "baggage.md", helpdesk.POLICY))
        self._edited = self.new_domain()  # apart, so that training the live one again stays quick

    def new_domain(self):
        return self.api.create_domain(f"Other {next(self._numbers)}", travel.FILE)

    def new_document(self):
        number = next(self._numbers)
        return self.api.add_document(LIVE, f"{number}.md", f"# Gate {number}\n\nGate {number} opens at nine.")

    def versions(self):
        return self.count("ModelVersion", domain__slug=LIVE)

    def count(self, model, **filters):
        return int(
            self.studio.python(
                f"from intents.models import *; print({model}.objects.filter(**{filters}).count())"
            )
        )

    def log_of(self, job):
        return self.editor.page(f"/domains/{LIVE}/jobs/{job['id']}/").text

    def answers(self):
        return self.api.reply(LIVE, "hello") == "Hello!"

    def restart(self, **settings):
        self.studio.__exit__()
        self.studio.environment = self._environment | settings
        self.studio.__enter__()

    @contextmanager
    def held_training(self, slug=LIVE):
        """A training that has taken its snapshot, and gets no further until the block ends."""
        with self.studio.held_trainer() as trainer:
            job = self.api.train(slug)
            wait_for((self.studio.data / "training" / str(job["id"])).exists)
            yield job
        wait_for(lambda: not is_alive(trainer))

    @contextmanager
    def all_along(self, *calls):
        """Repeats each call on a thread of its own, from before the block until after it. None may raise."""
        over, counts = threading.Event(), [0] * len(calls)

        def repeat(place):
            while not over.wait(0.02):
                calls[place]()
                counts[place] += 1

        def one_more_round():
            before = list(counts)
            wait_for(lambda: any(run.done() for run in runs) or all(map(int.__gt__, counts, before)))

        with ThreadPoolExecutor(len(calls)) as pool:
            runs = [pool.submit(repeat, place) for place in range(len(calls))]
            try:
                one_more_round()
                yield
                one_more_round()
            finally:
                over.set()
        for run in runs:
            run.result()

    @contextmanager
    def in_use(self, *, outage=False):
        """Someone chats and someone edits throughout. Afterwards, every acknowledged edit is there."""
        intent, acknowledged = self.editor.intents(self._edited)[0], []
        excused = (OSError, AssertionError) if outage else ()

        def chat():
            with suppress(*excused):
                assert self.answers()

        def edit():
            text = f"a ticket please, number {next(self._numbers)}."
            with suppress(*excused):
                self.editor.add_utterance(intent, text).raise_for_status()
                acknowledged.append(text)
            time.sleep(0.2)

        with self.all_along(chat, edit):
            yield
        exported = self.api.export(self._edited)
        assert acknowledged
        assert [text for text in acknowledged if text not in exported] == []
        assert self.answers()
